#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/diff/sides.h"
#include "model/diff/tensor_comparison.h"

#include "model/analysis/names/element.h"

namespace scopelens {

/// Which item of one model is which of the other, one to one.
template <class IdType> class Partners {
public:
    Partners(std::size_t before, std::size_t after)
        : m_tables{Table<IdType, IdType>(before), Table<IdType, IdType>(after)}
    {}

    /// None where it has none, or is none itself.
    IdType of(Side side, IdType item) const { return item ? m_tables[side][item] : item; }
    bool areFree(Both<IdType> items) const
    {
        return items[Before] && items[After] && !of(Before, items[Before]) && !of(After, items[After]);
    }
    void pair(Both<IdType> items)
    {
        m_tables[Before][items[Before]] = items[After];
        m_tables[After][items[After]] = items[Before];
    }
    /// In the order of the model before.
    std::vector<Both<IdType>> all() const
    {
        std::vector<Both<IdType>> pairs;
        for (const IdType item : m_tables[Before].ids()) {
            if (const IdType partner = m_tables[Before][item])
                pairs.push_back({item, partner});
        }
        return pairs;
    }

private:
    Both<Table<IdType, IdType>> m_tables;
};

/// Nodes without partners that make the same values on both sides. A side without nodes stores the value.
struct Replacement {
    Both<std::vector<NodeId>> nodes; ///< Each after those that it reads.
    Both<ValueId> result;
};

struct Pairing {
    explicit Pairing(Both<std::shared_ptr<const ResolvedModel>> models);
    Pairing(const Pairing&) = delete;
    Pairing& operator=(const Pairing&) = delete;

    const Model& model(Side side) const { return resolved[side]->model; }
    const Names& names(Side side) const { return resolved[side]->names; }
    /// Whether it is the branch of an If that the other model has replaced by the branch's nodes.
    bool isFolded(Side side, ScopeId scope) const { return regions[side][scope] && !scopes.of(side, scope); }
    /// What a read means, looking through folded Ifs. None for no read.
    ValueId valueRead(Side side, ReadId read) const;
    /// Of the value's tensor; 0 where it is computed or passed in.
    Digest contentOf(Side side, ValueId value) const;
    /// The other model's element for the same thing; else for the nearest thing around it.
    Element counterpart(Side side, const Element& element) const;
    /// Null where the node is part of none.
    const Replacement* replacementOf(Side side, NodeId node) const { return m_replacementOf[side][node]; }
    void setReplacements(std::vector<Replacement> found);

    Both<std::shared_ptr<const ResolvedModel>> resolved;
    Both<ScopeId> roots{Model::main, Model::main}; ///< Paired from the start.
    GroupId part;                                  ///< Of the root before, if only that is compared.
    Both<Fingerprints> fingerprints;
    Partners<ScopeId> scopes;
    Partners<NodeId> nodes;
    Partners<ValueId> values;
    /// Nodes are compared within a region: a scope of the model before, its partner, and the branches folded into
    /// either. None for a scope that only one model has.
    Both<Table<ScopeId, ScopeId>> regions;
    Both<Table<ValueId, ValueId>> foldedOutputs; ///< For an output of a folded If, what its branch returns.
    std::vector<Replacement> replacements;
    bool beforeIsOverwritten = false;

private:
    Both<Table<NodeId, const Replacement*>> m_replacementOf;
};

/// A Constant counts as a stored value, like an initializer, and not as a node that computes.
inline bool isStoredByNode(const Model& model, const Node& node)
{
    return node.outputs.size() == 1 && node.outputs[0] && model[node.outputs[0]].tensor;
}

/// The region of main, or of the function that the scope lies in.
ScopeId rootRegion(const Pairing& pairing, Side side, ScopeId scope);
/// Without omitted ones at the end.
std::size_t inputCount(const Node& node);

// In each of these lists, an entry has none on the side that lacks the slot.
/// By name in main and where their numbers differ, and else by position.
std::vector<Both<ValueId>> alignedInputs(const Pairing& pairing, Both<ScopeId> scopes);
std::vector<Both<ReadId>> alignedOutputs(const Pairing& pairing, Both<ScopeId> scopes);
std::vector<Both<ValueId>> alignedOutputs(const Pairing& pairing, Both<NodeId> nodes);
/// By position, from the end as far as the values there are partners.
std::vector<Both<ReadId>> alignedInputs(const Pairing& pairing, Both<NodeId> nodes);
/// The aligned inputs of all paired nodes and outputs of all paired scopes that both sides have.
std::vector<Both<ReadId>> pairedReads(const Pairing& pairing);

} // namespace scopelens
