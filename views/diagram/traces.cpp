#include "views/diagram/traces.h"

#include "model/analysis/tracing/reach.h"
#include "model/analysis/tracing/trace.h"
#include "model/report/report.h"

#include <algorithm>

namespace scopelens {

namespace {

constexpr std::size_t mostCaptionLines = 6;
constexpr std::size_t fewPlaces = 4;

QString captionOf(const ResolvedModel& resolved, ReadId read)
{
    const NodeId reader = resolved.names[read].node;
    const bool namesReader = reader && !resolved.names[read].omitted;
    return traceText(resolved, read) + (namesReader ? "; read by " + nodeText(resolved.model, reader) : QString());
}

/// A value with one captured read is told from that read, which names the way there.
QString captionOf(const ResolvedModel& resolved, ValueId value)
{
    const auto reads = resolved.names.readsOf(value);
    const bool oneWay = reads.size() == 1 && resolved.names[reads.front()].captured();
    return oneWay ? captionOf(resolved, reads.front()) : traceText(resolved, value);
}

} // namespace

Trace traceOf(const ResolvedModel& resolved, const Address& address)
{
    if (const auto* read = std::get_if<ReadId>(&address.element))
        return {{*read}, captionOf(resolved, *read), address.calls, *read, {}, Trace::Kind::Selection};
    if (const auto* value = std::get_if<ValueId>(&address.element))
        return {elementsOf(resolved, *value), captionOf(resolved, *value), address.calls, *value, {},
            Trace::Kind::Selection};
    return {};
}

Trace traceOf(const ResolvedModel& resolved, const NameTrace& name)
{
    auto lines = transformed<QStringList>(name.definitions | std::views::take(mostCaptionLines),
        [&](ValueId value) { return captionOf(resolved, value); });
    if (name.definitions.size() > mostCaptionLines)
        lines.append("and " + counted(name.definitions.size() - mostCaptionLines, "more definition"));
    if (!name.unresolved.empty())
        lines.append(traceText(resolved, name.unresolved.front()));
    return {elementsOf(resolved, name), lines.join(u'\n'), {},
        name.definitions.size() == 1 ? name.definitions.front() : Element()};
}

Trace traceOf(const Report& report, const Finding& finding)
{
    const ElementSet places = elementsOf(finding);
    Trace trace{places, finding.message.brief().quoted(), finding.place.calls};
    trace.finding = &finding - report.findings.data();
    const auto isRead = [](const Element& element) { return std::holds_alternative<ReadId>(element); };
    if (places.size() > fewPlaces || std::ranges::any_of(places, isRead))
        return trace;
    for (const Element& place : places) {
        if (const auto* value = std::get_if<ValueId>(&place))
            std::ranges::copy(
                report.names().readsOf(*value) | std::views::take(fewPlaces), std::back_inserter(trace.elements));
    }
    return trace;
}

Trace reachTrace(const ResolvedModel& resolved, const Address& address, bool upstream)
{
    return {reachOf(resolved, address.element, upstream),
        (upstream ? "Everything upstream of " : "Everything downstream of ") + nameOf(resolved, address.element),
        address.calls, address.element, {}, upstream ? Trace::Kind::Upstream : Trace::Kind::Downstream};
}

} // namespace scopelens
