#pragma once

#include "views/diagram/paint/marks.h"
#include "views/diagram/paint/scene_renderer.h"

namespace scopelens {

/// A trace, finding or note in words, and the marks that tie it to the diagram.
struct Annotation {
    enum class Kind : std::uint8_t { Trace, Finding, Note, Remark, Assumptions, Origin, Run, Culprit };

    Kind kind = Kind::Trace;
    std::size_t index = 0; ///< Among the scene's traces or notes, or the report's findings.
    QString heading;
    QString text;
    bool askedFor = true; ///< Otherwise a small page may leave its words to a tooltip.
    std::optional<Severity> severity;
    QString badge;
    std::vector<std::pair<Mark, QString>> marks; ///< Those that it leads.
    std::optional<QPointF> anchor;               ///< The mark at its own place.
};

struct Annotations {
    std::vector<Annotation> all;
    QStringList omissions; ///< What was asked for and is not drawn, in sentences.
};

/// What there is to say about a region of the scene's diagram.
Annotations annotationsOf(const SceneRenderer& renderer, const QRectF& region, bool withFindings);

/// Such as "Made by pytorch 2.9.1 · opset 17 · IR version 8".
QString originOf(const Model& model);

/// Keeps the line breaks, and shows the rest as plainText() does.
QString plainParagraphs(const QString& text);

} // namespace scopelens
