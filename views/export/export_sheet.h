#pragma once

#include "model/diff/change.h"
#include "views/export/export_page.h"

#include <deque>

namespace scopelens {

/// What goes into one file: a page alone, or the pages of a comparison side by side under its summary.
class ExportSheet {
public:
    struct Line {
        QString text;
        std::optional<ChangeKind> kind;
        bool isHeading = false;
        QStringList wrapped;
        double top = 0;
    };

    ExportSheet(const Scene& scene, const ExportOptions& options);
    /// Both need their changes.
    ExportSheet(const Both<Scene>& scenes, const ExportOptions& options);

    const std::deque<ExportPage>& pages() const { return m_pages; }
    const std::vector<Line>& lines() const { return m_lines; }
    QSizeF size() const { return m_size; }
    const QString& title() const { return m_title; }
    const Theme& theme() const { return m_pages.front().renderer().theme(); }

    // These set the surface's origin themselves.
    void drawGround(Surface& surface) const;
    void drawLine(Surface& surface, const Line& line) const;

private:
    std::deque<ExportPage> m_pages;
    std::vector<Line> m_lines;
    QString m_title;
    QSizeF m_size;
    double m_scale = 1;
    std::optional<QLineF> m_divider;
};

} // namespace scopelens
