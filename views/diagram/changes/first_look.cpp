#include "views/diagram/changes/first_look.h"

#include "views/diagram/changes/mirror.h"
#include "views/diagram/diagram.h"
#include "views/diagram/framing.h"
#include "views/diagram/overview.h"

namespace scopelens {
namespace {

constexpr std::size_t fewChanges = 4;
/// Two pictures that agree are worth smaller text.
constexpr QSizeF roomToAgree = overviewSize * 1.3;

ElementSet placesWorthFraming(const ChangeMap& overlay)
{
    std::vector<const Change*> changes;
    for (const Change& change : overlay.comparison().changes) {
        if (change.kind < ChangeKind::ModelChanged)
            changes.push_back(&change);
    }
    if (changes.size() > fewChanges)
        changes.resize(changes.front()->kind == ChangeKind::ReadBroken && !overlay.comparison().littleInCommon ? 1 : 0);
    ElementSet places;
    for (const Change* change : changes) {
        const ElementSet elements = overlay.elementsOf(*change);
        std::ranges::copy(elements | std::views::take(fewChanges), std::back_inserter(places));
    }
    return places;
}

bool showTheSameScopes(const Pairing& pairing, const Both<std::shared_ptr<const Diagram>>& diagrams)
{
    return std::ranges::all_of(bothSides, [&](Side side) {
        const Mirror mirror(pairing, side);
        const Diagram& other = *diagrams[opposite(side)];
        return std::ranges::all_of(diagrams[side]->clusters, [&](const Cluster& cluster) {
            const auto partner = cluster.layout->open && !cluster.key.group ? mirror(cluster.key) : std::nullopt;
            return !partner
                || (other.clusterByKey.contains(*partner)
                    && other.clusters[other.clusterByKey.at(*partner)].layout->open);
        });
    });
}

/// Each overview opens what fits, so a small change of size can make the two look unrelated. One then follows the
/// other.
Both<ViewState> agreeingOverviews(const Both<std::shared_ptr<DiagramBuilder>>& builders, const DrawingOptions& options,
    const Comparison& comparison, const Progress& progress)
{
    Both<ViewState> views = forBoth([&](Side side) { return overview(*builders[side], options, {}, progress); });
    const auto build = [&](Side side, const ViewState& view) { return builders[side]->build(view, options, progress); };
    // A model that is shown whole has nothing to give up.
    if (comparison.littleInCommon || views[Before].groupsOpen || views[After].groupsOpen
        || showTheSameScopes(*comparison.pairing, forBoth([&](Side side) { return build(side, views[side]); })))
        return views;

    for (const Side leader : bothSides) {
        const Side follower = opposite(leader);
        const ViewState followed =
            Mirror(*comparison.pairing, leader)
                .follow(withAllOpen(views[follower], false), withAllOpen(views[leader], false), views[leader]);
        if (const QSizeF size = build(follower, followed)->size; size == size.boundedTo(roomToAgree)) {
            views[follower] = followed;
            break;
        }
    }
    return views;
}

ViewState showingChanges(DiagramBuilder& builder, const DrawingOptions& options, const ChangeMap& changes,
    ViewState view, const Progress& progress)
{
    if (const ElementSet places = placesWorthFraming(changes); !places.empty())
        return framing(builder, options, view, {places}, overviewSize, progress);

    const Groups& groups = changes.resolved().groups;
    std::set<GroupId> stacks;
    for (const GroupId layer : changes.splits())
        stacks.insert(groups[layer].parent);
    for (const GroupId stack : stacks | std::views::take(fewChanges)) {
        const ViewState opened = revealing(changes.resolved(), view, {stack});
        if (const QSizeF size = builder.build(opened, options, {progress.stop})->size;
            size == size.boundedTo(overviewSize))
            view = opened;
    }
    return view;
}

} // namespace

Both<ViewState> firstLook(const Both<std::shared_ptr<DiagramBuilder>>& builders, const DrawingOptions& options,
    const Both<std::shared_ptr<const ChangeMap>>& changes, const Progress& progress)
{
    const Both<ViewState> views = agreeingOverviews(builders, options, changes[Before]->comparison(), {progress.stop});
    return forBoth(
        [&](Side side) { return showingChanges(*builders[side], options, *changes[side], views[side], progress); });
}

} // namespace scopelens
