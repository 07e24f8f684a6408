#include "views/diagram/paint/highlight.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/address/resolved_model.h"
#include "model/support/overloaded.h"

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

/// For each group that is drawn, the groups whose boxes stand for it: itself, or the first of several closed layers.
using DrawnGroups = Table<GroupId, std::vector<GroupId>>;

DrawnGroups drawnGroupsOf(const Diagram& diagram)
{
    DrawnGroups drawn(diagram.resolved->groups.size());
    for (const Cluster& cluster : diagram.clusters) {
        for (const GroupId group : groupsInBox(diagram.resolved->groups, *cluster.layout)) {
            if (!contains(drawn[group], cluster.key.group))
                drawn[group].push_back(cluster.key.group);
        }
    }
    return drawn;
}

/// An element set with all that its reads bring along.
class HighlightedElements {
public:
    HighlightedElements(const ResolvedModel& resolved, const DrawnGroups& drawnGroups)
        : m_resolved(resolved), m_drawnGroups(drawnGroups), m_groups(resolved.groups.size()),
          m_scopes(resolved.model.scopes.size()), m_nodes(resolved.model.nodes.size()),
          m_values(resolved.model.values.size()), m_valuesRead(resolved.model.values.size()),
          m_reads(resolved.names.reads().size())
    {}

    void add(const ElementSet& elements)
    {
        for (const Element& element : elements)
            std::visit([this](auto id) { this->add(id); }, element);
    }

    bool has(const Element& element) const
    {
        return std::visit(
            Overloaded{[](std::monostate) { return false; }, [this](ScopeId scope) -> bool { return m_scopes[scope]; },
                [this](NodeId node) -> bool { return m_nodes[node]; },
                [this](ValueId value) -> bool { return value && m_values[value]; },
                [this](ReadId read) -> bool { return read && m_reads[read]; },
                [this](GroupId group) -> bool { return m_groups[group]; }},
            element);
    }

    bool hasReadOf(ValueId value) const { return m_valuesRead[value]; }

    /// Whether a highlighted path takes this value to this target.
    bool leads(ValueId value, const Element& target, bool bundled) const
    {
        if (std::holds_alternative<ReadId>(target) || std::holds_alternative<ValueId>(target))
            return has(target);
        return has(value)
            && (m_crossings.contains({target, value}) || (bundled && m_arrivals.contains({target, value})));
    }

    bool has(const Wire& wire) const
    {
        const bool binds = wire.kind == Wire::Kind::Binding || wire.kind == Wire::Kind::Carry;
        return (binds && has(wire.value)) || leads(wire.value, wire.target, false)
            || std::ranges::any_of(wire.bundled, [&](ValueId value) { return leads(value, wire.target, true); });
    }

private:
    void add(std::monostate) {}
    void add(GroupId group)
    {
        for (; group; group = m_resolved.groups[group].parent) {
            add(m_resolved.groups[group].scope);
            for (const GroupId box : m_drawnGroups[group])
                m_groups[box] = true;
        }
    }
    void add(ScopeId scope) { m_scopes[scope] = true; }
    void add(NodeId node)
    {
        if (!node || m_nodes[node])
            return;
        m_nodes[node] = true;
        add(m_resolved.groups.of(node));
        add(m_resolved.model[node].scope);
    }
    void add(ValueId value)
    {
        m_values[value] = true;
        add(m_resolved.model[value].scope);
        add(m_resolved.model[value].node);
        if (!m_resolved.model[value].node)
            add(m_resolved.groups.of(value));
    }
    void add(ReadId id)
    {
        const Model& model = m_resolved.model;
        const Read& read = m_resolved.names[id];
        m_reads[id] = true;
        add(read.scope);
        add(read.node);
        if (!read.value)
            return;
        add(read.value);
        m_valuesRead[read.value] = true;
        if (!read.node)
            m_arrivals.emplace(read.scope, read.value);
        else if (!model[read.node].bodies.empty() || model[read.node].callee)
            m_arrivals.emplace(read.node, read.value);

        // Where its reader is folded, the line ends at the row.
        if (const ReadId row = m_resolved.arithmetic.rowOf(read.node))
            crossGroups(m_resolved.names[row].node, read.value);
        crossGroups(read.node, read.value);
        for (ScopeId scope = read.scope; scope != model[read.value].scope; scope = model[scope].parent) {
            if (!m_crossings.emplace(scope, read.value).second)
                return;
            add(scope);
            add(model[scope].owner);
            m_crossings.emplace(model[scope].owner, read.value);
            crossGroups(model[scope].owner, read.value);
        }
    }

    /// The borders of groups between the value and a node that needs it, or without one an output of its scope.
    void crossGroups(NodeId reader, ValueId value)
    {
        const Groups& groups = m_resolved.groups;
        const auto climb = [&](GroupId from, GroupId to) {
            for (; from && !groups.contains(from, to); from = groups[from].parent) {
                for (const GroupId box : m_drawnGroups[from])
                    m_crossings.emplace(box, value);
            }
        };
        climb(groups.of(reader), groups.of(value));
        if (!reader || m_resolved.model[reader].scope == m_resolved.model[value].scope)
            climb(groups.of(value), groups.of(reader));
    }

    const ResolvedModel& m_resolved;
    const DrawnGroups& m_drawnGroups;
    Table<GroupId, bool> m_groups;
    Table<ScopeId, bool> m_scopes;
    Table<NodeId, bool> m_nodes;
    Table<ValueId, bool> m_values;
    Table<ValueId, bool> m_valuesRead;
    Table<ReadId, bool> m_reads;
    std::set<std::pair<Element, ValueId>> m_crossings; ///< Borders that a capture passes.
    std::set<std::pair<Element, ValueId>> m_arrivals;  ///< Reads that may be part of a bundle.
};

Highlight::Parts highlightedParts(const ClusterLayout& layout, const HighlightedElements& highlighted, Axes axes)
{
    Highlight::Parts parts{std::vector<bool>(layout.items.size()), std::vector<bool>(layout.wires.size())};
    for (const auto& [element, item] : layout.anchors) {
        // Where a read of a folded constant is traced, its other rows are not highlighted.
        const Item& anchor = layout.items[item];
        if (highlighted.has(element)
            && (anchor.kind != Item::Kind::Folded || element == anchor.element || !highlighted.hasReadOf(anchor.value)))
            parts.items[item] = true;
    }
    const Item* grid = nullptr;
    for (std::size_t index = 0; index < layout.items.size(); ++index) {
        const Item& item = layout.items[index];
        if (item.kind == Item::Kind::Grid)
            grid = &item;
        const bool leavesGrid = grid && parts.items[index] && grid->rect.contains(item.rect)
            && highlighted.leads(item.value, grid->element, true);
        if (leavesGrid && item.kind != Item::Kind::Output && parts.drawnLines.size() < mostDrawnLines)
            parts.drawnLines.push_back(
                {.kind = highlighted.leads(item.value, grid->element, false) ? Wire::Kind::Capture : Wire::Kind::Data,
                    .points = routeOffGrid(item, *grid, axes)});
        if (item.kind == Item::Kind::Port && !layout.open)
            parts.items[index] = highlighted.leads(item.value, layout.element(), false);
        else if (item.kind == Item::Kind::CallToggle || item.isType() || item.kind == Item::Kind::OperandRole)
            parts.items[index] = highlighted.has(item.element);
    }

    for (std::size_t index = 0; index < layout.wires.size(); ++index) {
        const Wire& wire = layout.wires[index];
        if (!highlighted.has(wire))
            continue;
        parts.wires[index] = true;
        // The ends of an ordinary read are its definition and its reader, which are highlighted already.
        if (wire.kind == Wire::Kind::Data && wire.value && std::holds_alternative<ReadId>(wire.target))
            continue;
        for (const QPointF end : {wire.points.front(), wire.points.back()}) {
            for (const ItemIndex item : layout.itemIndex.find(QRectF(end, end).adjusted(-1, -1, 1, 1)).indices) {
                if (!layout.items[item].hidden || layout.items[item].kind == Item::Kind::Port)
                    parts.items[item] = true;
            }
        }
    }

    std::optional<ItemIndex> lastTarget;
    for (const HiddenLine& line : layout.hiddenLines) {
        if (!highlighted.leads(line.value, line.target, layout.items[line.to].kind == Item::Kind::Bundle))
            continue;
        parts.items[line.from] = true;
        parts.items[line.to] = true;
        if (std::exchange(lastTarget, line.to) != line.to && parts.drawnLines.size() < mostDrawnLines)
            parts.drawnLines.push_back(wireOf(layout, line, axes));
    }
    return parts;
}

} // namespace

Highlight::Highlight(const Diagram& diagram, std::span<const Trace> traces)
{
    const ResolvedModel& resolved = *diagram.resolved;
    const DrawnGroups drawnGroups = drawnGroupsOf(diagram);
    std::map<std::vector<bool>, HighlightedElements> byTraces;
    for (const Cluster& cluster : diagram.clusters) {
        std::vector<bool> applies;
        for (const Trace& trace : traces)
            applies.push_back(trace.calls.empty()
                || clusterOf(resolved, {cluster.key.scope, trace.calls})->calls == cluster.key.calls);
        const auto [entry, isNew] = byTraces.try_emplace(applies, resolved, drawnGroups);
        HighlightedElements& highlighted = entry->second;
        for (std::size_t trace = 0; isNew && trace < traces.size(); ++trace) {
            if (applies[trace])
                highlighted.add(traces[trace].elements);
        }
        if (!highlighted.has(cluster.key.scope))
            continue;
        Parts parts = highlightedParts(*cluster.layout, highlighted, diagram.axes);
        parts.inside = !cluster.layout->open && highlighted.has(cluster.key.element());
        highlightRests(*cluster.layout, parts.items);
        m_byLayout.emplace(cluster.layout.get(), std::move(parts));
    }
}

const Highlight::Parts* Highlight::on(const ClusterLayout& layout) const
{
    return findIn(m_byLayout, &layout);
}

/// One highlighted cell shows over the rest of its grid. Several would hide each other, so the rest is highlighted
/// instead.
void Highlight::highlightRests(const ClusterLayout& layout, std::vector<bool>& highlighted)
{
    for (std::size_t rest = 0; rest < layout.items.size(); ++rest) {
        if (!layout.items[rest].hidesCells())
            continue;
        std::vector<std::size_t> cells;
        for (std::size_t cell = rest + 1;
            cell < layout.items.size() && layout.items[cell].hidden && layout.items[cell].kind != Item::Kind::Port;
            ++cell) {
            if (highlighted[cell])
                cells.push_back(cell);
        }
        highlighted[rest] = !cells.empty() && (cells.size() > 1 || layout.items[rest].kind == Item::Kind::List);
        for (const std::size_t cell : cells)
            highlighted[cell] = cells.size() == 1;
        if (cells.size() == 1)
            m_cellsOver.emplace(&layout.items[rest], &layout.items[cells.front()]);
    }
}

const Item* Highlight::cellOver(const Item* rest) const
{
    return valueOr(m_cellsOver, rest);
}

} // namespace scopelens
