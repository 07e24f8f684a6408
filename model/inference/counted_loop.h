#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/ir/formula.h"

namespace scopelens::inference {

/// Induction variable analysis, for a Loop that keeps a counter of its own and compares it with a fixed bound.
class CountedLoop {
public:
    /// `fixedValueOf` gives an integer that is the same in every iteration, or 1 or 0 for such a bool; else unknown.
    CountedLoop(const ResolvedModel& resolved, NodeId loop, std::function<Formula(ValueId)> fixedValueOf);

    /// How often the body runs; unknown where that cannot be shown.
    Formula count() const;

private:
    /// In iteration t it is start + step * t, plus `self` times the state that is being solved for.
    struct Affine {
        Formula start;
        Formula step = 0;
        std::int64_t self = 0;
    };

    ValueId operand(NodeId node, std::size_t slot) const;
    ValueId origin(ValueId value) const;
    Affine affineOf(ValueId value, ValueId state, int depth) const;
    /// Each must be positive for the condition to hold. Absent where it is of another form.
    std::optional<std::vector<Affine>> marginsOf(ValueId condition, int depth) const;

    const Model& m_model;
    const Names& m_names;
    NodeId m_loop;
    ScopeId m_body;
    std::function<Formula(ValueId)> m_fixedValueOf;
};

} // namespace scopelens::inference
