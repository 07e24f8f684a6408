#include "app/gui/compare/prepared_comparison.h"

#include "app/gui/document/model_file.h"
#include "views/diagram/changes/first_look.h"
#include "views/diagram/diagram.h"
#include "views/diagram/overview.h"

namespace scopelens {
namespace {

constexpr qsizetype listedTallyWidth = 60;
/// What half of the window shows at a size that can be read.
constexpr QSizeF paneSize(1000, 800);

void describe(PreparedComparison& prepared, std::shared_ptr<const Comparison> comparison)
{
    prepared.comparison = freedInBackground(std::move(comparison));
    prepared.lines = gatherChanges(*prepared.comparison, listedTallyWidth);
    prepared.overlays =
        forBoth([&](Side side) { return std::make_shared<const ChangeMap>(prepared.comparison, side); });
}

void drawBoth(PreparedComparison& prepared, const DrawingOptions& options, const Progress& progress)
{
    const auto builders = forBoth([&](Side side) {
        return freedInBackground(
            std::make_shared<DiagramBuilder>(prepared.reports[side]->resolved, prepared.overlays[side]->splits()));
    });
    const auto overviewOfPart = [&](Side side) {
        return overview(*builders[side], options, side == Before ? std::optional(prepared.source) : std::nullopt,
            {progress.stop}, paneSize);
    };
    const Both<ViewState> views = prepared.source == ClusterKey{Model::main}
        ? firstLook(builders, options, prepared.overlays, {progress.stop}, paneSize)
        : forBoth(overviewOfPart);
    for (const Side side : bothSides)
        prepared.pictures[side] = {{prepared.reports[side]->resolved, {views[side]}}, builders[side],
            freedInBackground(builders[side]->build(views[side], options, {progress.stop}))};
}

} // namespace

PreparedComparison compareStructure(
    const Both<ComparedModel>& models, const DrawingOptions& options, bool guessRoles, const Progress& progress)
{
    PreparedComparison prepared{.source = models[After].source.value_or(ClusterKey{Model::main})};
    prepared.reports = forBoth([&](Side side) {
        return models[side].report ? models[side].report
                                   : readQuickReport(models[side].path, models[side].member, guessRoles, progress);
    });
    const auto pairing = pairModels({prepared.reports[Before]->resolved, prepared.reports[After]->resolved}, progress,
        {models[Before].earlier.get(), prepared.source.scope, prepared.source.group, models[After].ids.get()});
    prepared.totals = totalsOf(*pairing);
    describe(prepared, compareModels(pairing, WeightDepth::FirstBytes, progress));
    drawBoth(prepared, options, progress);
    return prepared;
}

PreparedComparison compareDeeper(PreparedComparison structure, const DrawingOptions& options, const Progress& progress)
{
    const std::size_t known = structure.comparison->changes.size();
    auto reports = structure.comparison->reports;
    const WeightDepth depth = reports[After] ? WeightDepth::Whole : WeightDepth::FirstBytes;
    if (!reports[After])
        reports = forBoth(
            [&](Side side) { return makeReport(structure.reports[side]->resolved, {.progress = {progress.stop}}); });
    describe(structure, compareModels(structure.comparison->pairing, depth, progress, reports));
    if (structure.comparison->changes.size() != known)
        drawBoth(structure, options, progress);
    return structure;
}

} // namespace scopelens
