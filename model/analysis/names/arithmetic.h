#pragma once

#include "model/ir/ids.h"

#include <cstdint>

namespace scopelens {

struct Model;
class Names;

/// What a node computes from, in rising order: one that mixes several has the highest.
enum class ComputedFrom : std::uint8_t { Constants, Weights, Shapes, Data };

/// The nodes that never see a tensor's data: a Shape or Size, and whatever reads only constants and such nodes.
/// That needs no inference, so geometry can depend on it.
class Arithmetic {
public:
    /// Finds none.
    Arithmetic() = default;
    Arithmetic(const Model& model, const Names& names);

    ComputedFrom sourceOf(NodeId node) const { return m_sources.empty() ? ComputedFrom::Data : m_sources[node]; }
    /// The read whose row stands for the node when arithmetic is folded; none where the node keeps its box, as it
    /// does where an owner, a call or a graph output needs it.
    ReadId rowOf(NodeId node) const { return m_rows.empty() || !node ? ReadId() : m_rows[node]; }

private:
    void findSources(const Model& model, const Names& names);
    void findRows(const Model& model, const Names& names);

    Table<NodeId, ComputedFrom> m_sources;
    Table<NodeId, ReadId> m_rows;
};

/// Whether the node only defines a constant.
bool isConstantNode(const Model& model, NodeId node);
/// A constant whose whole value fits in a row.
bool isSmallConstant(const Model& model, ValueId value);

} // namespace scopelens
