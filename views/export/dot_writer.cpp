#include "views/export/writers.h"

#include "model/analysis/tracing/conditions.h"
#include "model/ir/labels.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/diagram/paint/item_text.h"
#include "views/export/export_page.h"

#include <QTextStream>

#include <set>

namespace scopelens {
namespace {

using Kind = Item::Kind;

/// A quoted string in which Graphviz finds no escapes and no entities.
QString quoted(QString plain)
{
    plain.replace(u'\\', "\\\\").replace(u'"', "\\\"").replace(u'&', "&amp;").replace(u'\n', "\\n");
    // Graphviz refuses a string of more than 16,384 bytes, but joins shorter ones.
    constexpr qsizetype longestPart = 4000;
    for (qsizetype cut = longestPart; cut < plain.size(); cut += longestPart) {
        while (cut < plain.size() && (plain[cut - 1] == u'\\' || plain[cut].isLowSurrogate()))
            ++cut;
        plain.insert(cut, "\"+\"");
    }
    return u'"' + plain + u'"';
}

QString quoted(const QColor& colour)
{
    return u'"' + colour.name() + u'"';
}

/// Each drawn read becomes one edge, straight from its definition: DOT's clusters have no ports.
class DotWriter {
public:
    DotWriter(const ExportPage& page, QIODevice& device)
        : m_page(page), m_diagram(page.renderer().diagram()), m_theme(page.renderer().theme()),
          m_report(*page.renderer().scene().report), m_out(&device)
    {}

    void write(const Progress& progress)
    {
        QStringList caption{m_page.title()};
        for (const ExportPage::Block& block : m_page.blocks()) {
            if (!block.annotation.badge.isEmpty() && !block.lines.isEmpty())
                caption += u'(' + block.annotation.badge + u')';
            caption += block.lines;
        }
        m_out << "digraph model {\ngraph [rankdir=" << (m_diagram.axes.swapped ? "LR" : "TB")
              << ", bgcolor=" << quoted(m_theme.background())
              << ", fontname=\"sans-serif\", fontcolor=" << quoted(m_theme.text())
              << ", labeljust=l, labelloc=t, label=" << quoted(caption.join(u'\n').trimmed()) << "]\n"
              << "node [shape=box, style=\"filled,rounded\", fontname=\"sans-serif\", fontsize=11, height=0.3]\n"
              << "edge [color=" << quoted(m_theme.edge()) << "]\n";
        int depth = 0;
        for (const ClusterId id : m_diagram.clusters.ids()) {
            progress.checkpoint();
            for (; depth > m_diagram.clusters[id].depth; --depth)
                m_out << "}\n";
            writeCluster(id);
            ++depth;
        }
        for (; depth > 0; --depth)
            m_out << "}\n";
        for (const ClusterId id : m_diagram.clusters.ids())
            writeEdges(id);
        writeMarks();
        m_out << "}\n";
    }

private:
    static QString nameOf(ClusterId cluster, ItemIndex item)
    {
        return QStringLiteral("n%1_%2").arg(cluster.index()).arg(item);
    }

    static bool isBox(const Item& item)
    {
        return item.kind == Kind::Node || item.kind == Kind::FrameTitle || item.kind == Kind::Input
            || item.kind == Kind::Output || item.kind == Kind::Constant || item.kind == Kind::Unresolved
            || item.kind == Kind::List;
    }

    /// The item itself, or the list that stands for it.
    static ItemIndex boxAt(const ClusterLayout& layout, ItemIndex index)
    {
        ItemIndex list = index;
        while (list > 0 && layout.items[list].hidden)
            --list;
        return layout.items[list].kind == Kind::List ? list : index;
    }

    Swatch swatchOf(const ClusterLayout& layout, const Item& item, Tone tone) const
    {
        tone.dimmed = false;
        if (const Placeholder* placeholder = placeholderOf(m_report, layout, item))
            return m_theme.role(placeholder->role);
        if (std::holds_alternative<NodeId>(item.element))
            return m_page.renderer().swatchOfNode(item, tone);
        return item.kind == Kind::Unresolved ? m_theme.severity(Severity::Error) : m_theme.constant();
    }

    void write(const Attributes& attributes)
    {
        for (const auto& [name, value] : attributes)
            m_out << ", " << quoted(QString::fromStdString(name)) << '=' << quoted(value);
    }

    void writeBox(const QString& name, const QString& label, const QString& tooltip, Swatch swatch, const Tone& tone,
        const Attributes& attributes = {})
    {
        swatch = tone.dimmed ? m_theme.dimmed(swatch) : swatch;
        m_out << name << " [label=" << quoted(label) << ", tooltip=" << quoted(tooltip)
              << ", fillcolor=" << quoted(swatch.fill)
              << ", color=" << quoted(tone.highlighted ? tone.accentOr(m_theme.selection()) : swatch.line)
              << ", fontcolor=" << quoted(swatch.text) << (tone.highlighted ? ", penwidth=2.6" : "");
        write(attributes);
        m_out << "]\n";
    }

    /// After the boxes, since naming a node in DOT makes it.
    void writeMarks()
    {
        for (const ExportPage::Block& block : m_page.blocks()) {
            for (const auto& [mark, text] : block.annotation.marks) {
                if (const auto box = boxOf(mark.address))
                    m_out << *box << " [xlabel=" << quoted(u'(' + text + u')') << "]\n";
            }
        }
    }

    void writeCluster(ClusterId id)
    {
        const Cluster& cluster = m_diagram.clusters[id];
        const ClusterLayout& layout = *cluster.layout;
        const SceneRenderer& renderer = m_page.renderer();
        const Tone tone = renderer.toneOf(cluster);
        const Swatch swatch = tone.swatch.value_or(m_theme.cluster(cluster.shade));
        const QString said = renderer.summaryOf(cluster, HUGE_VAL);
        m_out << "subgraph cluster_" << id.index()
              << " {\ngraph [id=" << quoted(plainText(clusterPath(*m_diagram.resolved, cluster.key)))
              << ", label=" << quoted(tooltipOf(m_report, layout) + (said.isEmpty() ? said : u'\n' + said))
              << ", style=\"filled,rounded\", fillcolor=" << quoted(swatch.fill) << ", color=" << quoted(swatch.line);
        write(renderer.attributesOf(cluster));
        m_out << "]\n";
        if (!layout.open)
            writeBox(nameOf(id, 0), layout.summary, layout.title,
                layout.kind == ClusterKind::Group && !tone.swatch ? m_theme.group() : swatch, tone);
        for (ItemIndex index = 0; index < layout.items.size(); ++index) {
            const Item& item = layout.items[index];
            if (!isBox(item) || boxAt(layout, index) != index)
                continue;
            QStringList lines{item.text, item.detail};
            for (ItemIndex row = index + 1; row < layout.items.size() && layout.items[row].isRow(); ++row) {
                if (layout.items[row].kind != Kind::Tag)
                    lines.append((layout.items[row].text + u' ' + layout.items[row].detail).trimmed());
            }
            if (const auto* owner = std::get_if<NodeId>(&item.element);
                owner && hasCondition(*m_report.resolved, *owner))
                lines << conditionOf(*m_report.resolved, *owner, {.briefNames = true}).text()
                      << briefNodeLabel(m_report.model(), *owner);
            lines.removeAll(QString());
            const Tone own = renderer.toneOf(cluster, index);
            writeBox(nameOf(id, index), lines.join(u'\n'), tooltipOf(m_report, layout, item, cluster.key.calls),
                swatchOf(layout, item, own), own, renderer.attributesOf(cluster, index));
        }
    }

    std::optional<QString> boxOf(const Address& address) const
    {
        const auto location = m_diagram.locate(address);
        if (!location)
            return std::nullopt;
        const ClusterLayout& layout = *m_diagram.clusters[location->cluster].layout;
        if (layout.kind == ClusterKind::Group && !layout.open)
            return nameOf(location->cluster, 0);
        if (!location->item || !isBox(layout.items[*location->item]))
            return std::nullopt;
        return nameOf(location->cluster, boxAt(layout, *location->item));
    }

    /// One edge from each box that feeds a closed group.
    void writeGroupEdges(ClusterId id)
    {
        const Cluster& cluster = m_diagram.clusters[id];
        for (const Port& port : cluster.layout->entries) {
            std::set<QString> sources;
            for (const ValueId value : port.values) {
                if (const auto source = boxOf({value, cluster.key.calls}); source && sources.insert(*source).second)
                    writeEdge(*source, nameOf(id, 0), port.captured);
            }
        }
    }

    void writeEdge(const QString& from, const QString& to, bool captured)
    {
        m_out << from << " -> " << to;
        if (captured)
            m_out << " [class=capture, penwidth=1.6, color=" << quoted(m_theme.capture()) << ']';
        m_out << '\n';
    }

    void writeEdge(const Cluster& cluster, ReadId id, const QString& reader)
    {
        const Read& read = m_report.names()[id];
        const auto definition = boxOf({read.value ? Element(read.value) : Element(id), cluster.key.calls});
        if (definition && (read.value || definition != reader))
            writeEdge(*definition, reader, read.captured());
    }

    void writeEdges(ClusterId id)
    {
        const Cluster& cluster = m_diagram.clusters[id];
        if (cluster.layout->kind == ClusterKind::Group && !cluster.layout->open)
            writeGroupEdges(id);
        for (ItemIndex index = 0; index < cluster.layout->items.size(); ++index) {
            const Item& item = cluster.layout->items[index];
            if (const auto* node = std::get_if<NodeId>(&item.element); node && isBox(item)) {
                for (const ReadId read : m_report.names().inputs(*node)) {
                    if (!m_report.names()[read].omitted)
                        writeEdge(cluster, read, nameOf(id, index));
                }
            } else if (const auto* read = std::get_if<ReadId>(&item.element); read && item.kind == Kind::Output) {
                const QString output = nameOf(id, boxAt(*cluster.layout, index));
                writeEdge(cluster, *read, output);
                const NodeId owner = m_report.model()[cluster.key.scope].owner;
                if (const auto box = owner ? boxOf({owner, cluster.key.calls}) : std::nullopt)
                    m_out << output << " -> " << *box << " [style=dotted]\n";
            }
        }
    }

    const ExportPage& m_page;
    const Diagram& m_diagram;
    const Theme& m_theme;
    const Report& m_report;
    QTextStream m_out;
};

} // namespace

void writeDot(const ExportPage& page, QIODevice& device, const Progress& progress)
{
    DotWriter(page, device).write(progress);
}

} // namespace scopelens
