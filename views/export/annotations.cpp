#include "views/export/annotations.h"

#include "model/analysis/address/address.h"
#include "model/report/report.h"
#include "model/run/run_text.h"
#include "model/support/plain_text.h"
#include "views/diagram/scene.h"

namespace scopelens {
namespace {

constexpr std::size_t mostFindings = 99;
/// Many harmless findings would bury the picture and the ones that matter.
constexpr std::size_t mostHints = 5;
constexpr qsizetype mostNamed = 5;

/// A, B, …, Z, AA.
QString letters(std::size_t index)
{
    constexpr std::size_t alphabet = 26;
    return (index < alphabet ? QString() : letters(index / alphabet - 1))
        + QChar(static_cast<char16_t>(u'A' + index % alphabet));
}

QString inputsText(const Run& run)
{
    const auto madeUp = std::ranges::count(run.inputs, RunInput::Source::MadeUp, &RunInput::source);
    return madeUp == 0 ? QString() : ", with " + counted(madeUp, "input") + " made up";
}

class Annotator {
public:
    Annotator(const SceneRenderer& renderer, const QRectF& region)
        : m_scene(renderer.scene()), m_marks(renderer.marks()), m_findings(m_scene.report->findings), m_region(region)
    {}

    Annotations run(bool withFindings)
    {
        if (withFindings)
            addFindings();
        addNotes();
        addTraces();
        if (m_scene.moment.run)
            addRun(*m_scene.moment.run);
        for (const QString& omission : m_result.omissions)
            addRemark(omission);
        std::ranges::stable_sort(m_result.all, {}, &Annotation::kind);
        return std::move(m_result);
    }

private:
    /// The marks in the region that each entry is part of.
    std::map<std::size_t, std::vector<const Mark*>> byEntry(bool ofFindings) const
    {
        std::map<std::size_t, std::vector<const Mark*>> entries;
        for (const Mark& mark : m_marks) {
            if (mark.severity.has_value() != ofFindings
                || !m_region.marginsAdded(QMarginsF() + 1).contains(mark.centre))
                continue;
            for (const std::size_t entry : mark.entries)
                entries[entry].push_back(&mark);
        }
        return entries;
    }

    void add(Annotation annotation, const std::vector<const Mark*>& marks, const Address& place)
    {
        for (const Mark* mark : marks) {
            if (mark->leader == annotation.index)
                annotation.marks.emplace_back(*mark, annotation.badge + (mark->entries.size() > 1 ? "+" : ""));
        }
        const auto own = std::ranges::find(marks, place, &Mark::address);
        const auto location = m_scene.diagram->locate(place);
        const auto distance = [&](const Mark* mark) {
            return location ? (mark->target.center() - location->rect.center()).manhattanLength() : 0;
        };
        if (!marks.empty())
            annotation.anchor =
                (!place.calls.empty() && own != marks.end() ? *own : std::ranges::min(marks, {}, distance))->centre;
        m_result.all.push_back(std::move(annotation));
    }

    void addRemark(const QString& text) { m_result.all.push_back({.kind = Annotation::Kind::Remark, .text = text}); }

    void addFindings()
    {
        const auto marked = byEntry(true);
        const auto isHint = [&](const auto& entry) { return m_findings[entry.first].severity == Severity::Note; };
        const bool withHints = std::cmp_less_equal(std::ranges::count_if(marked, isHint), mostHints);
        std::size_t added = 0;
        for (const auto& entry : marked) {
            const Finding& finding = m_findings[entry.first];
            const bool traced = contains(m_scene.traces, entry.first, &Trace::finding);
            if (!traced && (added >= mostFindings || (isHint(entry) && !withHints)))
                continue;
            ++added;
            if (traced)
                m_explained.insert(entry.first);
            add({.kind = Annotation::Kind::Finding,
                    .index = entry.first,
                    .heading = QString::fromStdString(severityLabel(finding.severity) + (" [" + finding.code + ']')),
                    .text = plainParagraphs((finding.message.brief() + "\nRepair: " + finding.fix).quoted()),
                    .askedFor = traced,
                    .severity = finding.severity,
                    .badge = QString::number(entry.first + 1)},
                entry.second, finding.place.address());
        }
        if (added < marked.size())
            addRemark("Not shown: " + counted(marked.size() - added, added >= mostFindings ? "more finding" : "hint")
                + ", which scopelens check lists.");
    }

    void addNotes()
    {
        auto marked = byEntry(false);
        std::size_t added = 0;
        QStringList outside;
        for (std::size_t index = 0; index < m_scene.notes.size(); ++index) {
            const auto& [element, text] = m_scene.notes[index];
            const bool detached = element == Element();
            if (!detached && !marked.contains(index)) {
                outside.append(nameOf(*m_scene.report->resolved, element));
                continue;
            }
            // On a closed cluster, the mark does not say what in it is meant.
            const auto location = detached ? std::nullopt : m_scene.diagram->locate({element});
            const bool isHidden = !detached && (!location || !location->exact);
            add({.kind = Annotation::Kind::Note,
                    .index = index,
                    .text = (detached          ? "(detached) "
                                    : isHidden ? nameOf(*m_scene.report->resolved, element) + ": "
                                               : QString())
                        + plainParagraphs(text),
                    .badge = letters(added++)},
                marked[index], {element});
        }
        omit("note", " on ", outside);
    }

    void addRun(const Run& run)
    {
        const auto isShown = [&](const Mark& mark) {
            return !mark.words.isEmpty() && m_region.marginsAdded(QMarginsF() + 1).intersects(mark.target);
        };
        const auto mark = std::ranges::find_if(m_marks, isShown);
        const QString outcome = plainParagraphs(outcomeText(run).brief().quoted());
        // A comparison has its verdict above both pictures.
        if (!run.match)
            m_result.all.push_back({.kind = Annotation::Kind::Run,
                .text = "Run by ONNX Runtime " + plainText(run.version) + inputsText(run) + u'.'
                    + (mark == m_marks.end() ? u' ' + outcome : QString())});
        if (mark == m_marks.end())
            return;
        const Culprit culprit = culpritOf(run);
        QStringList lines{run.match ? "The " + culpritText(culprit) + " is at "
                    + whereText(run, culprit.place, culprit.frame).brief().quoted() + u'.'
                                    : outcome};
        for (const Sample& operand :
            run.operands(culprit.frame, nodeOf(*run.resolved, culprit.place.element)) | std::views::take(mostNamed))
            lines += briefName(run.resolved->model[operand.value].name) + ": " + sampleText(run, operand);
        m_result.all.push_back({.kind = Annotation::Kind::Culprit,
            .text = lines.join(u'\n'),
            .severity = Severity::Error,
            .badge = "!",
            .marks = {{*mark, mark->words}},
            .anchor = run.match ? std::nullopt : std::optional(mark->centre)});
    }

    bool isDrawn(const Trace& trace) const
    {
        const Diagram& diagram = *m_scene.diagram;
        const auto isInRegion = [&](const Address& address) {
            const auto location = diagram.locate(address);
            return location && (location->exact || !diagram.partial) && location->rect.intersects(m_region);
        };
        return std::ranges::any_of(trace.elements, [&](const Element& element) {
            return isInRegion({element, trace.calls}) || std::ranges::any_of(diagram.addressesOf(element), isInRegion);
        });
    }

    void addTraces()
    {
        QStringList outside;
        for (std::size_t index = 0; index < m_scene.traces.size(); ++index) {
            const Trace& trace = m_scene.traces[index];

            if (!trace.elements.empty() && !isDrawn(trace))
                outside.append(nameOf(*m_scene.report->resolved, trace.elements.front()));
            else
                m_result.all.push_back({.index = index,
                    .text = trace.finding && m_explained.contains(*trace.finding)
                        ? "The places of finding " + QString::number(*trace.finding + 1)
                        : plainParagraphs(captionOf(trace, m_scene.moment))});
        }
        omit("trace", " of ", outside);
    }

    void omit(const char* noun, const char* preposition, const QStringList& names)
    {
        if (!names.isEmpty())
            m_result.omissions.append("Outside this picture: " + counted(names.size(), noun) + preposition
                + names.mid(0, mostNamed).join(", ") + (names.size() > mostNamed ? " and others." : "."));
    }

    const Scene& m_scene;
    std::vector<Mark> m_marks;
    const std::vector<Finding>& m_findings;
    QRectF m_region;
    std::set<std::size_t> m_explained; ///< The traced findings that have an annotation.
    Annotations m_result;
};

} // namespace

QString originOf(const Model& model)
{
    QStringList parts;
    if (!model.producer.empty())
        parts += "Made by " + plainText(model.producer + ' ' + model.producerVersion).trimmed();
    for (const OpsetImport& opset : model.opsets | std::views::take(mostNamed))
        parts += plainText(opset.domain.empty() ? "opset" : opset.domain) + u' ' + QString::number(opset.version);
    if (model.irVersion > 0)
        parts += "IR version " + QString::number(model.irVersion);
    return parts.join(" · ");
}

QString plainParagraphs(const QString& text)
{
    QStringList lines = text.split(u'\n');
    for (QString& line : lines)
        line = plainText(line.simplified().toStdString());
    return lines.join(u'\n');
}

Annotations annotationsOf(const SceneRenderer& renderer, const QRectF& region, bool withFindings)
{
    Annotations annotations = Annotator(renderer, region).run(withFindings);
    if (const AssumedInputs& assumed = renderer.scene().report->assumed; !assumed.empty())
        annotations.all.push_back({.kind = Annotation::Kind::Assumptions, .text = "Assuming " + assumed.text() + u'.'});
    // An excerpt is for a bug report, whose reader will ask this first.
    if (const QString origin = originOf(renderer.scene().report->model());
        renderer.diagram().partial && !origin.isEmpty())
        annotations.all.push_back({.kind = Annotation::Kind::Origin, .text = origin});
    return annotations;
}

} // namespace scopelens
