#include "views/export/export_page.h"

#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/export/magnified_surface.h"

namespace scopelens {
namespace {

using AnnotationKind = Annotation::Kind;

constexpr double margin = 12;
constexpr double gap = 12;
constexpr double lineHeight = 16;
constexpr double titleLineHeight = 24;
constexpr double indent = 26;
constexpr double calloutPadding = 6;
constexpr std::array calloutWidths{210.0, 340.0};
constexpr double narrowestText = 560;
/// Text grows with a diagram that is larger than this, so that it can be read when the page is seen whole.
constexpr QSizeF plainPage(1000, 1200);
/// Under a diagram taller than this, nobody would find the words.
constexpr double tallestAboveText = 1600;
constexpr std::size_t mostFindingCallouts = 12;
constexpr std::size_t mostCallouts = 60;
constexpr QSizeF overviewPage(1600, 1200);
constexpr QSizeF tracedPage(1800, 1400);

bool isAside(AnnotationKind kind)
{
    return kind == AnnotationKind::Remark || kind == AnnotationKind::Origin || kind == AnnotationKind::Run;
}

/// Along a ribbon, text grows only until a callout is as wide as the ribbon.
double textScaleFor(QSizeF diagram)
{
    const double byHeight = std::min(diagram.height() / plainPage.height(), diagram.width() / calloutWidths.back());
    return std::floor(std::max({1.0, diagram.width() / plainPage.width(), byHeight}) * 4) / 4;
}

/// A grouped picture that fits one screen is meant to, also with its annotations.
std::optional<QSizeF> largestPageFor(const Scene& scene, QSizeF diagram)
{
    const QSizeF page = scene.traces.empty() ? overviewPage : tracedPage;
    const bool fits = diagram == diagram.boundedTo(page - QSizeF(2 * margin, 2 * margin));
    return scene.diagram->options.groups && fits ? std::optional(page) : std::nullopt;
}

QColor colourOf(const Trace& trace, const Names& names, const Theme& theme)
{
    if (trace.colour)
        return theme.trace(*trace.colour);
    const auto isCaptured = [&](const Element& element) {
        const auto* read = std::get_if<ReadId>(&element);
        return read && names[*read].captured();
    };
    return std::ranges::any_of(trace.elements, isCaptured) ? theme.capture() : theme.selection();
}

} // namespace

ExportPage::ExportPage(const Scene& scene, const ExportOptions& options)
    : m_renderer(scene), m_title(plainParagraphs(options.title))
{
    const QRectF whole(QPointF(), scene.diagram->size);
    if (options.crop && !QRectF(*options.crop).contains(whole))
        m_crop = whole & *options.crop;
    const QRectF region = m_crop.value_or(whole);
    m_scale = textScaleFor(region.size());
    m_legendScale = std::max(1.0, m_scale * plainPage.width() / overviewPage.width());
    Annotations annotations = annotationsOf(m_renderer, region, options.findings);
    m_omissions = annotations.omissions;
    for (Annotation& annotation : annotations.all)
        m_blocks.push_back({std::move(annotation)});

    const std::optional<QSizeF> largest = largestPageFor(scene, region.size());
    const double headingHeight = setHeading(std::max(region.width(), narrowestText), region, options.legend);
    const double remarksHeight = 3 * lineHeight * m_legendScale;
    const QRectF body = placeCallouts(region,
        largest ? *largest - QSizeF(2 * margin, headingHeight + remarksHeight + margin + gap)
                : QSizeF(HUGE_VAL, HUGE_VAL),
        options.progress);
    if (largest)
        leaveWordsToTooltips();

    const double width = std::max(body.width(), narrowestText * (largest ? 1 : m_scale));
    double y = setHeading(width, region, options.legend);
    const auto listTheRest = [&] {
        for (const AnnotationKind kind :
            {AnnotationKind::Culprit, AnnotationKind::Finding, AnnotationKind::Note, AnnotationKind::Remark})
            y = list(kind, y, width);
    };
    const bool isTall = body.height() > tallestAboveText;
    if (isTall)
        listTheRest();
    m_diagramCorner = (QPointF(margin, y + gap / 2) - body.topLeft()).toPoint();
    y += body.height() + gap * 1.5;
    if (!isTall)
        listTheRest();
    for (Block& block : m_blocks) {
        if (block.isCallout)
            block.rect.translate(m_diagramCorner);
    }
    m_size = QSizeF(std::ceil(width + 2 * margin), std::ceil(y + margin - gap));
}

QStringList ExportPage::linesOf(const Annotation& annotation, double width) const
{
    QStringList lines = m_renderer.metrics().wrapped(annotation.text, Face::Operator, width - indent);
    if (!annotation.heading.isEmpty())
        lines.prepend(annotation.heading);
    return lines;
}

QRectF ExportPage::placeCallouts(const QRectF& region, QSizeF largest, const Progress& progress)
{
    CalloutPlacer placer(m_renderer, region);
    std::vector<Block*> anchored;
    for (Block& block : m_blocks) {
        for (const auto& [mark, text] : block.annotation.marks)
            placer.avoid(m_renderer.rectOfMark(mark.centre, text));
        if (block.annotation.anchor)
            anchored.push_back(&block);
    }
    std::ranges::stable_sort(anchored, std::greater(),
        [](const Block* block) { return std::pair(block->annotation.askedFor, block->annotation.severity); });

    std::size_t unasked = 0;
    for (Block* block : anchored | std::views::take(mostCallouts)) {
        progress.checkpoint();
        // Several callouts would fan out of one mark, as on a closed group. The rest are listed.
        const bool isTaken = std::ranges::any_of(anchored, [&](const Block* other) {
            return other->isCallout && other->annotation.anchor == block->annotation.anchor;
        });
        if (isTaken && !block->annotation.askedFor)
            continue;
        if (!block->annotation.askedFor && ++unasked > mostFindingCallouts)
            break;
        std::vector<QStringList> texts;
        std::vector<QSizeF> sizes;
        for (const double width : calloutWidths) {
            texts.push_back(linesOf(block->annotation, width));
            double widest = m_renderer.metrics().width(block->annotation.heading, Face::Title);
            for (const QString& line : texts.back())
                widest = std::max(widest, m_renderer.metrics().width(line, Face::Operator));
            const QSizeF text(std::ceil(widest) + indent, lineHeight * static_cast<double>(texts.back().size()));
            sizes.push_back(text.grownBy(QMarginsF() + calloutPadding) * m_scale);
        }
        if (auto callout = placer.place(*block->annotation.anchor, sizes, largest)) {
            block->lines = texts[std::ranges::find(sizes, callout->rect.size()) - sizes.begin()];
            block->rect = callout->rect;
            block->leader = std::move(callout->leader);
            block->isCallout = true;
        }
    }
    return placer.bounds();
}

void ExportPage::leaveWordsToTooltips()
{
    m_listsAllFindings = false;
    const auto wordless = std::ranges::count_if(
        m_blocks, [](const Block& block) { return !block.annotation.askedFor && !block.isCallout; });
    if (wordless > 0)
        m_blocks.push_back({{.kind = AnnotationKind::Remark,
            .text =
                "Only marked: " + counted(wordless, "finding") + ", numbered as scopelens check --long lists them."}});
}

double ExportPage::setHeading(double width, const QRectF& region, bool withLegend)
{
    double y = margin;
    if (!m_title.isEmpty()) {
        m_titleLines = m_renderer.metrics().wrapped(m_title, Face::Heading, width / m_scale);
        y += (titleLineHeight * static_cast<double>(m_titleLines.size()) + gap / 2) * m_scale;
    }
    y = list(AnnotationKind::Origin, y, width);
    y = list(AnnotationKind::Run, y, width);
    y = list(AnnotationKind::Assumptions, y, width);
    y = list(AnnotationKind::Trace, y, width);
    if (withLegend) {
        m_legendCorner = {margin, y};
        Legend::Entries entries = m_legend ? m_legend->entries() : legendEntries(m_renderer, region);
        y += m_legend.emplace(std::move(entries), m_renderer.metrics(), width / m_legendScale).size().height()
                * m_legendScale
            + gap / 2;
    }
    return y;
}

double ExportPage::list(AnnotationKind kind, double top, double width)
{
    const double scale = isAside(kind) ? m_legendScale : m_scale;
    for (Block& block : m_blocks) {
        if (block.annotation.kind != kind || block.isCallout || (!block.annotation.askedFor && !m_listsAllFindings))
            continue;
        block.lines = linesOf(block.annotation, width / scale);
        block.rect = {margin, top, width, lineHeight * static_cast<double>(block.lines.size()) * scale};
        top = block.rect.bottom() + gap / 3 * scale;
    }
    return top;
}

void ExportPage::moveBy(QPointF offset)
{
    for (QPointF* corner : {&m_corner, &m_legendCorner, &m_diagramCorner})
        *corner += offset;
    for (Block& block : m_blocks)
        block.rect.translate(offset);
}

void ExportPage::drawTitle(Surface& surface) const
{
    MagnifiedSurface large(surface, m_corner + QPointF(margin, margin), m_scale);
    QPointF anchor(0, titleLineHeight / 2 - 2);
    for (const QString& line : m_titleLines) {
        large.text(anchor, line, Face::Heading, m_renderer.theme().text(), Align::Start);
        anchor.ry() += titleLineHeight;
    }
}

void ExportPage::drawLegend(Surface& surface) const
{
    MagnifiedSurface large(surface, m_legendCorner, m_legendScale);
    if (m_legend)
        m_legend->draw(large, m_renderer.theme().mutedText());
}

void ExportPage::drawBlock(Surface& surface, const Block& block) const
{
    const Annotation& annotation = block.annotation;
    const Theme& theme = m_renderer.theme();
    const Swatch swatch = annotation.severity ? theme.severity(*annotation.severity) : theme.note();
    surface.setOrigin(m_diagramCorner);
    for (const QLineF& part : block.leader)
        surface.line(part, {.line = swatch.line, .width = 1.2 * m_scale});
    for (const auto& [mark, text] : annotation.marks)
        m_renderer.drawMark(surface, mark, text);
    if (block.lines.isEmpty())
        return;

    const bool isRemark = isAside(annotation.kind);
    MagnifiedSurface large(surface, block.rect.topLeft(), isRemark ? m_legendScale : m_scale);
    if (block.isCallout) {
        large.box({QPointF(), block.rect.size() / m_scale}, calloutPadding, {swatch.fill, swatch.line});
        large.setOrigin({calloutPadding, calloutPadding});
    }
    const QPointF centre(indent / 2 - 3, lineHeight / 2);
    if (annotation.kind == AnnotationKind::Trace) {
        const Scene& scene = m_renderer.scene();
        large.line({0, centre.y(), 2 * centre.x(), centre.y()},
            {.line = colourOf(scene.traces[annotation.index], scene.report->names(), theme), .width = 3});
    } else if (annotation.kind == AnnotationKind::Assumptions) {
        const Swatch band = theme.severity(Severity::Warning);
        large.box({QPointF(), block.rect.size() / m_scale}, 0, {band.fill});
        large.box({0, 0, 4, block.rect.height() / m_scale}, 0, {band.line});
    } else if (!isRemark) {
        m_renderer.drawMark(large, {.centre = centre, .severity = annotation.severity}, annotation.badge);
    }
    QPointF anchor(isRemark ? 0 : indent, centre.y());
    bool isHeading = !annotation.heading.isEmpty();
    for (const QString& line : block.lines) {
        large.text(anchor, line, std::exchange(isHeading, false) ? Face::Title : Face::Operator,
            isRemark ? theme.mutedText() : theme.text(), Align::Start);
        anchor.ry() += lineHeight;
    }
}

} // namespace scopelens
