#include "model/analysis/tracing/reach.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/bindings.h"
#include "model/support/overloaded.h"
#include <algorithm>

namespace scopelens {
namespace {

using Kind = Binding::Kind;

/// The flow of data between all values, reads and nodes, turned the way that the search goes.
class Reachability {
public:
    Reachability(const ResolvedModel& resolved, bool downstream)
        : m_model(resolved.model), m_names(resolved.names), m_downstream(downstream),
          m_firstRead(m_model.values.size()), m_firstNode(m_firstRead + m_names.reads().size()),
          m_lastEdge(m_firstNode + m_model.nodes.size(), none)
    {
        for (const ReadId read : m_names.reads().ids())
            connect(m_names[read].value, read);
        for (const NodeId node : m_model.nodes.ids())
            addNode(resolved, node);
    }

    /// A search that has gone into a function must not come out at another call. So it first climbs out to the
    /// callers, stepping over calls, and then only descends.
    ElementSet from(std::span<const ValueId> starts) const
    {
        std::vector<bool> reached(m_lastEdge.size());
        std::vector<std::uint32_t> queue;
        for (const ValueId start : starts) {
            if (start)
                reached[queue.emplace_back(vertexOf(start))] = true;
        }
        for (const Crossing barred : {Crossing::Inward, Crossing::Outward}) {
            for (std::size_t head = 0; head < queue.size(); ++head) {
                for (std::uint32_t edge = m_lastEdge[queue[head]]; edge != none; edge = m_edges[edge].previous) {
                    const std::uint32_t target = m_edges[edge].target;
                    if (m_edges[edge].crossing != barred && !reached[target]) {
                        reached[target] = true;
                        queue.push_back(target);
                    }
                }
            }
        }
        // In the order of the tables, which whoever highlights them then reads from front to back.
        ElementSet elements;
        for (std::uint32_t vertex = 0; vertex < reached.size(); ++vertex) {
            if (reached[vertex])
                elements.push_back(elementOf(vertex));
        }
        return elements;
    }

    ElementSet near(const ElementSet& starts, std::span<const NodeId> calls, int steps) const
    {
        std::vector<bool> reached(m_lastEdge.size());
        std::vector<std::uint32_t> queue;
        for (const Element& start : starts)
            reached[queue.emplace_back(vertexOf(start))] = true;
        ElementSet elements;
        for (int step = 0; step < steps && !queue.empty(); ++step) {
            std::vector<std::uint32_t> nodes;
            for (std::size_t head = 0; head < queue.size(); ++head) {
                for (std::uint32_t edge = m_lastEdge[queue[head]]; edge != none; edge = m_edges[edge].previous) {
                    const std::uint32_t target = m_edges[edge].target;
                    if (reached[target] || !mayFollow(m_edges[edge], calls))
                        continue;
                    reached[target] = true;
                    elements.push_back(elementOf(target));
                    (target < m_firstNode ? queue : nodes).push_back(target);
                }
            }
            queue = std::move(nodes);
        }
        return elements;
    }

private:
    static constexpr std::uint32_t none = UINT32_MAX;
    enum class Crossing : std::uint8_t { None, Inward, Outward };
    struct Edge {
        std::uint32_t target;
        std::uint32_t previous; ///< The vertex's edge before this one.
        Crossing crossing;
    };

    static std::uint32_t vertexOf(ValueId value) { return value.index(); }
    std::uint32_t vertexOf(ReadId read) const { return m_firstRead + read.index(); }
    std::uint32_t vertexOf(NodeId node) const { return m_firstNode + node.index(); }
    std::uint32_t vertexOf(const Element& element) const
    {
        if (const auto* value = std::get_if<ValueId>(&element))
            return vertexOf(*value);
        const auto* read = std::get_if<ReadId>(&element);
        return read ? vertexOf(*read) : vertexOf(std::get<NodeId>(element));
    }
    Element elementOf(std::uint32_t vertex) const
    {
        if (vertex < m_firstRead)
            return ValueId(vertex);
        return vertex < m_firstNode ? Element(ReadId(vertex - m_firstRead)) : Element(NodeId(vertex - m_firstNode));
    }

    bool mayFollow(const Edge& edge, std::span<const NodeId> calls) const
    {
        if (edge.crossing != Crossing::Outward)
            return edge.crossing == Crossing::None;
        const NodeId call =
            m_downstream ? m_model[ValueId(edge.target)].node : m_names[ReadId(edge.target - m_firstRead)].node;
        return contains(calls, call);
    }

    template <class From, class To> void connect(From from, To to, Crossing crossing = Crossing::None)
    {
        if (!from || !to)
            return;
        if (!m_downstream && crossing != Crossing::None)
            crossing = crossing == Crossing::Inward ? Crossing::Outward : Crossing::Inward;
        std::uint32_t& last = m_lastEdge[m_downstream ? vertexOf(from) : vertexOf(to)];
        m_edges.push_back({m_downstream ? vertexOf(to) : vertexOf(from), last, crossing});
        last = m_edges.size() - 1;
    }

    /// What reaches the node itself reaches all its outputs; what a binding takes in reaches only its own.
    void addNode(const ResolvedModel& resolved, NodeId id)
    {
        const Node& node = m_model[id];
        std::vector<bool> bound(node.inputs.size());
        for (const ScopeId body : boundScopes(m_model, id)) {
            for (const Binding& row : bindingsOf(resolved, id, body)) {
                addRow(id, body, row);
                const bool entersBody = row.kind == Kind::Carried || (row.kind == Kind::Passed && !node.callee);
                if (row.nodeInput >= 0 && entersBody)
                    bound[row.nodeInput] = true;
            }
        }
        for (std::size_t slot = 0; slot < node.inputs.size(); ++slot) {
            if (!bound[slot] && !node.inputs[slot].empty())
                connect(m_names.input(id, slot), id);
        }
        for (const ValueId output : node.outputs)
            connect(id, output);
    }

    void addRow(NodeId node, ScopeId body, const Binding& row)
    {
        const ReadId nodeInput = row.nodeInput < 0 ? ReadId() : m_names.input(node, row.nodeInput);
        const ValueId bodyInput = row.bodyInput < 0 ? ValueId() : m_model[body].inputs[row.bodyInput];
        const ReadId bodyOutput = row.bodyOutput < 0 ? ReadId() : m_names.output(body, row.bodyOutput);
        const ValueId nodeOutput = row.nodeOutput < 0 ? ValueId() : m_model[node].outputs[row.nodeOutput];
        const bool call = m_model[body].kind == ScopeKind::Function;
        connect(nodeInput, bodyInput, call ? Crossing::Inward : Crossing::None);
        connect(bodyOutput, nodeOutput, call ? Crossing::Outward : Crossing::None);
        if (row.carried()) {
            connect(bodyOutput, bodyInput);
            connect(nodeInput, nodeOutput);
        }
        if (call || row.kind == Kind::Constant)
            return;
        if (row.nodeInput < 0)
            connect(node, bodyInput);
        if (row.nodeOutput < 0)
            connect(bodyOutput, node);
    }

    const Model& m_model;
    const Names& m_names;
    const bool m_downstream;
    const std::uint32_t m_firstRead;
    const std::uint32_t m_firstNode;
    std::vector<std::uint32_t> m_lastEdge;
    std::vector<Edge> m_edges;
};

/// An owner is entered from its far side, so that its bodies are seen.
ElementSet startsAt(const ResolvedModel& resolved, NodeId id, bool downstream)
{
    const Node& node = resolved.model[id];
    ElementSet starts{id};
    if (!node.bodies.empty() && !downstream)
        std::ranges::copy_if(node.outputs, std::back_inserter(starts), &ValueId::operator bool);
    for (std::size_t slot = 0; slot < node.inputs.size() && !node.bodies.empty(); ++slot)
        starts.emplace_back(resolved.names.input(id, slot));
    return starts;
}

} // namespace

ElementSet reachOf(const ResolvedModel& resolved, const Element& element, bool upstream)
{
    using Values = std::vector<ValueId>;
    const Values values =
        std::visit(Overloaded{[](auto) { return Values(); }, [](ValueId value) { return Values{value}; },
                       [&](NodeId node) {
                           return Values(resolved.model[node].outputs.begin(), resolved.model[node].outputs.end());
                       },
                       [&](ReadId read) { return Values{resolved.names[read].value}; }},
            element);
    return Reachability(resolved, !upstream).from(values);
}

ElementSet neighbourhoodOf(
    const ResolvedModel& resolved, const Element& centre, std::span<const NodeId> calls, int upstream, int downstream)
{
    ElementSet elements{centre};
    const auto* node = std::get_if<NodeId>(&centre);
    if (!node && !std::holds_alternative<ValueId>(centre) && !std::holds_alternative<ReadId>(centre))
        return elements;
    for (const bool down : {false, true}) {
        const ElementSet starts = node ? startsAt(resolved, *node, down) : ElementSet{centre};
        std::ranges::copy(Reachability(resolved, down).near(starts, calls, down ? downstream : upstream),
            std::back_inserter(elements));
    }
    return elements;
}

} // namespace scopelens
