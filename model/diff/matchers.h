#pragma once

#include "model/diff/pairing.h"
#include "model/diff/signatures.h"
#include "model/ir/id_map.h"

// The steps of pairing in their order, a file each.
namespace scopelens {

/// Pairs the scopes, the nodes that compute, and their inputs and outputs. Throws Cancelled.
void matchNodes(Pairing& pairing, const Both<Signatures>& signatures, const IdMap* known, const Progress& progress);

/// Once the nodes are paired, pairs the stored values and their Constants, and the values of nodes without partners.
void matchValues(Pairing& pairing);

/// Starts from each paired value that a node without a partner makes, and takes in the nodes without partners that
/// serve nothing else. A helper that several replacements share belongs to none.
std::vector<Replacement> findReplacements(const Pairing& pairing, const Both<Signatures>& signatures);

} // namespace scopelens
