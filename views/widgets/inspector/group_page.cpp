#include "views/widgets/inspector/page_maker.h"

#include "model/analysis/grouping/group_facts.h"
#include "model/analysis/names/glow.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

std::vector<Row> groupFacts(const PageMaker& make, const ClusterKey& cluster, const GroupFacts& contents)
{
    const ResolvedModel& resolved = make.resolved();
    const Group& group = resolved.groups[cluster.group];
    std::vector<Row> rows{make.clusterRow(cluster, contents.nodes)};
    extend(rows, profileRows(make, cluster));
    if (!group.work.empty())
        rows.push_back(factRow("Does", {plainText(group.work)}));
    if (group.kind == GroupKind::Stack)
        rows.push_back(factRow("Equal layers", {grouped(group.children.size())}));
    if (contents.parameters > 0)
        rows.push_back(factRow("Parameters", {grouped(contents.parameters)}));
    if (contents.scopes > 0)
        rows.push_back(factRow("Scopes inside", {grouped(contents.scopes)}));
    if (const std::string device = glow::deviceOf(make.model(), group.name);
        group.kind == GroupKind::Partition && !device.empty())
        rows.push_back(factRow("Runs on", {plainText(device)}));
    const ClusterKey outer = *parentOf(resolved, cluster);
    rows.push_back(factRow("In", make.link(outer.element(), clusterTitle(resolved, outer))));
    rows.push_back(factRow("Id", {plainText(clusterPath(resolved, cluster))}));
    if (group.kind == GroupKind::Stretch)
        rows.push_back(remarkRow("Found from how its nodes are connected. The file has no name for it."));
    if (const auto difference = differenceFromStack(resolved, cluster.group))
        rows.push_back({{{{muted("Differs from")}, {make.link(difference->reference)}}, paragraph(difference->text)}});
    return rows;
}

} // namespace

Sections groupPage(const PageMaker& make, GroupId id)
{
    const ResolvedModel& resolved = make.resolved();
    const Group& group = resolved.groups[id];
    const ClusterKey cluster{group.scope, make.calls(), id};
    const GroupFacts contents = factsOf(resolved, {resolved.groups, id});
    const auto roles =
        std::make_shared<const FunctionRoles>(rolesOfGroup(resolved, make.report().types, make.report().roles, id));
    std::vector<Row> facts = groupFacts(make, cluster, contents);
    extend(facts, make.traffic(*roles));

    const auto isInside = [&](const Place& place) {
        return resolved.groups.contains(
            id, resolved.groups.of(readerIn(make.model(), {place.scope, place.node}, group.scope)));
    };
    constexpr std::array kinds{"partition", "module", "stack", "group"};
    return joined({{headSection(clusterTitle(resolved, cluster), kinds.at(static_cast<std::size_t>(group.kind)),
                        std::move(facts)),
                       make.findings(isInside)},
        make.placeholders(roles),
        {sectionOf("Captures", contents.captures, [make](ReadId read) { return make.definitionRow(read); }),
            sectionOf(group.kind == GroupKind::Stack ? "Layers" : "Groups", group.children,
                [make](GroupId child) {
                    const Group& inner = make.resolved().groups[child];
                    return Row{{{{make.link(child, clusterTitle(make.resolved(), {inner.scope, {}, child}))},
                        {muted(counted(inner.size, "node"))}}}};
                }),
            make.nodes(group.nodes)}});
}

} // namespace scopelens
