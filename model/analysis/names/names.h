#pragma once

#include "model/ir/model.h"

#include <span>
#include <string_view>
#include <vector>

namespace scopelens {

/// One slot that reads a name: a node input or a graph output.
struct Read {
    ScopeId scope;
    NodeId node; ///< None for a graph output.
    int slot = 0;
    ValueId value;        ///< None where the slot is omitted or the name does not resolve.
    int levels = 0;       ///< How many scopes up the definition is.
    bool omitted = false; ///< The name is empty.
    bool late = false;    ///< The definition comes after the reader in file order.

    bool captured() const { return levels > 0; }
    bool unresolved() const { return !value && !omitted; }
};

/// What every name in a model means. Reads are numbered in file order, depth first: a node's inputs,
/// then its bodies; a graph's outputs last.
class Names {
    struct Slots {
        ReadId first;
        std::uint32_t count = 0;
    };
    std::span<const Read> readsIn(Slots list) const
    {
        return std::span(m_reads).subspan(list.first.index(), list.count);
    }
    ValueId valueAt(Slots list, std::size_t slot) const
    {
        return slot < list.count ? readsIn(list)[slot].value : ValueId();
    }

public:
    explicit Names(const Model& model);

    const Table<ReadId, Read>& reads() const { return m_reads; }
    std::span<const Read> reads(NodeId node) const { return readsIn(m_inputs[node]); }
    std::span<const Read> reads(ScopeId scope) const { return readsIn(m_outputs[scope]); }
    const Read& operator[](ReadId read) const { return m_reads[read]; }
    ReadId input(NodeId node, std::size_t slot) const { return ReadId(m_inputs[node].first.index() + slot); }
    ReadId output(ScopeId scope, std::size_t slot) const { return ReadId(m_outputs[scope].first.index() + slot); }
    auto inputs(NodeId node) const { return idsFrom(m_inputs[node].first, m_inputs[node].count); }
    auto outputs(ScopeId scope) const { return idsFrom(m_outputs[scope].first, m_outputs[scope].count); }
    /// What a slot reads; none where it is omitted, does not resolve or does not exist.
    ValueId operand(NodeId node, std::size_t slot) const { return valueAt(m_inputs[node], slot); }
    ValueId result(ScopeId scope, std::size_t slot) const { return valueAt(m_outputs[scope], slot); }
    /// The same for each slot.
    auto operands(NodeId node) const { return readsIn(m_inputs[node]) | std::views::transform(&Read::value); }
    auto results(ScopeId scope) const { return readsIn(m_outputs[scope]) | std::views::transform(&Read::value); }

    /// In all scopes; none for no value.
    std::span<const ReadId> readsOf(ValueId value) const;
    /// In one scope and the scopes inside it.
    std::span<const ReadId> readsWithin(ScopeId scope, ValueId value) const;
    /// None where there is none.
    ReadId firstReadWithin(ScopeId scope, ValueId value) const;
    /// Where the scope's reads begin, and so where it stands in the file.
    ReadId startOf(ScopeId scope) const { return m_readsOfScope[scope].first; }
    /// The outer values that a scope reads, itself or in scopes inside it, in the order of their first reads.
    const std::vector<ValueId>& captures(ScopeId scope) const { return m_captures[scope]; }
    /// The definition that this one hides, in its own scope (a duplicate) or visible in an outer one.
    ValueId hiddenBy(ValueId value) const { return m_hidden[value]; }

private:
    friend class Resolver;

    Table<ReadId, Read> m_reads;
    Table<NodeId, Slots> m_inputs;
    Table<ScopeId, Slots> m_outputs;
    Table<ScopeId, std::pair<ReadId, ReadId>> m_readsOfScope; ///< The first, and the end.
    Table<ScopeId, std::vector<ValueId>> m_captures;
    Table<ValueId, ValueId> m_hidden;
    std::vector<ReadId> m_readsByValue;
    std::vector<std::uint32_t> m_readsStart;
};

/// The values that the node reads, itself or in its bodies; some more than once.
std::vector<ValueId> neededValues(const Model& model, const Names& names, NodeId node);
std::string_view nameRead(const Model& model, const Read& read);
/// What a name would mean to a reader at the end of `scope`; none where it would not resolve.
ValueId meaningIn(const Model& model, ScopeId scope, std::string_view name);
/// With those of the scopes inside it.
std::size_t nodesWithin(const Model& model, ScopeId scope);
/// Whether a graph takes the value in or returns it, and so must declare its type. A function need not.
bool liesOnBorder(const Model& model, const Names& names, ValueId value);
/// Whether its own scope lists the value as an output.
bool isReturned(const Names& names, ValueId value);
/// Its operands and then its results, without those that are omitted or do not resolve.
std::vector<ValueId> valuesAt(const Model& model, const Names& names, NodeId node);
/// The model's inputs that have a dimension of this name.
std::vector<ValueId> inputsNaming(const Model& model, std::string_view dimension);

/// Whether a run cannot change the value: the output of a Constant, or an initializer that no caller can override.
bool isConstant(const Model& model, ValueId value);

} // namespace scopelens
