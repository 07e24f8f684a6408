#pragma once

#include "model/diff/signatures.h"
#include "model/ir/id_map.h"

namespace scopelens {

/// Pairs the scopes, the nodes that compute, and their inputs and outputs. Throws Cancelled.
void matchNodes(Pairing& pairing, const Both<Signatures>& signatures, const IdMap* known, const Progress& progress);

} // namespace scopelens
