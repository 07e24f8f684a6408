#include "app/cli/export_command.h"

#include "app/cli/console.h"
#include "app/cli/export_flags.h"
#include "app/cli/export_request.h"
#include "app/cli/output.h"
#include "model/onnx/schemas.h"
#include "model/support/background.h"
#include "views/diagram/diagram.h"
#include "views/diagram/text_metrics.h"
#include "views/export/export.h"
#include "views/export/view_file.h"

namespace scopelens::cli {
namespace {

/// Finding groups is only worth its time where the picture can have some, or an id may name one.
Grouping groupingFor(const ExportCommand& command)
{
    const auto takesIds = [&](const auto& flag) {
        return flag.argument != std::string_view("NAME") && !(command.*flag.member).empty();
    };
    const bool mayNameGroup = !command.scope.empty() || !command.focus.empty() || !command.notes.empty()
        || std::ranges::any_of(exportLists, takesIds);
    return !command.view.empty() || command.overview || command.groups || command.foldShapes || mayNameGroup
        ? Grouping::All
        : Grouping::PartitionsOnly;
}

void draw(const ExportCommand& command, const std::shared_ptr<const ResolvedModel>& resolved,
    const std::shared_future<std::shared_ptr<const Report>>& report)
{
    DiagramBuilder builder(resolved);
    View view = !command.view.empty()
        ? readView(readInput(command.view), QString::fromStdString(command.view), *report.get())
        : View{requestOf(command, builder, [&]() -> const Report& { return *report.get(); }),
              {.title = QString::fromStdString(command.title),
                  .legend = !command.noLegend,
                  .findings = !command.noFindings,
                  .crop = command.crop}};
    view.options.howToDrawLess = "To draw less, use --overview, --around NAME, --scope ID or --expand DEPTH.";
    if (const auto run = command.run ? runUntilInterrupted(report.get(), command.inputs) : nullptr;
        run && view.iterations && command.inputs.iteration.empty()) {
        view.request.moment = {run};
        for (const auto& [body, ordinal] : *view.iterations)
            view.request.moment.chosen[run->instanceAt(body.scope, body.calls)] = ordinal;
    } else if (run) {
        showRun(view.request, run, command.inputs.iteration);
    }
    const auto diagram = builder.build(view.request.view, view.request.options);
    const Scene scene = makeScene(view.request, diagram, report.get());
    keepUntilExit(std::make_shared<Scene>(scene));
    const auto write = [&](const QString& path) { return exportScene(scene, path, view.options); };
    for (const QString& remark : scene.diagram->notices + writePicture(command.output, write))
        complain(remark);
}

} // namespace

int run(const ExportCommand& given)
{
    // The schemas and the fonts are loaded while the file is read.
    [[maybe_unused]] const auto schemas = loadSchemasInBackground();
    [[maybe_unused]] const auto fonts = std::async(std::launch::async, [] { return TextMetrics(); });
    ExportCommand command = given;
    const std::shared_ptr<const Model> model = openModel(command.model);
    checkExportPath(*model, QString::fromStdString(command.output));
    // The reader of a page can open the rest.
    if (isWebPage(QString::fromStdString(command.output)) && !command.expandDepth && !command.collapsed)
        command.overview = true;
    const auto resolved = std::make_shared<const ResolvedModel>(model, groupingFor(command));

    // The geometry does not depend on the report, so inference and layout run side by side.
    const ReportOptions wanted{.check = !command.noFindings || command.run || namesFinding(command),
        .guessRoles = !command.noGuess,
        .assumptions = command.model.assumptions,
        .profile = openProfile(command.model)};
    std::packaged_task check([&] { return reportOn(resolved, wanted); });
    auto drawing = inBackground([&, report = check.get_future().share()] { draw(command, resolved, report); });
    check();
    drawing.get();
    return exitSuccess;
}

} // namespace scopelens::cli
