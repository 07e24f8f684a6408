#pragma once

#include "model/diff/change_log.h"
#include "model/report/report.h"

// What the checks of two models add to their comparison.
namespace scopelens {

/// The values whose declarations contradict what is computed.
std::unordered_set<ValueId> misdeclaredValues(const Report& report);

/// The errors and warnings of one side that the other lacks, the gravest first, without the new broken reads.
std::vector<const Finding*> loneFindings(const Pairing& pairing, Side side, Both<const Report*> reports);

/// A runtime may refuse one of two models that are otherwise alike. Where no change so far accounts for a fault, such
/// as nodes out of order, the fault itself is the change.
void findFaultChanges(ChangeLog& log, const Both<std::vector<const Finding*>>& lone, bool readAllWeights);

/// The nodes that have a partner, and compute in another float type than it.
void findPrecisionChanges(ChangeLog& log, Both<const Report*> reports);

} // namespace scopelens
