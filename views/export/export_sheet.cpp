#include "views/export/export_sheet.h"

#include "model/diff/summary.h"
#include "model/run/run_text.h"
#include "model/support/plain_text.h"
#include "views/diagram/changes/change_map.h"
#include "views/export/magnified_surface.h"

#include <QFileInfo>

namespace scopelens {
namespace {

constexpr double sheetMargin = 12;
constexpr double summaryLineHeight = 17;
constexpr double summaryHeadingHeight = 26;
constexpr double kindColumn = 112;
/// The summary grows with a sheet that is wider than this.
constexpr double plainSheetWidth = 1400;
constexpr std::size_t mostSummaryLines = 14;
constexpr qsizetype tallyWidth = 70;

std::vector<ExportSheet::Line> summaryOf(const Comparison& comparison)
{
    std::vector<ExportSheet::Line> lines{{.text = verdictOf(comparison), .isHeading = true}};
    lines.push_back({totalsOf(*comparison.pairing).join("  ·  ")});
    const std::vector<ChangeLine> changes =
        comparison.littleInCommon ? std::vector<ChangeLine>() : gatherChanges(comparison, tallyWidth);
    std::size_t leftOut = 0;
    for (std::size_t index = 0; index < changes.size(); ++index) {
        if (index < mostSummaryLines)
            lines.push_back({changes[index].withTally().quoted(), changes[index].kind});
        else
            leftOut += changes[index].changes.size();
    }
    if (leftOut > 0)
        lines.push_back({"… and " + counted(leftOut, "more change") + u'.'});
    lines.push_back({caveatText(comparison).quoted()});
    std::erase_if(lines, [](const ExportSheet::Line& line) { return line.text.isEmpty(); });
    return lines;
}

} // namespace

ExportSheet::ExportSheet(const Scene& scene, const ExportOptions& options)
{
    m_size = m_pages.emplace_back(scene, options).size();
    m_title = m_pages.front().title();
}

ExportSheet::ExportSheet(const Both<Scene>& scenes, const ExportOptions& options)
    : m_lines(summaryOf(scenes[After].changes->comparison())), m_title(m_lines.front().text)
{
    if (const Run* run = scenes[After].moment.run.get())
        m_lines = {
            {.text = "Both models were run", .isHeading = true}, {plainParagraphs(outcomeText(*run).brief().quoted())}};
    for (const Side side : bothSides) {
        const QString name = QFileInfo(plainText(scenes[side].report->model().path)).fileName();
        m_pages.emplace_back(scenes[side],
            ExportOptions{.title = (side == Before ? "Before: " : "After: ") + name,
                .legend = options.legend,
                .findings = false,
                .progress = options.progress});
    }
    const double width = m_pages[Before].size().width() + m_pages[After].size().width();
    m_scale = std::max(1.0, std::floor(4 * width / plainSheetWidth) / 4);
    double y = sheetMargin;
    for (Line& line : m_lines) {
        const double room = (width - 2 * sheetMargin) / m_scale - (line.kind ? kindColumn : 0);
        line.wrapped = m_pages.front().renderer().metrics().wrapped(
            line.text, line.isHeading ? Face::Heading : Face::Operator, room);
        line.top = y;
        y += (line.isHeading ? summaryHeadingHeight : summaryLineHeight) * static_cast<double>(line.wrapped.size())
            * m_scale;
    }
    y = std::ceil(y + sheetMargin);
    m_pages[Before].moveBy({0, y});
    m_pages[After].moveBy({m_pages[Before].size().width(), y});
    m_size = {width, y + std::max(m_pages[Before].size().height(), m_pages[After].size().height())};
    m_divider = QLineF(m_pages[Before].size().width(), y, m_pages[Before].size().width(), m_size.height());
}

void ExportSheet::drawGround(Surface& surface) const
{
    surface.setOrigin({});
    surface.box({QPointF(), m_size}, 0, {theme().background()});
    if (m_divider) {
        surface.line(*m_divider, {.line = theme().cluster(0).line});
        surface.line({0, m_divider->y1(), m_size.width(), m_divider->y1()}, {.line = theme().cluster(0).line});
    }
    for (const ExportPage& page : m_pages)
        page.drawTitle(surface);
}

void ExportSheet::drawLine(Surface& surface, const Line& line) const
{
    MagnifiedSurface large(surface, {sheetMargin, line.top}, m_scale);
    const double height = line.isHeading ? summaryHeadingHeight : summaryLineHeight;
    QPointF anchor(0, height / 2);
    if (line.kind) {
        const bool broken = line.kind == ChangeKind::ReadBroken;
        large.text(anchor, changeKindName(*line.kind), Face::Operator,
            broken ? theme().severity(Severity::Error).line : theme().mutedText(), Align::Start);
        anchor.setX(kindColumn);
    }
    for (const QString& text : line.wrapped) {
        large.text(anchor, text, line.isHeading ? Face::Heading : Face::Operator,
            line.kind || line.isHeading ? theme().text() : theme().mutedText(), Align::Start);
        anchor.ry() += height;
    }
}

} // namespace scopelens
