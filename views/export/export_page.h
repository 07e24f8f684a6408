#pragma once

#include "views/diagram/paint/legend.h"
#include "views/diagram/paint/scene_renderer.h"
#include "views/export/export.h"

namespace scopelens {

/// An exported picture: a diagram, with its annotations set around it so that they cover nothing.
class ExportPage {
public:
    /// A trace, finding or note in words, and the marks that tie it to the diagram.
    struct Annotation {
        enum class Kind : std::uint8_t { Trace, Finding, Note, Remark };

        Kind kind = Kind::Trace;
        std::size_t index = 0; ///< Among the scene's traces or notes, or the report's findings.
        Mark badge;
        QString badgeText;
        QStringList lines;
        std::vector<std::pair<Mark, QString>> marks;
    };

    ExportPage(const Scene& scene, const ExportOptions& options);

    const SceneRenderer& renderer() const { return m_renderer; }
    QSizeF size() const { return m_size; }
    QPointF diagramCorner() const { return m_diagramCorner; }
    const QString& title() const { return m_title; }
    bool hasLegend() const { return m_legend.has_value(); }
    const std::vector<Annotation>& annotations() const { return m_annotations; }

    // These set the surface's origin themselves.
    void drawGround(Surface& surface) const;
    void drawLegend(Surface& surface) const;
    void drawAnnotation(Surface& surface, const Annotation& annotation) const;

private:
    void addFindings();
    void addNotes();
    Annotation& add(Annotation::Kind kind, std::size_t index, const QString& text);

    SceneRenderer m_renderer;
    double m_textWidth;
    QString m_title;
    QStringList m_titleLines;
    std::optional<Legend> m_legend;
    QPointF m_legendCorner;
    QPointF m_diagramCorner;
    QSizeF m_size;
    std::vector<Annotation> m_annotations;
};

} // namespace scopelens
