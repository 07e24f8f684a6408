#pragma once

#include "views/diagram/compose/families.h"
#include "views/diagram/drawing_options.h"
#include "views/diagram/view_state.h"

#include <unordered_set>

namespace scopelens::compose {

/// Says what one view shows as a row of its reader, and not as a box or a line of its own.
class Folding {
public:
    Folding(
        const ResolvedModel& resolved, const ViewState& view, const DrawingOptions& options, const Families& families);

    /// Folded arithmetic, and a Constant that only such nodes read. False for no node.
    bool hides(NodeId node) const;
    /// Whether a read in the value's own scope is a row, where its reader is a plain box.
    bool foldsLocally(ValueId value) const;
    /// Whether a captured read of the value is a row that shows it.
    bool foldsCapture(ValueId value) const;
    /// Whether a call hands this slot a weight, which the function's nodes show as a row, so that it needs no line.
    bool passesWeight(NodeId call, int slot) const;
    /// Whether a Loop gets a small constant in this slot, which its title or its body then tells without a line.
    bool startsAsConstant(NodeId loop, int slot) const;
    /// The hidden nodes that a row stands for. Those that several rows share belong to one of them.
    std::vector<NodeId> nodesInRow(ReadId row) const;
    /// For a read by a hidden node: captures are always seen, and no value is left looking unused.
    bool needsLine(ReadId read) const;
    /// The node of `scope` at which the read's line ends; none for an output of it, and absent where it has no line.
    std::optional<NodeId> drawnReader(ReadId read, ScopeId scope) const;

private:
    bool hidesArithmetic(NodeId node) const;

    const ResolvedModel& m_resolved;
    const Families& m_families;
    bool m_constants;
    bool m_shapes;
    bool m_arithmetic;
    std::unordered_set<NodeId> m_unfolded;
    std::unordered_set<ValueId> m_subjects; ///< What an excerpt is about, which is worth a line of its own.
};

} // namespace scopelens::compose
