#include "views/widgets/inspector/page_maker.h"

#include "model/report/profile_lists.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

Row seenRow(const ProfileEvents& events, const Profile::Seen& seen)
{
    const auto listOf = [](const std::vector<Type>& types) {
        return transformed<QStringList>(types, typeName).join(", ");
    };
    QString when = seen.firstIteration < 0 ? QString() : "iteration " + grouped(seen.firstIteration);
    if (seen.firstIteration >= 0 && seen.lastIteration > seen.firstIteration)
        when = "in iterations " + grouped(seen.firstIteration) + " to " + grouped(seen.lastIteration);
    const QString inputs = listOf(events.inputTypes(seen.shapes));
    const QString outputs = listOf(events.outputTypes(seen.shapes));
    return {{{{muted(when)}, {muted(grouped(seen.runs) + u'×')}},
        paragraph(inputs.isEmpty() && outputs.isEmpty() ? "not recorded" : inputs + " → " + outputs)}};
}

std::vector<Row> timeRows(const Report& report, NodeId id)
{
    const Node& node = report.model()[id];
    const Profile::OfNode& own = report.profile->nodes[id];
    std::vector<Row> rows;
    if (own.runs > 0) {
        rows.push_back(factRow("Runs", {grouped(own.runs)}));
        rows.push_back(factRow(node.bodies.empty() ? "Time" : "Own time", {timeText(report, own.self)}));
        const ProfileEvents::Kernel& kernel = report.profile->events().kernels[own.kernel];
        if (kernel.op != node.opType || (!node.name.empty() && kernel.name != node.name))
            rows.push_back(factRow("Ran as " + plainText(kernel.op), {plainText(kernel.name)}));
    } else if (own.total == 0) {
        rows.push_back(remarkRow(report.profile->neverRan(node.scope) ? "Its scope never ran."
                : node.callee ? "The runtime inlines calls. The function has the time of all of them."
                              : "It has no event: it may have been fused, folded or left out."));
    }
    if (own.total > own.self)
        rows.push_back(factRow("With all inside", {timeText(report, own.total)}));
    return rows;
}

} // namespace

Sections profileSections(const PageMaker& make, NodeId node)
{
    const Report& report = make.report();
    std::vector<Row> rows = report.profile ? timeRows(report, node) : std::vector<Row>();
    if (const ProviderId provider = report.providers.of(node))
        rows.push_back(factRow("Provider", {plainText(report.providers.names[provider])}));
    for (const Providers::Crossing& crossing : report.providers.crossings) {
        if (make.names()[crossing.read].node == node)
            rows.push_back({{{{muted("⇄"), make.link(crossing.read)}},
                paragraph(crossingText(report, crossing), Cell::Look::Muted)}});
    }
    Sections sections{sectionOf("In ONNX Runtime", std::move(rows)).uncounted()};
    if (report.profile)
        sections.push_back(
            {"Shapes that occurred", report.profile->nodes[node].seen.size(), [make, node](std::size_t index) {
                 const Profile& profile = *make.report().profile;
                 return seenRow(profile.events(), profile.nodes[node].seen[index]);
             }});
    return sections;
}

std::vector<Row> profileRows(const PageMaker& make, const ClusterKey& cluster)
{
    const Profile* profile = make.report().profile.get();
    if (!profile)
        return {};
    const Profile::OfScope& scope = profile->scopes[cluster.scope];
    const bool isSum =
        make.model()[cluster.scope].function && make.model()[make.model()[cluster.scope].function].calls.size() > 1;
    std::vector<Row> rows{factRow(isSum ? "Over all calls" : "In the profile", {runsText(scope.runs)})};
    if (scope.runs > 0U)
        rows.push_back(
            factRow("Time", {timeText(make.report(), cluster.group ? profile->groups[cluster.group] : scope.total)}));
    return rows;
}

} // namespace scopelens
