#pragma once

#include "model/diff/change.h"
#include "model/diff/pairing.h"
#include "model/report/report.h"

#include <deque>
#include <functional>
#include <unordered_set>

namespace scopelens {

/// What the functions below share: the pairing, the changes so far, and words for the parts of both models.
class ChangeLog {
public:
    using TensorComparison = std::function<TensorDifference(Both<TensorId>)>;

    ChangeLog(const Pairing& pairs, TensorComparison comparison);

    Change& add(ChangeKind kind, const Both<Element>& elements, Wording wording);
    /// For what only one side has.
    Change& add(ChangeKind kind, Side side, const Element& element, Wording wording);

    ScopeId regionOf(Side side, ValueId value) const { return pairing.regions[side][pairing.model(side)[value].scope]; }
    ScopeId regionOf(Side side, NodeId node) const { return pairing.regions[side][pairing.model(side)[node].scope]; }
    /// Whether a node makes it, other than a Constant.
    bool isComputed(Side side, ValueId value) const;
    /// Reads tensors as deeply as the comparison does.
    bool areEqual(Both<const Attribute*> attributes) const;

    Text nameOf(Side side, ValueId value) const;
    Text nameOf(Side side, NodeId node) const; ///< With its operator.
    Text nameOf(Side side, ScopeId scope) const;
    QString operatorOf(Side side, NodeId node) const;

    const Pairing& pairing;
    const TensorComparison compareTensors;
    Both<std::unordered_set<ValueId>> misdeclared; ///< Their declarations contradict what is computed.
    std::deque<Change> changes;
    Both<Table<ValueId, bool>> explained; ///< Stored values without partners that a change has told of.
};

/// A name without the start of a long path.
Text quotedName(std::string_view name);

// Weights go after reads, which explain some of them.
void findReadChanges(ChangeLog& log);

void findBorderChanges(ChangeLog& log);
void findScopeChanges(ChangeLog& log);
void findNodeChanges(ChangeLog& log);
void findWeightChanges(ChangeLog& log);
void findModelChanges(ChangeLog& log);
void findRenames(ChangeLog& log);

// What the checks of two models add.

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
