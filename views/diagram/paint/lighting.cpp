#include "views/diagram/paint/lighting.h"

#include "model/analysis/structure.h"
#include "views/diagram/cluster_tree.h"
#include "views/diagram/measures.h"

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

/// Beyond this, the lines of tags would only be one thick stripe; the tags themselves still light up.
constexpr std::size_t mostDrawnLines = 400;
constexpr double besideBand = 7;
constexpr double besideNode = 9;

/// A spotlight with all that its reads bring along.
class LitSubjects {
public:
    LitSubjects(const Structure& structure, const Spotlight& spotlight)
        : m_structure(structure), m_scopes(structure.model.scopes.size()), m_nodes(structure.model.nodes.size()),
          m_values(structure.model.values.size()), m_valuesRead(structure.model.values.size()),
          m_reads(structure.names.reads().size())
    {
        for (const Subject& subject : spotlight)
            std::visit([this](auto id) { add(id); }, subject);
    }

    bool has(const Subject& subject) const
    {
        if (const auto* read = std::get_if<ReadId>(&subject))
            return *read && m_reads[*read];
        if (const auto* node = std::get_if<NodeId>(&subject))
            return m_nodes[*node];
        if (const auto* value = std::get_if<ValueId>(&subject))
            return *value && m_values[*value];
        const auto* scope = std::get_if<ScopeId>(&subject);
        return scope && m_scopes[*scope];
    }

    bool hasReadOf(ValueId value) const { return m_valuesRead[value]; }

    /// Whether a lit path takes this value to this target.
    bool leads(ValueId value, const Subject& target, bool bundled) const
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
    void add(PartitionId) {}
    void add(ScopeId scope) { m_scopes[scope] = true; }
    void add(NodeId node)
    {
        if (!node)
            return;
        m_nodes[node] = true;
        add(m_structure.model[node].scope);
    }
    void add(ValueId value)
    {
        m_values[value] = true;
        add(m_structure.model[value].scope);
        add(m_structure.model[value].node);
    }
    void add(ReadId id)
    {
        const Model& model = m_structure.model;
        const Read& read = m_structure.names[id];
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

        NodeId outermost = read.node;
        for (ScopeId scope = read.scope; scope != model[read.value].scope; scope = model[scope].parent) {
            if (!m_crossings.emplace(scope, read.value).second)
                return;
            add(scope);
            outermost = model[scope].owner;
            add(outermost);
            m_crossings.emplace(outermost, read.value);
        }
        if (const PartitionId partition = partitionOf(m_structure, outermost))
            m_crossings.emplace(partition, read.value);
    }

    const Structure& m_structure;
    Table<ScopeId, bool> m_scopes;
    Table<NodeId, bool> m_nodes;
    Table<ValueId, bool> m_values;
    Table<ValueId, bool> m_valuesRead;
    Table<ReadId, bool> m_reads;
    std::set<std::pair<Subject, ValueId>> m_crossings; ///< Borders that a capture passes.
    std::set<std::pair<Subject, ValueId>> m_arrivals;  ///< Reads that may be part of a bundle.
};

/// Along the channels between ranks and past the side of the ranks between, where there are no boxes.
QPolygonF routeOf(const Sheet& sheet, const HiddenLine& line, Axes axes)
{
    const Item& from = sheet.items[line.from];
    const Item& to = sheet.items[line.to];
    const QRectF source = axes(from.rect);
    const QRectF target = axes(to.rect);
    const double startX = line.fromAcross ? source.left() + *line.fromAcross : source.center().x();
    const bool fromSide = to.isRow() && !axes.swapped;
    const double endX = fromSide ? target.left() - besideNode : target.center().x();
    const double below = sheet.bands[from.rank].bottom() + besideBand;
    const bool forwards = to.rank > from.rank;
    double margin = std::min(startX, endX);
    for (int rank = forwards ? from.rank + 1 : to.rank; rank <= (forwards ? to.rank - 1 : from.rank); ++rank)
        margin = std::min(margin, sheet.bands[rank].left() - besideBand);

    QPolygonF points({QPointF(startX, source.bottom()), QPointF(startX, below)});
    if (to.rank != from.rank + 1) {
        const double above = sheet.bands[to.rank].top() - besideBand;
        points << QPointF(margin, below) << QPointF(margin, above) << QPointF(endX, above);
    } else {
        points << QPointF(endX, below);
    }
    if (fromSide)
        points << QPointF(endX, target.center().y()) << QPointF(target.left(), target.center().y());
    else
        points << QPointF(endX, target.top());
    return axes(std::move(points));
}

/// From a cell, between the columns, to where the shelf's bundle leaves.
QPolygonF routeOffShelf(const Item& cell, const Item& shelf, Axes axes)
{
    const QRectF from = axes(cell.rect);
    const QRectF bounds = axes(shelf.rect);
    const double aisle = from.right() + measures::cellGap / 2;
    const double floor = bounds.bottom() - measures::cellGap / 2;
    return axes(QPolygonF({QPointF(from.right(), from.center().y()), QPointF(aisle, from.center().y()),
        QPointF(aisle, floor), QPointF(bounds.center().x(), floor), QPointF(bounds.center().x(), bounds.bottom())}));
}

Lighting::LitParts light(const Sheet& sheet, const LitSubjects& lit, Axes axes)
{
    Lighting::LitParts parts{std::vector<bool>(sheet.items.size()), std::vector<bool>(sheet.wires.size())};
    for (const auto& [subject, item] : sheet.anchors) {
        // Where a read of a folded constant is traced, its other rows are not lit.
        const Item& anchor = sheet.items[item];
        if (lit.has(subject)
            && (anchor.kind != Item::Kind::Folded || subject == anchor.subject || !lit.hasReadOf(anchor.value)))
            parts.items[item] = true;
    }
    const Item* shelf = nullptr;
    for (std::size_t index = 0; index < sheet.items.size(); ++index) {
        const Item& item = sheet.items[index];
        if (item.kind == Item::Kind::Shelf)
            shelf = &item;
        const bool leavesShelf = shelf && parts.items[index] && shelf->rect.contains(item.rect)
            && lit.leads(item.value, shelf->subject, true);
        if (leavesShelf && item.kind != Item::Kind::Output && parts.drawnLines.size() < mostDrawnLines)
            parts.drawnLines.push_back(
                {.kind = lit.leads(item.value, shelf->subject, false) ? Wire::Kind::Capture : Wire::Kind::Data,
                    .points = routeOffShelf(item, *shelf, axes)});
        if (item.kind == Item::Kind::Port && !sheet.open)
            parts.items[index] = lit.leads(item.value, sheet.subject(), false);
        else if (item.kind == Item::Kind::CallToggle || item.kind == Item::Kind::ResultType)
            parts.items[index] = lit.has(item.subject);
    }

    for (std::size_t index = 0; index < sheet.wires.size(); ++index) {
        const Wire& wire = sheet.wires[index];
        if (!lit.has(wire))
            continue;
        parts.wires[index] = true;
        // The ends of an ordinary read are its definition and its reader, which are lit already.
        if (wire.kind == Wire::Kind::Data && wire.value && std::holds_alternative<ReadId>(wire.target))
            continue;
        for (const QPointF end : {wire.points.front(), wire.points.back()}) {
            for (const ItemIndex item : sheet.itemIndex.find(QRectF(end, end).adjusted(-1, -1, 1, 1)).indices)
                parts.items[item] = true;
        }
    }

    std::optional<ItemIndex> lastTarget;
    for (const HiddenLine& line : sheet.hiddenLines) {
        if (!lit.leads(line.value, line.target, sheet.items[line.to].kind == Item::Kind::Bundle))
            continue;
        parts.items[line.from] = true;
        parts.items[line.to] = true;
        if (std::exchange(lastTarget, line.to) != line.to && parts.drawnLines.size() < mostDrawnLines) {
            const bool captured = sheet.items[line.to].captured || !std::holds_alternative<ReadId>(line.target);
            parts.drawnLines.push_back({.kind = captured ? Wire::Kind::Capture : Wire::Kind::Data,
                .arrow = true,
                .value = line.value,
                .target = line.target,
                .points = routeOf(sheet, line, axes)});
        }
    }

    return parts;
}

} // namespace

Lighting::Lighting(const Diagram& diagram, const Spotlight& spotlight)
{
    const LitSubjects lit(*diagram.structure, spotlight);
    for (const Cluster& cluster : diagram.clusters) {
        if (!lit.has(cluster.key.scope))
            continue;
        LitParts parts = light(*cluster.sheet, lit, diagram.axes);
        lightRests(*cluster.sheet, parts.items);
        m_bySheet.emplace(cluster.sheet.get(), std::move(parts));
    }
}

const Lighting::LitParts* Lighting::on(const Sheet& sheet) const
{
    const auto found = m_bySheet.find(&sheet);
    return found == m_bySheet.end() ? nullptr : &found->second;
}

/// One lit cell shows over the rest of its shelf. Several would hide each other, so the rest is lit instead.
void Lighting::lightRests(const Sheet& sheet, std::vector<bool>& lit)
{
    for (std::size_t rest = 0; rest < sheet.items.size(); ++rest) {
        if (sheet.items[rest].kind != Item::Kind::Rest)
            continue;
        std::vector<std::size_t> cells;
        for (std::size_t cell = rest + 1; cell < sheet.items.size() && sheet.items[cell].tucked; ++cell) {
            if (lit[cell])
                cells.push_back(cell);
        }
        lit[rest] = cells.size() > 1;
        for (const std::size_t cell : cells)
            lit[cell] = cells.size() == 1;
        if (cells.size() == 1)
            m_cellsOver.emplace(&sheet.items[rest], &sheet.items[cells.front()]);
    }
}

const Item* Lighting::cellOver(const Item* rest) const
{
    const auto found = m_cellsOver.find(rest);
    return found == m_cellsOver.end() ? nullptr : found->second;
}

} // namespace scopelens
