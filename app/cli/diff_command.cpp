#include "app/cli/commands.h"

#include "app/cli/output.h"
#include "model/divergence/divergence.h"
#include "model/onnx/schemas.h"
#include "model/support/background.h"
#include "model/support/plain_text.h"
#include "views/diagram/changes/first_look.h"
#include "views/diagram/diagram.h"
#include "views/diagram/overview.h"
#include "views/diagram/scene.h"
#include "views/export/export.h"

#include <QJsonObject>

namespace scopelens::cli {
namespace {

std::shared_ptr<const RunComparison> runBoth(
    const DiffCommand& command, const std::shared_ptr<const Comparison>& comparison)
{
    std::shared_ptr<const RunComparison> runs;
    untilInterrupted([&](const Progress& progress) {
        runs = compareRuns(
            comparison, {command.inputs.options(), command.models[Before].assumptions, command.tolerance}, progress);
    });
    for (const QString& notice : runs->notices)
        complain(notice);
    return runs;
}

void draw(const DiffCommand& command, const std::shared_ptr<const Comparison>& comparison,
    const std::shared_ptr<const RunComparison>& runs)
{
    const auto& reports = comparison->reports;
    const auto overlays = forBoth([&](Side side) { return std::make_shared<const ChangeMap>(comparison, side); });
    const auto builders = forBoth(
        [&](Side side) { return std::make_shared<DiagramBuilder>(reports[side]->resolved, overlays[side]->splits()); });
    const Both<ViewState> views = firstLook(builders, overviewOptions, overlays);
    const auto scenes = forBoth([&](Side side) {
        SceneRequest request{.view = views[side], .dark = command.dark, .changes = overlays[side]};
        if (runs) {
            request.view = overview(*builders[side], overviewOptions);
            showRun(request, runOf(runs, side), command.inputs.iteration);
        }
        return makeScene(request, builders[side]->build(request.view, overviewOptions), reports[side]);
    });
    for (const QString& remark :
        writePicture(command.output, [&](const QString& path) { return exportComparison(scenes, path); }))
        complain(remark);
}

} // namespace

int run(const DiffCommand& command)
{
    [[maybe_unused]] const auto schemas = loadSchemasInBackground();
    const Grouping grouping = command.output.empty() ? Grouping::PartitionsOnly : Grouping::All;
    const auto models = forBothAtOnce([&](Side side) { return openResolved(command.models[side], grouping); });

    if (!command.output.empty())
        checkComparisonPath({&models[Before]->model, &models[After]->model}, QString::fromStdString(command.output));

    auto pairing = inBackground([&] {
        return pairModels(models, {}, {.external = command.noWeights ? ExternalWeights::Leave : ExternalWeights::Read});
    });
    RuleAnswers answers;
    const auto reports = forBoth([&](Side side) { return reportOn(models[side], {.rules = {.shared = &answers}}); });
    const auto comparison =
        compareModels(pairing.get(), command.noWeights ? WeightDepth::TypesOnly : WeightDepth::Whole, {}, reports);
    keepUntilExit(comparison);

    const auto runs = command.run ? runBoth(command, comparison) : nullptr;
    if (!command.output.empty())
        draw(command, comparison, runs);
    if (command.json) {
        QJsonObject json = comparisonJson(*comparison);
        if (runs)
            json.insert("run", divergenceJson(*runs));
        printJson(json);
    } else {
        print(
            comparisonText(*comparison, command.all) + (runs ? u'\n' + divergenceText(*runs, command.all) : QString()));
    }
    if (runs)
        return runs->agree() ? exitSuccess : runs->first ? exitNegative : exitFailure;
    if (!comparison->changes.empty())
        return exitNegative;
    if (comparison->notCompared > 0)
        throw Error(Error::Code::Usage,
            "Whether the models are equal is unknown, since " + counted(comparison->notCompared, "weight")
                + " could not be read. --no-weights compares the structure alone.");
    return exitSuccess;
}

} // namespace scopelens::cli
