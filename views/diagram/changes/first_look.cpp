#include "views/diagram/changes/first_look.h"

#include "views/diagram/diagram.h"
#include "views/diagram/framing.h"
#include "views/diagram/overview.h"

namespace scopelens {
namespace {

constexpr std::size_t fewChanges = 4;

ElementSet placesWorthFraming(const ChangeOverlay& overlay)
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

} // namespace

ViewState firstLook(
    DiagramBuilder& builder, const DrawingOptions& options, const ChangeOverlay& changes, const Progress& progress)
{
    ViewState view = overview(builder, options, {}, progress);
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

} // namespace scopelens
