#pragma once

#include "model/diff/signatures.h"

namespace scopelens {

/// Pairs the scopes, the nodes that compute, and their inputs and outputs. Throws Cancelled.
void matchNodes(Pairing& pairing, const Both<Signatures>& signatures, const Progress& progress);

} // namespace scopelens
