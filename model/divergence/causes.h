#pragma once

#include "model/divergence/divergence.h"
#include "model/divergence/links.h"

namespace scopelens {

/// Says why a node of the model after is off.
class Causes {
public:
    /// All outlive it.
    Causes(const Comparison& comparison, const ValueLinks& links, Both<const Run*> runs);

    /// With its kind and its place. `explains` adds its cause, which may take reading weights.
    Divergence describe(FrameId frame, ValueId value, double error, bool explains) const;
    /// Whether the node was handed an Inf in place of a value that is too large for float16.
    bool readsOverflow(FrameId frame, ValueId value) const;

private:
    /// What a value's own error can come from: its node, and those without links before it.
    struct Cone {
        std::vector<NodeId> nodes;
        std::vector<ValueId> stored;
        std::vector<ValueId> given; ///< Linked values and inputs.
    };

    const Cone& coneOf(ValueId value) const;
    /// The model before's sample for a value of the model after.
    std::optional<Sample> referenceOf(FrameId frame, ValueId value) const;
    Text weightOverflow(const Cone& cone, Divergence& divergence) const;
    Text badScale(const Cone& cone, FrameId frame) const;
    Text saturation(const Cone& cone, FrameId frame) const;
    const Change* changeIn(const Cone& cone) const;
    double weightOf(const Change& change) const;

    const Comparison& m_comparison;
    const ValueLinks& m_links;
    Both<const Run*> m_runs;
    const Model& m_model;
    const Names& m_names;
    std::multimap<Element, const Change*> m_changes; ///< By their elements after; a read counts as its node.
    mutable std::map<ValueId, Cone> m_cones;
};

} // namespace scopelens
