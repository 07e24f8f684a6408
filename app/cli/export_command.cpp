#include "app/cli/export_command.h"

#include "app/cli/console.h"
#include "model/analysis/trace.h"
#include "model/notes/notes.h"
#include "model/onnx/schemas.h"
#include "model/support/plain_text.h"
#include "views/diagram/cluster_tree.h"
#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/instances.h"
#include "views/diagram/scene.h"
#include "views/export/export.h"

#include <QTemporaryDir>

#include <filesystem>
#include <future>

namespace scopelens::cli {
namespace {

ClusterKey requireCluster(const ResolvedModel& resolved, const std::string& id)
{
    if (auto cluster = findCluster(resolved, id))
        return *cluster;
    throw unknownScope(resolved.model, id);
}

Trace requireTrace(const ResolvedModel& resolved, const std::string& name, const std::optional<ClusterKey>& root)
{
    NameTrace trace = traceName(resolved, name, root ? root->scope : ScopeId());
    if (!trace.found())
        trace = traceName(resolved, name);
    if (!trace.found())
        throw CommandError(
            plainText(resolved.model.path) + " neither defines nor reads the name " + plainText(name) + ".");
    return traceOf(resolved, trace);
}

ViewState viewOf(const ExportCommand& command, const ResolvedModel& resolved)
{
    ViewState view{.openDepth = command.expandDepth.value_or(ViewState::allLevels), .shortLists = command.shortLists};
    if (!command.scope.empty())
        view.root = requireCluster(resolved, command.scope);
    for (const std::string& id : command.opened) {
        for (std::optional cluster = requireCluster(resolved, id); cluster; cluster = parentOf(resolved, *cluster))
            view.chosen[*cluster] = true;
    }
    return view;
}

SceneRequest requestOf(const ExportCommand& command, const ResolvedModel& resolved)
{
    SceneRequest request{.view = viewOf(command, resolved),
        .options = {.foldConstants = !command.noFold,
            .showNames = command.showNames,
            .showTypes = command.showTypes,
            .leftToRight = command.leftToRight},
        .dark = command.dark,
        .allCaptureLines = !command.tracedCapturesOnly};
    for (const std::string& name : command.traces)
        request.traces.push_back(requireTrace(resolved, name, request.view.root));
    if (!command.around.empty()) {
        const Trace trace = requireTrace(resolved, command.around, request.view.root);
        request.view.around = trace.elements;
        if (std::ranges::find(command.traces, command.around) == command.traces.end())
            request.traces.push_back(trace);
    }
    if (!command.notes.empty())
        request.notes =
            placeNotes(resolved, notesAbout(resolved.model, readNotes(QString::fromStdString(command.notes))));
    for (const Trace& trace : allTraces(resolved, request))
        request.view.chosen = revealing(resolved, request.view, trace.elements).chosen;
    return request;
}

/// Qt cannot spell a name that is not UTF-8, so such a file is written elsewhere and then moved.
QStringList exportTo(const std::string& output, const Scene& scene, const ExportOptions& options)
{
    const QString path = QString::fromStdString(output);
    if (!(QDir::currentPath() + path).contains(QChar::ReplacementCharacter))
        return exportScene(scene, path, options);

    const QTemporaryDir folder;
    const QString written = folder.filePath("picture." + QFileInfo(path).suffix());
    QStringList remarks = exportScene(scene, written, options);
    const std::string partial = output + ".part";
    std::error_code error;
    if (std::filesystem::copy_file(written.toStdString(), partial, error))
        std::filesystem::rename(partial, output, error);
    if (!error)
        return remarks;
    const QString cause = QString::fromStdString(error.message());
    if (error != std::errc::file_exists)
        std::filesystem::remove(partial, error);
    throw CommandError("Cannot write " + plainText(output) + ": " + cause);
}

} // namespace

int run(const ExportCommand& command)
{
    [[maybe_unused]] const auto schemas = std::async(std::launch::async, loadSchemas);
    const std::shared_ptr<const ResolvedModel> resolved = openResolved(command.model);
    checkExportPath(resolved->model, QString::fromStdString(command.output));
    SceneRequest request = requestOf(command, *resolved);

    // The geometry does not depend on the report, so inference and layout run side by side.
    const auto report = std::async(std::launch::async, reportOn, resolved,
        ReportOptions{.check = !command.noFindings || command.finding > 0, .guessRoles = !command.noGuess})
                            .share();
    if (command.finding > 0) {
        const std::vector<Finding>& findings = report.get()->findings;
        if (command.finding > findings.size())
            throw CommandError(
                plainText(command.model.path) + " has only " + counted(findings.size(), "finding") + ".");
        request.traces.push_back(traceOf(*resolved, findings[command.finding - 1]));
        request.view.around = request.traces.back().elements;
    }
    const auto diagram = DiagramBuilder(resolved).build(request.view, request.options);
    const Scene scene = makeScene(request, diagram, report.get());

    const ExportOptions options{.title = QString::fromStdString(command.title),
        .legend = !command.noLegend,
        .findings = !command.noFindings,
        .howToDrawLess = "To draw less, use --around NAME, --scope ID or --expand DEPTH."};
    for (const QString& remark : scene.diagram->notices + exportTo(command.output, scene, options))
        complain(remark);
    return exitSuccess;
}

} // namespace scopelens::cli
