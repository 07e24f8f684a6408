#include "views/diagram/paint/marks.h"

#include "model/analysis/address/address.h"
#include "model/report/report.h"
#include "views/diagram/scene.h"

namespace scopelens {
void MarkList::add(const Address& where, std::size_t entry, std::optional<Severity> severity)
{
    const Element& element = where.element;
    if (!where.calls.empty()) {
        // At the element if its call is open, or else at the innermost call that is drawn.
        Address shown = where;
        while (!shown.calls.empty()
            && !m_diagram.find(*clusterOfCall(
                *m_diagram.resolved, shown.calls.back(), {shown.calls.begin(), shown.calls.end() - 1}))) {
            shown.element = shown.calls.back();
            shown.calls.pop_back();
        }
        addAt(shown, where, entry, severity);
        return;
    }
    const ResolvedModel& resolved = *m_diagram.resolved;
    std::set<FunctionId> seen;
    for (ElementSet waiting{element}; !waiting.empty();) {
        const Element next = takeLast(waiting);
        for (const Address& address : m_diagram.addressesOf(next))
            addAt(address, next == element ? address : Address{element}, entry, severity);
        // Where a function does not stand beside main, its closed calls carry its marks.
        const FunctionId function = resolved.model[scopeOf(resolved, next)].function;
        if (!function || m_diagram.partial || m_diagram.find({resolved.model[function].body})
            || !seen.insert(function).second)
            continue;
        const auto [first, end] = m_diagram.openedCalls.equal_range(function);
        for (const NodeId call : resolved.model[function].calls) {
            if (std::none_of(first, end, [call](const auto& opened) { return opened.second.back() == call; }))
                waiting.emplace_back(call);
        }
    }
}

void MarkList::addAt(const Address& place, const Address& address, std::size_t entry, std::optional<Severity> severity)
{
    const auto location = m_diagram.locate(place);
    // What an excerpt leaves out is not hidden in a cluster: it is not part of the picture.
    if (!location || (!location->exact && m_diagram.partial))
        return;
    const auto [found, isNew] = m_byPlace.try_emplace({location->cluster, location->item}, m_marks.size());
    if (isNew) {
        // Findings on the right and notes on the left, clear of the text.
        const QRectF rect = rectOf(*location);
        const QPointF lift(0, location->item && rect.height() > markSize ? markSize / 4 : 0);
        m_marks.push_back({(severity ? rect.topRight() : rect.topLeft()) - lift, rect});
    }
    Mark& mark = m_marks[found->second];
    if (isNew || severity > mark.severity) {
        mark.severity = severity;
        mark.leader = entry;
        mark.address = address;
    }
    if (mark.entries.empty() || mark.entries.back() != entry)
        mark.entries.push_back(entry);
}

QRectF MarkList::rectOf(const Location& location) const
{
    const QRectF rect = m_diagram.boxAt(location);
    const bool isRow = location.item && m_diagram.clusters[location.cluster].layout->items[*location.item].isRow();
    return isRow ? rect.adjusted(-markSize / 2, rect.height() / 2, markSize / 2, 0) : rect;
}

QString markText(const Mark& mark, const Report& report, bool brief)
{
    if (brief)
        return !mark.severity ? "✎" : mark.severity == Severity::Note ? "i" : "!";
    if (!mark.words.isEmpty())
        return mark.words;
    const char* noun = mark.severity ? severityLabel(*mark.severity) : "note";
    const auto count = std::ranges::count_if(mark.entries,
        [&](std::size_t entry) { return !mark.severity || report.findings[entry].severity == mark.severity; });
    return count == 1 ? noun : counted(count, noun);
}

} // namespace scopelens
