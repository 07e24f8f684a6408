#include "views/export/export_page.h"

#include "model/report/report.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

using AnnotationKind = ExportPage::Annotation::Kind;

constexpr double margin = 20;
constexpr double gap = 12;
constexpr double lineHeight = 16;
constexpr double titleLineHeight = 24;
constexpr double indent = 28;
constexpr double narrowestText = 560;
constexpr double widestText = 1100;
/// Under a diagram taller than this, nobody would find the words.
constexpr double tallestAboveText = 1600;
constexpr std::size_t mostListedFindings = 99;
/// Many harmless findings would bury the picture and the ones that matter.
constexpr std::size_t mostListedNotes = 5;

QString plainLines(const QString& text)
{
    QStringList lines = text.split(u'\n');
    for (QString& line : lines)
        line = plainText(line.simplified().toStdString());
    return lines.join(u'\n');
}

/// A, B, …, Z, AA.
QString letters(std::size_t index)
{
    constexpr std::size_t alphabet = 26;
    return (index < alphabet ? QString() : letters(index / alphabet - 1))
        + QChar(static_cast<char16_t>(u'A' + index % alphabet));
}

/// The entries that have a mark, with the marks that each leads.
std::map<std::size_t, std::vector<Mark>> byEntry(const std::vector<Mark>& marks)
{
    std::map<std::size_t, std::vector<Mark>> entries;
    for (const Mark& mark : marks) {
        for (const std::size_t entry : mark.entries)
            entries.try_emplace(entry);
        entries[mark.leader].push_back(mark);
    }
    return entries;
}

bool holdsCapture(const Names& names, const Trace& trace)
{
    return std::ranges::any_of(trace.elements, [&](const Element& element) {
        const auto* read = std::get_if<ReadId>(&element);
        return read && names[*read].captured();
    });
}

void attach(ExportPage::Annotation& annotation, const std::vector<Mark>& marks)
{
    for (const Mark& mark : marks)
        annotation.marks.emplace_back(mark, annotation.badgeText + (mark.entries.size() > 1 ? "+" : ""));
}

} // namespace

ExportPage::ExportPage(const Scene& scene, const ExportOptions& options)
    : m_renderer(scene), m_textWidth(std::clamp(scene.diagram->size.width(), narrowestText, widestText)),
      m_title(plainLines(options.title))
{
    const std::vector<Finding>& findings = scene.report->findings;
    for (std::size_t trace = 0; trace < scene.traces.size(); ++trace) {
        const QString& caption = scene.traces[trace].caption;
        const auto finding = std::ranges::find(findings, caption, &Finding::message);
        const auto number = static_cast<std::size_t>(finding - findings.begin()) + 1;
        const bool isListed = options.findings && finding != findings.end() && finding->severity != Severity::Note
            && number <= mostListedFindings;
        add(AnnotationKind::Trace, trace, isListed ? "The places of finding " + QString::number(number) : caption);
    }
    if (options.findings)
        addFindings();
    addNotes();

    double y = margin;
    if (!m_title.isEmpty()) {
        m_titleLines = m_renderer.metrics().wrapped(m_title, Face::Heading, m_textWidth);
        y += titleLineHeight * static_cast<double>(m_titleLines.size()) + gap / 2;
    }
    if (options.legend) {
        m_legendCorner = {margin, y};
        y += m_legend.emplace(m_renderer.metrics(), m_textWidth).size().height() + gap;
    }
    const QSizeF diagram = scene.diagram->size;
    const auto placeAnnotations = [&](bool aboveDiagram) {
        for (Annotation& annotation : m_annotations) {
            if ((annotation.kind == AnnotationKind::Trace || diagram.height() > tallestAboveText) != aboveDiagram)
                continue;
            annotation.badge.centre = {margin + markSize / 2 + 1, y + lineHeight / 2};
            y += lineHeight * static_cast<double>(annotation.lines.size()) + gap / 2;
        }
    };
    placeAnnotations(true);
    m_diagramCorner = {margin, y + gap / 2};
    y += diagram.height() + gap * 1.5;
    placeAnnotations(false);
    m_size = QSizeF(std::ceil(std::max(diagram.width(), m_textWidth) + 2 * margin), std::ceil(y + margin - gap));
}

ExportPage::Annotation& ExportPage::add(AnnotationKind kind, std::size_t index, const QString& text)
{
    return m_annotations.emplace_back(Annotation{.kind = kind,
        .index = index,
        .lines = m_renderer.metrics().wrapped(plainLines(text), Face::Name, m_textWidth - indent)});
}

void ExportPage::addFindings()
{
    const std::vector<Finding>& findings = m_renderer.scene().report->findings;
    const auto marked = byEntry(findingMarks(m_renderer.scene()));
    const auto isNote = [&](const auto& entry) { return findings[entry.first].severity == Severity::Note; };
    const bool listsNotes = std::cmp_less_equal(std::ranges::count_if(marked, isNote), mostListedNotes);
    std::size_t listed = 0;
    for (const auto& [index, marks] : marked) {
        const Finding& finding = findings[index];
        if (listed == mostListedFindings || (finding.severity == Severity::Note && !listsNotes))
            continue;
        ++listed;
        Annotation& annotation = add(AnnotationKind::Finding, index,
            QString::fromStdString(severityName(finding.severity) + (" [" + finding.code + "]: ")) + finding.message
                + "\nRepair: " + finding.fix);
        annotation.badge.severity = finding.severity;
        annotation.badgeText = QString::number(index + 1);
        attach(annotation, marks);
    }
    if (listed < marked.size())
        add(AnnotationKind::Remark, 0,
            "Not shown: "
                + counted(marked.size() - listed, listed == mostListedFindings ? "more finding" : "harmless finding")
                + ", which scopelens check lists.");
}

void ExportPage::addNotes()
{
    const Scene& scene = m_renderer.scene();
    auto marked = byEntry(noteMarks(scene));
    std::size_t listed = 0;
    for (std::size_t index = 0; index < scene.notes.size(); ++index) {
        const bool detached = std::holds_alternative<std::monostate>(scene.notes[index].element);
        if (!detached && !marked.contains(index))
            continue;
        Annotation& annotation =
            add(AnnotationKind::Note, index, (detached ? "(detached) " : "") + scene.notes[index].text);
        annotation.badgeText = letters(listed++);
        attach(annotation, marked[index]);
    }
}

void ExportPage::drawGround(Surface& surface) const
{
    surface.setOrigin({});
    surface.box({QPointF(), m_size}, 0, {m_renderer.theme().background()});
    QPointF anchor(margin, margin + titleLineHeight / 2 - 2);
    for (const QString& line : m_titleLines) {
        surface.text(anchor, line, Face::Heading, m_renderer.theme().text());
        anchor.ry() += titleLineHeight;
    }
}

void ExportPage::drawLegend(Surface& surface) const
{
    surface.setOrigin(m_legendCorner);
    if (m_legend)
        m_legend->draw(surface, m_renderer.theme());
}

void ExportPage::drawAnnotation(Surface& surface, const Annotation& annotation) const
{
    surface.setOrigin({});
    const QPointF centre = annotation.badge.centre;
    if (annotation.kind == AnnotationKind::Trace) {
        const QPointF half(markSize / 2, 0);
        const Scene& scene = m_renderer.scene();
        const bool captured = holdsCapture(scene.report->names(), scene.traces[annotation.index]);
        surface.wire(QPolygonF({centre - half, centre + half}), {},
            {.line = captured ? m_renderer.theme().capture() : m_renderer.theme().selection(), .width = 2.6});
    } else if (annotation.kind != AnnotationKind::Remark) {
        m_renderer.drawMark(surface, annotation.badge, annotation.badgeText);
    }
    QPointF anchor(margin + indent, centre.y());
    for (const QString& line : annotation.lines) {
        surface.text(anchor, line, Face::Name, m_renderer.theme().text());
        anchor.ry() += lineHeight;
    }
    surface.setOrigin(m_diagramCorner);
    for (const auto& [mark, text] : annotation.marks)
        m_renderer.drawMark(surface, mark, text);
}

} // namespace scopelens
