#pragma once

#include "model/diff/signatures.h"

namespace scopelens {

/// Starts from each paired value that a node without a partner makes, and takes in the nodes without partners that
/// serve nothing else. A helper that several replacements share belongs to none.
std::vector<Replacement> findReplacements(const Pairing& pairing, const Both<Signatures>& signatures);

} // namespace scopelens
