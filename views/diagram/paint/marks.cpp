#include "views/diagram/paint/marks.h"

#include "model/report/report.h"
#include "views/diagram/instances.h"
#include "views/diagram/scene.h"

namespace scopelens {
namespace {

constexpr std::size_t mostRelatedMarks = 8;

class MarkList {
public:
    explicit MarkList(const Diagram& diagram) : m_diagram(diagram) {}

    void add(const Element& element, std::size_t entry, std::optional<Severity> severity)
    {
        const ResolvedModel& resolved = *m_diagram.resolved;
        std::set<FunctionId> seen;
        for (ElementSet waiting{element}; !waiting.empty();) {
            const Element next = waiting.back();
            waiting.pop_back();
            for (const ElementInstance& instance : m_diagram.instancesOf(next))
                addAt(instance, next == element ? instance : ElementInstance{element}, entry, severity);
            // Where a function does not stand beside main, its closed calls carry its marks.
            const FunctionId function = resolved.model[scopeOf(resolved, next)].function;
            if (!function || m_diagram.partial || m_diagram.clusterByKey.contains({resolved.model[function].body})
                || !seen.insert(function).second)
                continue;
            const auto [first, end] = m_diagram.openedCalls.equal_range(function);
            for (const NodeId call : resolved.model[function].calls) {
                if (std::none_of(first, end, [call](const auto& opened) { return opened.second.back() == call; }))
                    waiting.emplace_back(call);
            }
        }
    }

    std::vector<Mark> take() { return std::move(m_marks); }

private:
    void addAt(const ElementInstance& place, const ElementInstance& instance, std::size_t entry,
        std::optional<Severity> severity)
    {
        const auto location = m_diagram.locate(place);
        // What an excerpt leaves out is not hidden in a cluster: it is not part of the picture.
        if (!location || (!location->exact && m_diagram.partial))
            return;
        const auto [found, isNew] = m_byPlace.try_emplace({location->cluster, location->item}, m_marks.size());
        if (isNew) {
            // Findings on the right and notes on the left, clear of the text.
            const QRectF rect = rectOf(*location);
            m_marks.push_back({severity ? rect.topRight() : rect.topLeft(), rect});
        }
        Mark& mark = m_marks[found->second];
        if (isNew || severity > mark.severity) {
            mark.severity = severity;
            mark.leader = entry;
            mark.instance = instance;
        }
        if (mark.entries.empty() || mark.entries.back() != entry)
            mark.entries.push_back(entry);
    }

    QRectF rectOf(const Location& location) const
    {
        const Cluster& cluster = m_diagram.clusters[location.cluster];
        QRectF rect = cluster.rect();
        if (location.item) {
            const Item& item = cluster.layout->items[*location.item];
            // A frame's title follows the frame itself.
            rect = (item.kind == Item::Kind::FrameTitle ? cluster.layout->items[*location.item - 1] : item)
                       .rect.translated(cluster.corner);
            if (item.isRow())
                rect.adjust(-markSize / 2, rect.height() / 2, markSize / 2, 0);
        }
        return rect;
    }

    const Diagram& m_diagram;
    std::vector<Mark> m_marks;
    std::map<std::pair<ClusterId, std::optional<ItemIndex>>, std::size_t> m_byPlace;
};

} // namespace

QString markGlyph(std::optional<Severity> severity)
{
    return !severity ? QStringLiteral("✎") : severity == Severity::Note ? QStringLiteral("i") : QStringLiteral("!");
}

std::vector<Mark> findingMarks(const Scene& scene)
{
    MarkList marks(*scene.diagram);
    for (std::size_t index = 0; index < scene.report->findings.size(); ++index) {
        const Finding& finding = scene.report->findings[index];
        marks.add(finding.place.element, index, finding.severity);
        const std::size_t mostRelated =
            finding.severity == Severity::Note && !scene.diagram->partial ? 0 : mostRelatedMarks;
        for (const Place& related : finding.related | std::views::take(mostRelated))
            marks.add(related.element, index, finding.severity);
    }
    return marks.take();
}

std::vector<Mark> noteMarks(const Scene& scene)
{
    MarkList marks(*scene.diagram);
    for (std::size_t index = 0; index < scene.notes.size(); ++index)
        marks.add(scene.notes[index].element, index, std::nullopt);
    return marks.take();
}

} // namespace scopelens
