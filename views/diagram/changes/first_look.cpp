#include "views/diagram/changes/first_look.h"

#include "views/diagram/changes/mirror.h"
#include "views/diagram/diagram.h"
#include "views/diagram/framing.h"

namespace scopelens {
namespace {

constexpr std::size_t fewChanges = 4;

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

ViewState showingChanges(DiagramBuilder& builder, const DrawingOptions& options, const ChangeMap& changes,
    ViewState view, const Progress& progress)
{
    if (const ElementSet places = placesWorthFraming(changes); !places.empty())
        return framing(builder, options, view, {places}, overviewSize, progress);

    const Groups& groups = changes.resolved().groups;
    const auto stacks =
        transformed<std::set<GroupId>>(changes.splits(), [&](GroupId layer) { return groups[layer].parent; });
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
    const Both<std::shared_ptr<const ChangeMap>>& changes, const Progress& progress, QSizeF room)
{
    Both<ViewState> views = forBoth([&](Side side) {
        return showingChanges(*builders[side], options, *changes[side],
            overview(*builders[side], options, {}, {progress.stop}, room), progress);
    });
    const Comparison& comparison = changes[Before]->comparison();
    if (comparison.littleInCommon || (views[Before].groupsOpen && views[After].groupsOpen)
        || !views[Before].excerpt.empty() || !views[After].excerpt.empty())
        return views;
    // Each side opens what the other has open, so that a small change of size cannot make them look unrelated.
    const Both<ViewState> own = views;
    for (const Side leader : bothSides) {
        const Mirror mirror(*comparison.pairing, leader);
        for (const auto diagram = builders[leader]->build(own[leader], options, {progress.stop});
            const Cluster& cluster : diagram->clusters) {
            if (const auto partner = cluster.layout->open ? mirror(cluster.key) : std::nullopt)
                views[opposite(leader)] = revealing(changes[opposite(leader)]->resolved(), views[opposite(leader)],
                    {partner->element()}, partner->calls);
        }
    }
    return views;
}

} // namespace scopelens
