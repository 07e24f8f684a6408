#include "app/cli/diff_command.h"

#include "app/cli/diff_text.h"
#include "app/cli/output_file.h"
#include "views/diagram/changes/first_look.h"
#include "views/diagram/diagram.h"
#include "views/diagram/scene.h"
#include "views/export/export.h"

#include <QJsonObject>

#include <future>

namespace scopelens::cli {
namespace {

void draw(const DiffCommand& command, const std::shared_ptr<const Comparison>& comparison,
    const Both<std::shared_ptr<const Report>>& reports)
{
    const auto overlays = forBoth([&](Side side) { return std::make_shared<const ChangeOverlay>(comparison, side); });
    const auto builders = forBoth(
        [&](Side side) { return std::make_shared<DiagramBuilder>(reports[side]->resolved, overlays[side]->splits()); });
    const Both<ViewState> views = firstLook(builders, overviewOptions, overlays);
    const auto scenes = forBoth([&](Side side) {
        return makeScene({.dark = command.dark, .changes = overlays[side]},
            builders[side]->build(views[side], overviewOptions), reports[side]);
    });
    for (const QString& remark :
        writePicture(command.output, [&](const QString& path) { return exportComparison(scenes, path); }))
        complain(remark);
}

} // namespace

int run(const DiffCommand& command)
{
    const Grouping grouping = command.output.empty() ? Grouping::PartitionsOnly : Grouping::All;
    auto opening = std::async(std::launch::async, openResolved, command.models[After], grouping);
    const Both<std::shared_ptr<const ResolvedModel>> models{
        openResolved(command.models[Before], grouping), opening.get()};

    if (!command.output.empty())
        checkComparisonPath({&models[Before]->model, &models[After]->model}, QString::fromStdString(command.output));

    // The model before is only checked where there is something to hold against it.
    auto checking = std::async(std::launch::async, [&] {
        Both<std::shared_ptr<const Report>> reports{nullptr, reportOn(models[After], {})};
        const auto matters = [](const Finding& finding) { return finding.severity > Severity::Note; };
        const bool wanted = !command.output.empty() || std::ranges::any_of(reports[After]->findings, matters);
        reports[Before] = reportOn(models[Before], {.infer = wanted, .check = wanted});
        return reports;
    });
    const auto comparison = compareModels(pairModels(models));
    const auto reports = checking.get();
    const auto findings = newFindings(*comparison->pairing, {reports[Before]->findings, reports[After]->findings});

    if (!command.output.empty())
        draw(command, comparison, reports);
    if (command.json)
        printJson(comparisonJson(*comparison, findings));
    else
        print(comparisonText(*comparison, findings, command.all));
    return comparison->changes.empty() ? exitSuccess : exitNegative;
}

} // namespace scopelens::cli
