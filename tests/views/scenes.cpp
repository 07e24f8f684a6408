#include "tests/views/scenes.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/support/plain_text.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/measures.h"
#include "views/diagram/paint/scene_renderer.h"
#include "views/diagram/wire_path.h"
#include <QPen>

namespace scopelens::test {
namespace {

using Kind = Item::Kind;

QRectF shrunk(const QRectF& rect)
{
    return rect.marginsRemoved(QMarginsF() + 0.6);
}

bool liesOn(const Item& item, const Item& ground)
{
    const bool carries = ground.isBackdrop() || (ground.kind == Kind::Node && item.kind >= Kind::Folded);
    return carries && ground.rect.contains(shrunk(item.rect));
}

/// Whether the line's gap spans the height of the item's letters.
bool breaksFor(const Wire& wire, const Item& item)
{
    const double middle = item.rect.center().y() - wire.points.front().y();
    const double half = pixelSizeOf(Face::Name) / 2.0;
    return wire.passesTitle && middle - half > measures::titleGapStart && middle + half < measures::titleGapEnd;
}

class GeometryCheck {
public:
    explicit GeometryCheck(const Scene& scene)
        : m_renderer(scene), m_diagram(*scene.diagram), m_resolved(*m_diagram.resolved)
    {}

    QStringList run()
    {
        for (const Cluster& cluster : m_diagram.clusters) {
            m_cluster = &cluster;
            checkBoxes(*cluster.layout);
            for (const Wire& wire : cluster.layout->wires)
                checkWire(*cluster.layout, wire);
            if (const Highlight::Parts* highlighted = m_renderer.highlight().on(*cluster.layout)) {
                for (const Wire& line : highlighted->drawnLines)
                    checkWire(*cluster.layout, line, true);
                checkTracedPorts(*cluster.layout, *highlighted);
            }
            if (cluster.layout->open && !m_diagram.partial)
                checkEnds(*cluster.layout);
            if (cluster.parent)
                checkPorts(cluster, m_diagram.clusters[cluster.parent]);
            if (cluster.parent && cluster.layout->kind == ClusterKind::Group && !cluster.layout->open)
                checkFeeds(cluster, *m_diagram.clusters[cluster.parent].layout);
            if (cluster.layout->open && !m_diagram.partial)
                checkNodes(cluster);
        }
        return m_faults;
    }

private:
    void fault(const QString& text)
    {
        m_faults.append(QString::fromStdString(clusterPath(m_resolved, m_cluster->key)) + ": " + text);
    }

    void checkBoxes(const ClusterLayout& layout)
    {
        const QRectF bounds(QPointF(), layout.size);
        if (!bounds.contains(layout.titleRect))
            fault("the title sticks out");
        for (ItemIndex index = 0; index < layout.items.size(); ++index) {
            const Item& item = layout.items[index];
            if (item.kind == Kind::Port || item.hidden)
                continue;
            if (!bounds.contains(item.rect) || item.rect.intersects(layout.titleRect))
                fault(item.text + " sticks out or covers the title");
            for (const ItemIndex earlier : layout.itemIndex.find(shrunk(item.rect)).indices) {
                const Item& other = layout.items[earlier];
                const bool shareRow = item.kind == other.kind
                    ? item.kind == Kind::More
                    : other.kind == Kind::FrameTitle && item.kind == Kind::CallToggle;
                if (earlier < index && other.kind != Kind::Port && !other.hidden && !liesOn(item, other) && !shareRow)
                    fault(item.text + " overlaps " + other.text);
            }
        }
        std::vector<QRectF> inner;
        inner.reserve(layout.nested.size());
        for (const NestedLayout& nested : layout.nested)
            inner.emplace_back(nested.corner, nested.layout->size);
        const RectIndex innerIndex(inner);
        for (const QRectF& rect : inner) {
            const auto covers = [&](ItemIndex item) {
                return layout.items[item].kind != Kind::Frame && layout.items[item].kind != Kind::Port;
            };
            if (!bounds.contains(rect) || innerIndex.find(rect).indices.size() != 1
                || std::ranges::any_of(layout.itemIndex.find(shrunk(rect)).indices, covers))
                fault("an inner cluster sticks out or overlaps something");
        }
    }

    /// Labels stand close beside curves, so there the curve itself counts.
    bool crosses(const Wire& wire, const QRectF& rect) const
    {
        QPainterPath path;
        traceWire(wire.points, m_diagram.axes, path);
        return !wire.hidden && QPainterPathStroker(QPen(Qt::black, 0.2)).createStroke(path).intersects(rect);
    }

    /// The line that a trace adds may pass over a label.
    void checkWire(const ClusterLayout& layout, const Wire& wire, bool traced = false)
    {
        if (wire.points.size() < 2) {
            fault("a wire has no length");
            return;
        }
        const auto isOwnEnd = [&](const Item& item) {
            return item.rect.contains(wire.points.front()) || item.rect.contains(wire.points.back());
        };
        for (qsizetype point = 1; point < wire.points.size(); ++point) {
            // A swing stays within the rectangle between its ends.
            const QRectF stretch =
                QRectF(wire.points[point - 1], wire.points[point]).normalized().marginsAdded(QMarginsF() + 0.1);
            if (!QRectF(QPointF(), layout.size).marginsAdded(QMarginsF() + 1).contains(stretch)
                || stretch.intersects(shrunk(layout.titleRect)))
                fault("a wire leaves the cluster or crosses its title");
            for (const ItemIndex index : layout.itemIndex.find(stretch).indices) {
                const Item& item = layout.items[index];
                const bool mayCross = item.kind == Kind::Port || item.kind == Kind::InRow
                    || (item.kind == Kind::Condition && breaksFor(wire, item))
                    || ((item.isBackdrop() || item.kind == Kind::Node) && isOwnEnd(item));
                const bool isLabel = item.isType() || item.kind == Kind::OperandRole;
                if (!mayCross
                    && (isLabel ? !traced && crosses(wire, shrunk(item.rect)) : stretch.intersects(shrunk(item.rect))))
                    fault("a wire runs through " + item.text);
            }
        }
    }

    /// A trace through an owner leaves the bundles that it has no part in alone.
    void checkTracedPorts(const ClusterLayout& layout, const Highlight::Parts& highlighted)
    {
        for (ItemIndex index = 0; index < layout.items.size(); ++index) {
            const Item& port = layout.items[index];
            if (port.kind != Kind::Port || !port.captured || !std::holds_alternative<NodeId>(port.element)
                || !highlighted.items[index])
                continue;
            const QRectF around = port.rect.marginsAdded(QMarginsF() + 2);
            const auto endsHere = [&](auto wire) {
                const QPolygonF& points = layout.wires[wire].points;
                return highlighted.wires[wire] && (around.contains(points.front()) || around.contains(points.back()));
            };
            if (std::ranges::none_of(layout.wireIndex.find(around).indices, endsHere))
                fault("a port is highlighted without a line");
        }
    }

    /// No line leads to a group's border and stops there.
    void checkEnds(const ClusterLayout& layout)
    {
        if (layout.kind != ClusterKind::Group || !m_cluster->parent)
            return;
        const Cluster& parent = m_diagram.clusters[m_cluster->parent];
        for (const Port& port : layout.exits) {
            const QPointF point =
                m_cluster->corner + m_diagram.axes(QPointF(port.across, m_diagram.axes(layout.size).height()));
            const auto isHidden = [&](const HiddenLine& line) { return line.value == port.values.front(); };
            if (!hasEndAt(*m_cluster, point, false, port.values.front())
                || (!hasEndAt(parent, point, true, port.values.front())
                    && std::ranges::none_of(parent.layout->hiddenLines, isHidden)))
                fault("a line does not go on beyond the group");
        }
    }

    static bool hasEndAt(const Cluster& cluster, QPointF point, bool start, ValueId value)
    {
        const QPointF local = point - cluster.corner;
        return std::ranges::any_of(
            cluster.layout->wireIndex.find(QRectF(local, local).marginsAdded(QMarginsF() + 1)).indices,
            [&](auto index) {
                const Wire& wire = cluster.layout->wires[index];
                const bool carries =
                    wire.value == value || std::ranges::find(wire.bundled, value) != wire.bundled.end();
                return carries && ((start ? wire.points.front() : wire.points.back()) - local).manhattanLength() < 0.01;
            });
    }

    /// A capture's legs join: at the cluster's border, and at its owner's.
    void checkPorts(const Cluster& cluster, const Cluster& parent)
    {
        for (const Port& port : cluster.layout->entries) {
            if (!port.captured || port.lineless
                || (cluster.layout->kind == ClusterKind::Group && !cluster.layout->open))
                continue;
            const QPointF point = cluster.corner + m_diagram.axes(QPointF(port.across, 0));
            for (const ValueId value : {port.values.front(), port.values.back()}) {
                if (!hasEndAt(parent, point, false, value)
                    || (cluster.layout->open && !hasEndAt(cluster, point, true, value)))
                    fault("a capture's legs do not join at the border");
            }
        }
        for (const Wire& wire : cluster.layout->wires) {
            const bool insideOwner = wire.kind == Wire::Kind::Capture && wire.value && !wire.hidden
                && wire.target != cluster.layout->element() && std::holds_alternative<ScopeId>(wire.target)
                && m_resolved.model[std::get<ScopeId>(wire.target)].owner;
            if (insideOwner && !hasEndAt(cluster, cluster.corner + wire.points.front(), false, wire.value))
                fault("a capture's legs do not join at the owner");
        }
    }

    /// Whatever a closed group reads has a line to it, if only one that a trace draws.
    void checkFeeds(const Cluster& group, const ClusterLayout& outer)
    {
        std::set<ValueId> fed;
        for (const Wire& wire : outer.wires) {
            if (wire.target != group.key.element())
                continue;
            fed.insert(wire.value);
            fed.insert(wire.bundled.begin(), wire.bundled.end());
        }
        for (const HiddenLine& line : outer.hiddenLines) {
            if (line.target == group.key.element())
                fed.insert(line.value);
        }
        for (const Port& port : group.layout->entries) {
            for (const ValueId value : port.values) {
                if (!fed.contains(value))
                    fault(plainText(m_resolved.model[value].name) + " has no line to it");
            }
        }
    }

    /// Every node is there, below the definitions that it reads.
    void checkNodes(const Cluster& cluster)
    {
        const auto locate = [&](const Element& element) { return m_diagram.locate({element, cluster.key.calls}); };
        for (const NodeId node : membersOf(m_resolved, cluster.key, m_diagram.options.groups)) {
            const auto reader = locate(node);
            const bool isInRow = m_diagram.options.foldShapes && m_resolved.arithmetic.rowOf(node);
            const bool mayBeElsewhere = !m_resolved.groups.empty() && m_resolved.model[node].is("Constant");
            if (!reader && m_diagram.view.root && (isInRow || mayBeElsewhere))
                continue;
            if (!reader || (!reader->item && !mayBeElsewhere && !isInRow)) {
                fault("node " + QString::number(m_resolved.model[node].position) + " is not drawn");
                continue;
            }
            for (std::size_t slot = 0; slot < m_resolved.model[node].inputs.size(); ++slot) {
                const Read& read = m_resolved.names[m_resolved.names.input(node, slot)];
                const auto definition = read.value && m_acyclic ? locate(read.value) : std::nullopt;
                if (!definition || !definition->item)
                    continue;
                const Kind kind = m_diagram.clusters[definition->cluster].layout->items[*definition->item].kind;
                const bool isFolded = kind == Kind::Folded || kind == Kind::More || kind == Kind::InRow
                    || (kind == Kind::FrameTitle
                        && (!m_resolved.model[read.value].node || m_resolved.model[read.value].tensor))
                    || kind == Kind::Arithmetic || isInRow;
                if (!isFolded && reader->item
                    && m_diagram.axes(definition->rect).bottom() > m_diagram.axes(reader->rect).top())
                    fault(plainText(m_resolved.model[read.value].name) + " is not above its reader");
            }
        }
    }

    const SceneRenderer m_renderer;
    const Diagram& m_diagram;
    const ResolvedModel& m_resolved;
    const bool m_acyclic = std::ranges::none_of(
        m_renderer.scene().report->findings, [](const Finding& finding) { return finding.code == "cycle"; });
    const Cluster* m_cluster = nullptr;
    QStringList m_faults;
};

} // namespace

Scene sceneOf(
    const std::shared_ptr<const ResolvedModel>& resolved, const ViewState& view, const DrawingOptions& options)
{
    return {DiagramBuilder(resolved).build(view, options), makeReport(resolved, {.infer = false})};
}

ValueId valueNamed(const Model& model, std::string_view name)
{
    return ValueId(
        static_cast<std::size_t>(std::ranges::find(model.values, name, &Value::name) - model.values.begin()));
}

QStringList geometryFaults(const Scene& scene)
{
    return GeometryCheck(scene).run();
}

} // namespace scopelens::test
