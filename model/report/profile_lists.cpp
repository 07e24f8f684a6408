#include "model/report/profile_lists.h"

#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens {
namespace {

std::vector<ProfileLine> slowestFirst(std::vector<ProfileLine> lines)
{
    std::ranges::stable_sort(lines, std::greater(), &ProfileLine::time);
    return lines;
}

QString twoDigits(double number)
{
    return QString::number(number, 'f', number < 9.95 ? 1 : 0);
}

} // namespace

QString durationText(Microseconds time)
{
    const auto micro = static_cast<double>(time);
    return time < 1000   ? QString::number(time) + " µs"
        : time < 999'500 ? twoDigits(micro / 1e3) + " ms"
                         : twoDigits(micro / 1e6) + " s";
}

QString shareText(double share)
{
    return share <= 0 ? QStringLiteral("0%") : share < 0.001 ? QStringLiteral("<0.1%") : twoDigits(100 * share) + u'%';
}

QString timeText(const Report& report, Microseconds time)
{
    return durationText(time) + ", " + shareText(report.profile->shareOf(time));
}

QString runsText(std::optional<std::uint64_t> runs)
{
    return !runs     ? "not known to have run"
        : *runs == 0 ? "never ran"
        : *runs == 1 ? "ran once"
                     : "ran " + counted(*runs, "time");
}

QString profileSummary(const Report& report)
{
    constexpr double notableShare = 0.1;
    const Profile& profile = *report.profile;
    QString text = (profile.runs == 0 ? "Part of a run" : counted(profile.runs, "run"))
        + (profile.choice.skipFirstRun ? " after the first, " : ", ") + durationText(profile.total())
        + (profile.runs > 1 ? " in all." : ".");
    if (profile.scopes.size() > 1) {
        const auto ran =
            std::ranges::count_if(profile.scopes, [](const Profile::OfScope& scope) { return scope.runs > 0U; });
        const auto unknown =
            std::ranges::count(profile.scopes, std::optional<std::uint64_t>(), &Profile::OfScope::runs);
        text += (unknown > 0 ? " At least " : " ") + grouped(ran) + " of " + counted(profile.scopes.size(), "scope")
            + " ran" + (unknown > 0 ? "; the profile cannot tell for " + grouped(unknown) : QString()) + u'.';
    }
    Microseconds unmatched = 0;
    for (const Profile::Unmatched& each : profile.unmatched)
        unmatched += each.self;
    Microseconds between = profile.total() - unmatched;
    for (const Profile::OfNode& node : profile.nodes)
        between -= node.self;
    if (profile.shareOf(between) >= notableShare)
        text += " Between nodes: " + shareText(profile.shareOf(between)) + u'.';
    if (!profile.unmatched.empty())
        text += " Not matched: " + counted(profile.unmatched.size(), "node") + ", with "
            + shareText(profile.shareOf(unmatched)) + " of the time.";
    return text;
}

std::vector<ProfileLine> slowestNodes(const Report& report)
{
    const Model& model = report.model();
    std::vector<ProfileLine> lines;
    for (const NodeId id : model.nodes.ids()) {
        if (const Profile::OfNode& node = report.profile->nodes[id]; node.runs > 0)
            lines.push_back(
                {nodeLabel(model, id), plainText(model[id].opType) + " in " + briefScopeLabel(model, model[id].scope),
                    id, node.runs, node.self});
    }
    return slowestFirst(std::move(lines));
}

std::vector<ProfileLine> slowestGroups(const Report& report)
{
    const Profile& profile = *report.profile;
    const Groups& groups = report.resolved->groups;
    std::vector<ProfileLine> lines;
    for (const ScopeId id : report.model().scopes.ids()) {
        if (id != Model::main && profile.scopes[id].runs > 0U)
            lines.push_back(
                {briefScopeLabel(report.model(), id), "scope", id, profile.scopes[id].runs, profile.scopes[id].total});
    }
    for (const GroupId id : groups.ids()) {
        const std::string path = groups[id].kind == GroupKind::Module ? groups.modulePath(id) : groups[id].name;
        if (profile.groups[id] > 0)
            lines.push_back({plainText(path), "group in " + briefScopeLabel(report.model(), groups[id].scope), id,
                profile.scopes[groups[id].scope].runs, profile.groups[id]});
    }
    return slowestFirst(std::move(lines));
}

std::vector<ProfileLine> slowestOperators(const Report& report)
{
    struct Sum {
        std::size_t nodes = 0;
        std::uint64_t runs = 0;
        Microseconds time = 0;
    };
    const Profile& profile = *report.profile;
    std::map<std::string_view, Sum> sums;
    const auto add = [&](std::string_view op, std::uint64_t runs, Microseconds time) {
        Sum& sum = sums[op];
        sum = {sum.nodes + 1, sum.runs + runs, sum.time + time};
    };
    for (const NodeId id : report.model().nodes.ids()) {
        if (const Profile::OfNode& node = profile.nodes[id]; node.runs > 0)
            add(report.model()[id].opType, node.runs, node.self);
    }
    for (const Profile::Unmatched& each : profile.unmatched)
        add(profile.events().kernels[each.kernel].op, each.runs, each.self);
    std::vector<ProfileLine> lines;
    lines.reserve(sums.size());
    for (const auto& [op, sum] : sums)
        lines.push_back({plainText(op), counted(sum.nodes, "node"), {}, sum.runs, sum.time});
    return slowestFirst(std::move(lines));
}

std::vector<ProfileLine> unmatchedKernels(const Report& report)
{
    std::vector<ProfileLine> lines;
    for (const Profile::Unmatched& each : report.profile->unmatched) {
        const ProfileEvents::Kernel& kernel = report.profile->events().kernels[each.kernel];
        lines.push_back({plainText(kernel.name),
            plainText(kernel.op) + (each.eitherBranch ? " in either branch of an If in " : " in ")
                + briefScopeLabel(report.model(), each.around),
            each.around, each.runs, each.self});
    }
    return lines;
}

QString crossingText(const Report& report, const Providers::Crossing& crossing)
{
    const bool captured = report.names()[crossing.read].captured();
    return report.providers.briefName(crossing.from) + " → " + report.providers.briefName(crossing.to)
        + (captured ? ", captured" : "") + (crossing.inLoop ? ", in loop" : "");
}

} // namespace scopelens
