#include "views/export/web/web_parts.h"

#include "views/diagram/diagram.h"
#include "views/diagram/overview.h"
#include "views/diagram/scene.h"
#include "views/export/export_sheet.h"
#include "views/export/writers.h"

#include "views/diagram/diagram_builder.h"
#include <QBuffer>

namespace scopelens {
namespace {

/// With its facts, the page can then still be sent by mail.
constexpr qsizetype mostPictureBytes = qsizetype{16} << 20U;
constexpr qsizetype mostPictures = 1000;

class PictureBook {
public:
    PictureBook(const Scene& scene, const ExportOptions& options)
        : m_scene(scene), m_resolved(*scene.diagram->resolved), m_drawing(scene.diagram->options), m_options(options)
    {}

    WebPictures run()
    {
        if (m_drawing.groups)
            m_result.counterparts = counterpartsInAlikeLayers(m_resolved);
        draw(m_scene, m_options);
        // The author's traces would lie under those of the reader, who goes on in the same picture without them.
        if (!m_scene.diagram->partial && !m_options.crop) {
            if (!m_scene.traces.empty())
                drawPlain(m_scene.diagram);
            noteOpenClusters(*m_scene.diagram);
        }
        // Breadth first, so that what is left out is the deepest.
        std::deque<ClusterKey> waiting;
        for (const ClusterKey& top : topClusters(m_resolved, {}))
            waiting.push_back(top);
        for (; !waiting.empty(); waiting.pop_front()) {
            cover(waiting.front());
            for (const ClusterKey& child : childrenOf(m_resolved, waiting.front(), m_drawing.groups)) {
                if (child.calls.empty() && !m_result.counterparts.contains(child.element()))
                    waiting.push_back(child);
            }
        }
        return std::move(m_result);
    }

private:
    void cover(const ClusterKey& cluster)
    {
        // A reader who steps into a stack comes to its first layer.
        const bool isStack = cluster.group && m_resolved.groups[cluster.group].kind == GroupKind::Stack;
        if (isStack || m_result.openIn.contains(cluster.element()))
            return;
        if (m_bytes > mostPictureBytes || m_result.svgs.size() >= mostPictures) {
            ++m_result.leftOut;
            return;
        }
        const Progress progress{m_options.progress.stop};
        const auto root = cluster == ClusterKey{Model::main} ? std::nullopt : std::optional(cluster);
        const auto diagram = m_builder.build(overview(m_builder, m_drawing, root, progress), m_drawing, progress);
        drawPlain(diagram);
        noteOpenClusters(*diagram);
    }

    void noteOpenClusters(const Diagram& diagram)
    {
        for (const Cluster& cluster : diagram.clusters) {
            if (cluster.layout->open && cluster.key.calls.empty())
                m_result.openIn.emplace(cluster.key.element(), static_cast<int>(m_result.svgs.size() - 1));
        }
    }

    void drawPlain(const std::shared_ptr<const Diagram>& diagram)
    {
        Scene scene = m_scene;
        scene.diagram = diagram;
        scene.traces.clear();
        std::erase_if(scene.notes, [&](const auto& note) { return !diagram->locate({note.element}); });
        draw(
            scene, {.legend = m_options.legend, .findings = m_options.findings, .progress = {m_options.progress.stop}});
    }

    void draw(Scene scene, const ExportOptions& options)
    {
        const auto svgIn = [&](bool dark) {
            scene.dark = dark;
            QBuffer buffer;
            buffer.open(QIODevice::WriteOnly);
            writeSvg(ExportSheet(scene, options), buffer, options.progress, &m_result.styles);
            return buffer.data();
        };
        m_result.styles.learnDark([&] { svgIn(true); });
        m_result.svgs += svgIn(false);
        m_bytes += m_result.svgs.back().size();
    }

    const Scene& m_scene;
    const ResolvedModel& m_resolved;
    const DrawingOptions& m_drawing;
    const ExportOptions& m_options;
    DiagramBuilder m_builder{m_scene.diagram->resolved};
    WebPictures m_result;
    qsizetype m_bytes = 0;
};

} // namespace

WebPictures drawWebPictures(const Scene& scene, const ExportOptions& options)
{
    return PictureBook(scene, options).run();
}

} // namespace scopelens
