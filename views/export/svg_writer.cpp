#include "views/export/writers.h"

#include "model/ir/labels.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/diagram/paint/item_text.h"
#include "views/export/page.h"
#include "views/export/svg_surface.h"

#include <unordered_set>

namespace scopelens {
namespace {

using Kind = Item::Kind;

class SvgWriter {
public:
    SvgWriter(const Page& page, QIODevice& device)
        : m_page(page), m_artist(page.artist()), m_diagram(m_artist.diagram()), m_report(*m_artist.scene().report),
          m_model(m_report.model()), m_svg(device, page.size(), page.title())
    {}

    void write(const Progress& progress)
    {
        m_page.drawGround(m_svg);
        for (const Cluster& cluster : m_diagram.clusters)
            m_ids.add(plainText(clusterPath(*m_diagram.structure, cluster.key)));
        for (const ClusterId cluster : m_diagram.clusters.ids()) {
            progress.report(static_cast<double>(cluster.index()) / static_cast<double>(m_diagram.clusters.size()));
            writeCluster(cluster);
        }
        if (m_page.hasLegend()) {
            m_svg.openGroup("legend");
            m_svg.enterGroup();
            m_page.drawLegend(m_svg);
            m_svg.closeGroup();
        }
        for (const Page::Annotation& annotation : m_page.annotations())
            writeAnnotation(annotation);
        m_svg.finish();
    }

private:
    void writeCluster(ClusterId id)
    {
        const Cluster& cluster = m_diagram.clusters[id];
        const Sheet& sheet = *cluster.sheet;
        m_cluster = id;
        m_placeholders.clear();
        m_svg.setOrigin(m_page.diagramCorner() + cluster.corner);
        m_svg.openGroup(sheet.open ? "scope" : "closed-scope");
        m_svg.attribute("data-scope", m_ids[id]);
        if (cluster.parent)
            m_svg.attribute("data-parent", m_ids[cluster.parent]);
        m_svg.attribute("data-bounds", cluster.rect().translated(m_page.diagramCorner()));
        m_svg.enterGroup(tooltipOf(m_report, sheet));
        m_artist.drawCluster(m_svg, cluster);

        for (ItemIndex item = 0; item < sheet.items.size(); ++item) {
            if (isBackdrop(sheet.items[item]))
                writeItem(sheet, item);
        }
        const Lighting::LitParts* lit = m_artist.lighting().on(sheet);
        for (const bool litNow : {false, true}) {
            for (std::size_t wire = 0; wire < sheet.wires.size(); ++wire) {
                if ((lit && lit->wires[wire]) == litNow)
                    writeWire(sheet.wires[wire], litNow);
            }
        }
        for (ItemIndex item = 0; item < sheet.items.size(); ++item) {
            const bool shows = !sheet.items[item].tucked || (lit && lit->items[item]);
            if (shows && !isBackdrop(sheet.items[item]) && sheet.items[item].kind != Kind::FrameTitle)
                writeItem(sheet, item);
        }
        m_svg.closeGroup();
    }

    const Read* capturedRead(const Subject& subject) const
    {
        const auto* read = std::get_if<ReadId>(&subject);
        return read && m_report.names()[*read].captured() ? &m_report.names()[*read] : nullptr;
    }

    void openCapture(const Read& read)
    {
        const ClusterKey& key = m_diagram.clusters[m_cluster].key;
        const ClusterKey home{m_model[read.value].scope, key.calls};
        const auto drawn = m_diagram.clusterByKey.find(home);
        m_svg.openGroup("capture");
        m_svg.attribute("data-name", plainText(m_model[read.value].name));
        m_svg.attribute("data-from",
            drawn != m_diagram.clusterByKey.end() ? m_ids[drawn->second]
                                                  : plainText(clusterPath(*m_diagram.structure, home)));
        m_svg.attribute("data-scope", m_ids[m_cluster]);
        if (read.node)
            m_svg.attribute("data-node", m_model[read.node].position);
        m_svg.attribute("data-slot", read.slot);
    }

    void writeWire(const Wire& wire, bool lit)
    {
        const bool isCapture = wire.kind == Wire::Kind::Capture;
        if (const Read* read = isCapture ? capturedRead(wire.target) : nullptr)
            openCapture(*read);
        else if (isCapture || wire.bundle)
            m_svg.openGroup(isCapture ? "leg" : "bundle");
        const bool grouped = isCapture || wire.bundle;
        if (grouped)
            m_svg.enterGroup(tooltipOf(m_report, wire));
        if (m_artist.showsWire(wire, lit))
            m_artist.drawWire(m_svg, wire, lit);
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
    bool openPlaceholder(const Sheet& sheet, const Item& item)
    {
        const Placeholder* placeholder = item.kind == Kind::Port ? nullptr : placeholderOf(m_report, sheet, item);
        if (!placeholder || (item.captured && !m_placeholders.insert(placeholder).second))
            return false;
        m_svg.openGroup("placeholder");
        m_svg.attribute("data-name", plainText(placeholder->name));
        m_svg.attribute("data-role", QString::fromLatin1(roleName(placeholder->role)));
        return true;
    }

    void writeItem(const Sheet& sheet, ItemIndex index)
    {
        const Item& item = sheet.items[index];
        const auto* node = std::get_if<NodeId>(&item.subject);
        const bool isFolded = item.kind == Kind::Folded || item.kind == Kind::More;
        const NodeId constant = item.kind == Kind::Constant || isFolded ? m_model[item.value].node : NodeId();
        const Read* tagged = item.kind == Kind::Tag ? capturedRead(item.subject) : nullptr;

        const bool isPlaceholder = openPlaceholder(sheet, item);
        const bool nested = isPlaceholder && (tagged || constant);
        if (nested)
            m_svg.enterGroup();
        if (tagged)
            openCapture(*tagged);
        else if (constant)
            openNode(isFolded ? "folded" : "node", constant);
        else if (node && (item.kind == Kind::Node || item.kind == Kind::Frame))
            openNode("node", *node);
        else if (!isPlaceholder)
            m_svg.openGroup(classOf(item));
        m_svg.enterGroup(tooltipOf(m_report, sheet, item));
        m_artist.drawItem(m_svg, sheet, index);
        if (node && item.kind == Kind::Frame)
            m_artist.drawItem(m_svg, sheet, index + 1);
        m_svg.closeGroup();
        if (nested)
            m_svg.closeGroup();
    }

    static std::string_view classOf(const Item& item)
    {
        switch (item.kind) {
        case Kind::Folded:
        case Kind::More:
            return "folded";
        case Kind::Unresolved:
            return "unresolved";
        case Kind::Port:
            return "port";
        case Kind::Bundle:
        case Kind::Rest:
        case Kind::Shelf:
            return "bundle";
        case Kind::Constant:
            return "constant";
        default:
            return "label";
        }
    }

    void writeAnnotation(const Page::Annotation& annotation)
    {
        using Annotated = Page::Annotation::Kind;
        constexpr std::array classes{"trace", "finding", "note", "remark"};
        m_svg.openGroup(classes.at(static_cast<std::size_t>(annotation.kind)));
        if (annotation.kind == Annotated::Finding) {
            m_svg.attribute("data-code", QString::fromStdString(m_report.findings[annotation.index].code));
            m_svg.attribute("data-severity", QString::fromLatin1(severityName(*annotation.badge.severity)));
        }
        m_svg.enterGroup(annotation.lines.join(u' '));
        m_page.drawAnnotation(m_svg, annotation);
        if (annotation.kind == Annotated::Trace)
            writeDrawnLines(Lighting(m_diagram, m_artist.scene().traces[annotation.index].spotlight));
        m_svg.closeGroup();
    }

    void writeDrawnLines(const Lighting& lighting)
    {
        for (const Cluster& cluster : m_diagram.clusters) {
            if (const Lighting::LitParts* lit = lighting.on(*cluster.sheet)) {
                m_svg.setOrigin(m_page.diagramCorner() + cluster.corner);
                for (const Wire& line : lit->drawnLines)
                    m_artist.drawWire(m_svg, line, true);
            }
        }
    }

    const Page& m_page;
    const Artist& m_artist;
    const Diagram& m_diagram;
    const Report& m_report;
    const Model& m_model;
    SvgSurface m_svg;
    Table<ClusterId, QString> m_ids;
    ClusterId m_cluster;
    std::unordered_set<const Placeholder*> m_placeholders;
};

} // namespace

void writeSvg(const Page& page, QIODevice& device, const Progress& progress)
{
    SvgWriter(page, device).write(progress);
}

} // namespace scopelens
