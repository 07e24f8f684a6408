#include "views/export/writers.h"

#include "model/ir/labels.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/diagram/changes/change_map.h"
#include "views/diagram/paint/item_text.h"
#include "views/export/export_sheet.h"
#include "views/export/svg_links.h"
#include "views/export/svg_surface.h"

#include <unordered_set>

namespace scopelens {
namespace {

using Kind = Item::Kind;

class SvgWriter {
public:
    SvgWriter(const ExportPage& page, SvgSurface& svg, bool linked)
        : m_page(page), m_renderer(page.renderer()), m_diagram(m_renderer.diagram()),
          m_report(*m_renderer.scene().report), m_model(m_report.model()), m_svg(svg), m_linked(linked)
    {}

    void write(const Progress& progress)
    {
        for (const Cluster& cluster : m_diagram.clusters)
            m_ids.add(plainText(clusterPath(*m_diagram.resolved, cluster.key)));
        for (const ClusterId cluster : m_diagram.clusters.ids()) {
            if (isInsideItsScope(cluster))
                m_groupsIn[m_diagram.clusters[cluster].parent].push_back(cluster);
        }
        if (m_page.crop()) {
            m_svg.setOrigin(m_page.diagramCorner());
            m_svg.defineClip(*m_page.crop());
        }
        enterClip();
        for (const ClusterId cluster : m_diagram.clusters.ids()) {
            progress.report(static_cast<double>(cluster.index()) / static_cast<double>(m_diagram.clusters.size()));
            if (!isInsideItsScope(cluster))
                writeCluster(cluster);
        }
        leaveClip();
        if (m_page.hasLegend()) {
            m_svg.openGroup("legend");
            m_svg.enterGroup();
            m_page.drawLegend(m_svg);
            m_svg.closeGroup();
        }
        for (const ExportPage::Block& block : m_page.blocks())
            writeBlock(block);
    }

private:
    const CallPath& calls() const { return m_diagram.clusters[m_cluster].key.calls; }

    void enterClip()
    {
        if (m_page.crop())
            m_svg.enterClip();
    }

    void leaveClip()
    {
        if (m_page.crop())
            m_svg.closeGroup();
    }

    /// `rect` is in the cluster that is being written.
    bool isCroppedAway(const QRectF& rect) const
    {
        return m_page.crop()
            && !m_page.crop()->intersects(
                rect.translated(m_diagram.clusters[m_cluster].corner).marginsAdded(QMarginsF() + 1));
    }

    /// Scopes are siblings in the file. A group is written within its scope, as its nodes are.
    bool isInsideItsScope(ClusterId id) const
    {
        return m_diagram.clusters[id].parent && m_diagram.clusters[id].layout->kind == ClusterKind::Group;
    }

    QString scopeIdOf(ClusterId id) const
    {
        while (isInsideItsScope(id))
            id = m_diagram.clusters[id].parent;
        const Cluster& cluster = m_diagram.clusters[id];
        return cluster.layout->kind == ClusterKind::Group
            ? plainText(clusterPath(*m_diagram.resolved, {cluster.key.scope, cluster.key.calls}))
            : m_ids[id];
    }

    void writeCluster(ClusterId id)
    {
        const Cluster& cluster = m_diagram.clusters[id];
        const ClusterLayout& layout = *cluster.layout;
        m_cluster = id;
        if (isCroppedAway({QPointF(), layout.size}))
            return;
        m_svg.setOrigin(m_page.diagramCorner() + cluster.corner);
        if (layout.kind == ClusterKind::Group) {
            m_svg.openGroup(layout.open ? "group" : "closed-group");
            m_svg.attribute("data-group", m_ids[id]);
            m_svg.attribute("data-scope", scopeIdOf(id));
            if (layout.repeat > 1)
                m_svg.attribute("data-repeat", static_cast<int>(layout.repeat));
        } else {
            m_placeholders.clear();
            m_svg.openGroup(layout.open ? "scope" : "closed-scope");
            m_svg.attribute("data-scope", m_ids[id]);
            if (cluster.parent)
                m_svg.attribute("data-parent", scopeIdOf(cluster.parent));
        }
        write(m_renderer.attributesOf(cluster));
        if (m_linked)
            m_links.emplace(m_renderer, cluster, m_svg).describeCluster();
        m_svg.attribute("data-bounds", cluster.rect().translated(m_page.diagramCorner()));
        m_svg.enterGroup(tooltipOf(m_report, layout));
        m_renderer.drawCluster(m_svg, cluster);

        for (ItemIndex item = 0; item < layout.items.size(); ++item) {
            if (layout.items[item].isBackdrop())
                writeItem(cluster, item);
        }
        const Highlight::Parts* highlighted = m_renderer.highlight().on(layout);
        for (const bool highlightedNow : {false, true}) {
            for (std::size_t wire = 0; wire < layout.wires.size(); ++wire) {
                if ((highlighted && highlighted->wires[wire]) == highlightedNow)
                    writeWire(layout.wires[wire], highlightedNow);
            }
        }
        if (m_links)
            m_links->writeHiddenLines();
        for (ItemIndex item = 0; item < layout.items.size(); ++item) {
            const bool isCapture = layout.items[item].kind == Kind::InRow && layout.items[item].captured;
            const bool shows = !layout.items[item].hidden || isCapture || (highlighted && highlighted->items[item]);
            if (shows && !layout.items[item].isBackdrop() && !layout.items[item].isTitle())
                writeItem(cluster, item);
        }
        m_renderer.drawBadges(m_svg, cluster);
        for (const ClusterId group : m_groupsIn[id])
            writeCluster(group);
        m_svg.closeGroup();
    }

    void write(const Attributes& attributes)
    {
        for (const auto& [name, value] : attributes)
            m_svg.attribute(name, value);
    }

    const Read* capturedRead(const Element& element) const
    {
        const auto* read = std::get_if<ReadId>(&element);
        return read && m_report.names()[*read].captured() ? &m_report.names()[*read] : nullptr;
    }

    void openCapture(const Read& read)
    {
        const ClusterKey& key = m_diagram.clusters[m_cluster].key;
        const ClusterKey defining{m_model[read.value].scope, key.calls};
        const ClusterId drawn = m_diagram.find(defining);
        m_svg.openGroup("capture");
        m_svg.attribute("data-name", plainText(m_model[read.value].name));
        m_svg.attribute("data-from", drawn ? m_ids[drawn] : plainText(clusterPath(*m_diagram.resolved, defining)));
        m_svg.attribute("data-scope", scopeIdOf(m_cluster));
        if (read.node)
            m_svg.attribute("data-node", m_model[read.node].position);
        m_svg.attribute("data-slot", read.slot);
    }

    void writeWire(const Wire& wire, bool highlighted)
    {
        if (m_links && !highlighted && (wire.fork || !m_renderer.showsWire(wire, false)))
            m_links->writeWire(wire, false, true);
        if ((wire.hidden && !highlighted) || (m_page.crop() && isCroppedAway(wire.points.boundingRect())))
            return;
        const bool isCapture = wire.kind == Wire::Kind::Capture;
        if (const Read* read = isCapture ? capturedRead(wire.target) : nullptr)
            openCapture(*read);
        else if (isCapture || wire.bundle)
            m_svg.openGroup(isCapture ? "leg" : "bundle");
        const bool grouped = isCapture || wire.bundle;
        if (grouped)
            m_svg.enterGroup(tooltipOf(m_report, wire, calls()));
        if (m_links && m_renderer.showsWire(wire, highlighted))
            m_links->writeWire(wire, highlighted, false);
        else if (m_renderer.showsWire(wire, highlighted))
            m_renderer.drawWire(m_svg, m_diagram.clusters[m_cluster], wire, highlighted);
        if (grouped)
            m_svg.closeGroup();
    }

    void openNode(std::string_view cssClass, NodeId node)
    {
        m_svg.openGroup(cssClass);
        m_svg.attribute("data-node", m_model[node].position);
        m_svg.attribute("data-op", plainText(m_model[node].opType));
    }

    /// A name that is captured stands for its placeholder once, however many tags it has.
    bool openPlaceholder(const ClusterLayout& layout, const Item& item)
    {
        const Placeholder* placeholder = item.kind == Kind::Port ? nullptr : placeholderOf(m_report, layout, item);
        if (!placeholder || (item.captured && !m_placeholders.insert(placeholder).second))
            return false;
        m_svg.openGroup("placeholder");
        m_svg.attribute("data-name", plainText(placeholder->name));
        m_svg.attribute("data-role", QString::fromLatin1(roleName(placeholder->role)));
        return true;
    }

    void writeItem(const Cluster& cluster, ItemIndex index)
    {
        const ClusterLayout& layout = *cluster.layout;
        const Item& item = layout.items[index];
        if ((item.kind == Kind::Frame && std::holds_alternative<GroupId>(item.element)) || isCroppedAway(item.rect)
            || (m_links && item.isButton()) || (item.isType() && m_renderer.typeLabel(cluster, item).isEmpty()))
            return;
        const auto* node = std::get_if<NodeId>(&item.element);
        const bool isFolded = item.kind == Kind::Folded || item.kind == Kind::More;
        const NodeId shown = nodeShownBy(m_model, layout, item);
        const Read* tagged = item.kind == Kind::Tag || item.kind == Kind::InRow ? capturedRead(item.element) : nullptr;

        const bool isPlaceholder = openPlaceholder(layout, item);
        const bool nested = isPlaceholder && (tagged || shown);
        if (nested)
            m_svg.enterGroup();
        if (tagged)
            openCapture(*tagged);
        else if (shown)
            openNode(isFolded ? "folded" : "node", shown);
        else if (!isPlaceholder)
            m_svg.openGroup(classOf(item));
        write(m_renderer.attributesOf(cluster, index));
        if (m_links)
            m_links->describeItem(index);
        m_svg.enterGroup(tooltipOf(m_report, layout, item, calls()));
        m_renderer.drawItem(m_svg, cluster, index);
        for (ItemIndex part = index + 1; node && part < layout.items.size() && layout.items[part].isTitle(); ++part)
            writeTitle(cluster, part);
        m_svg.closeGroup();
        if (nested)
            m_svg.closeGroup();
    }

    /// In a web page, the names in a condition are links.
    void writeTitle(const Cluster& cluster, ItemIndex index)
    {
        if (m_links) {
            m_svg.openGroup("title");
            m_links->describeItem(index);
            m_svg.enterGroup();
        }
        m_renderer.drawItem(m_svg, cluster, index);
        if (m_links)
            m_svg.closeGroup();
    }

    static std::string_view classOf(const Item& item)
    {
        switch (item.kind) {
        case Kind::Folded:
        case Kind::More:
            return "folded";
        case Kind::Arithmetic:
            return "arithmetic";
        case Kind::Unresolved:
            return "unresolved";
        case Kind::Port:
            return "port";
        case Kind::Bundle:
        case Kind::Rest:
        case Kind::List:
        case Kind::Grid:
            return "bundle";
        case Kind::Constant:
            return "constant";
        default:
            return "label";
        }
    }

    void writeBlock(const ExportPage::Block& block)
    {
        using Annotated = Annotation::Kind;
        const Annotation& annotation = block.annotation;
        constexpr std::array classes{"trace", "finding", "note", "remark", "assumptions", "origin", "run", "culprit"};
        m_svg.openGroup(classes.at(static_cast<std::size_t>(annotation.kind)));
        if (annotation.kind == Annotated::Finding) {
            m_svg.attribute("data-code", QString::fromStdString(m_report.findings[annotation.index].code));
            m_svg.attribute("data-severity", QString::fromLatin1(severityName(*annotation.severity)));
        }
        if (!block.lines.isEmpty())
            m_svg.attribute("data-bounds", block.rect);
        m_svg.enterGroup((annotation.heading.isEmpty() ? QString() : annotation.heading + ": ")
            + QString(annotation.text).replace(u'\n', u' '));
        m_page.drawBlock(m_svg, block);
        if (annotation.kind == Annotated::Trace)
            writeDrawnLines(Highlight(m_diagram, std::span(m_renderer.scene().traces).subspan(annotation.index, 1)));
        m_svg.closeGroup();
    }

    void writeDrawnLines(const Highlight& highlight)
    {
        enterClip();
        for (const Cluster& cluster : m_diagram.clusters) {
            if (const Highlight::Parts* highlighted = highlight.on(*cluster.layout)) {
                m_svg.setOrigin(m_page.diagramCorner() + cluster.corner);
                for (const Wire& line : highlighted->drawnLines)
                    m_renderer.drawWire(m_svg, cluster, line, true);
            }
        }
        leaveClip();
    }

    const ExportPage& m_page;
    const SceneRenderer& m_renderer;
    const Diagram& m_diagram;
    const Report& m_report;
    const Model& m_model;
    SvgSurface& m_svg;
    bool m_linked;
    std::optional<SvgLinks> m_links; ///< Of the cluster that is being written, in a web page.
    Table<ClusterId, QString> m_ids;
    Table<ClusterId, std::vector<ClusterId>> m_groupsIn{m_diagram.clusters.size()};
    ClusterId m_cluster;
    std::unordered_set<const Placeholder*> m_placeholders;
};

} // namespace

void writeSvg(const ExportSheet& sheet, QIODevice& device, const Progress& progress, SvgStyles* pageStyles)
{
    SvgSurface svg(device, sheet.size(), sheet.title(), pageStyles);
    sheet.drawGround(svg);
    for (const ExportSheet::Line& line : sheet.lines()) {
        svg.openGroup(line.kind ? "change" : "remark");
        if (line.kind)
            svg.attribute("data-kind", QString::fromLatin1(changeKindName(*line.kind)));
        svg.enterGroup(line.text);
        sheet.drawLine(svg, line);
        svg.closeGroup();
    }
    for (const ExportPage& page : sheet.pages()) {
        const ChangeMap* changes = page.renderer().scene().changes.get();
        if (changes) {
            svg.openGroup(changes->side() == Before ? "before" : "after");
            svg.enterGroup();
        }
        SvgWriter(page, svg, pageStyles != nullptr).write(progress);
        if (changes)
            svg.closeGroup();
    }
    svg.finish();
}

} // namespace scopelens
