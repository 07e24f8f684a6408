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
#include "views/diagram/overview.h"
#include "views/diagram/scene.h"
#include "views/export/export.h"

#include <QTemporaryDir>

#include <filesystem>
#include <future>

namespace scopelens::cli {
namespace {

/// A module path may name a group in each of several scopes.
std::vector<ClusterKey> requireClusters(const ResolvedModel& resolved, const std::string& id)
{
    if (auto cluster = findCluster(resolved, id))
        return {*cluster};
    if (std::vector<ClusterKey> modules = findModules(resolved, id); !modules.empty())
        return modules;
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

/// Finding groups is only worth its time where the picture can have some.
Grouping groupingFor(const ExportCommand& command)
{
    const bool mayNameGroup =
        !command.scope.empty() || !command.opened.empty() || !command.closed.empty() || !command.notes.empty();
    return command.overview || command.groups || command.foldShapes || mayNameGroup ? Grouping::All
                                                                                    : Grouping::PartitionsOnly;
}

SceneRequest requestOf(const ExportCommand& command, DiagramBuilder& builder)
{
    const ResolvedModel& resolved = *builder.resolved();
    SceneRequest request{.view = {.shortLists = command.shortLists || command.foldShapes},
        .options = {.foldConstants = !command.noFold,
            .showNames = command.showNames,
            .showTypes = command.showTypes,
            .leftToRight = command.leftToRight,
            .groups = command.groups || command.overview,
            .foldShapes = command.foldShapes || command.overview,
            .showAttributes = command.showAttributes || command.overview},
        .dark = command.dark,
        .allCaptureLines = !command.tracedCapturesOnly};
    ViewState& view = request.view;
    const auto named = [&](const std::string& id) {
        const std::vector<ClusterKey> clusters = requireClusters(resolved, id);
        request.options.groups = request.options.groups || kindOf(resolved, clusters.front()) == ClusterKind::Group;
        return clusters;
    };
    if (!command.scope.empty())
        view.root = named(command.scope).front();
    if (command.overview)
        view = overview(builder, request.options, view.root);
    if (command.expandDepth) {
        view.openDepth = *command.expandDepth;
        std::erase_if(view.chosen, [](const auto& choice) { return !choice.first.group; });
    }
    for (const std::string& id : command.opened) {
        for (const ClusterKey& cluster : named(id)) {
            for (auto outer = parentOf(resolved, cluster); outer; outer = parentOf(resolved, *outer))
                view.chosen[*outer] = true;
            if (!isOpen(resolved, view, cluster))
                view = toggling(resolved, view, cluster);
        }
    }
    for (const std::string& id : command.closed) {
        for (const ClusterKey& cluster : named(id))
            view.chosen[cluster] = false;
    }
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
    for (const Trace& trace : allTraces(resolved, request)) {
        const std::optional<ClusterKey> root = view.root;
        view = revealing(resolved, view, trace.elements);
        view.root = root;
    }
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
    const std::shared_ptr<const ResolvedModel> resolved = openResolved(command.model, groupingFor(command));
    checkExportPath(resolved->model, QString::fromStdString(command.output));
    DiagramBuilder builder(resolved);
    SceneRequest request = requestOf(command, builder);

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
    const auto diagram = builder.build(request.view, request.options);
    const Scene scene = makeScene(request, diagram, report.get());

    const ExportOptions options{.title = QString::fromStdString(command.title),
        .legend = !command.noLegend,
        .findings = !command.noFindings,
        .howToDrawLess = "To draw less, use --overview, --around NAME, --scope ID or --expand DEPTH."};
    for (const QString& remark : scene.diagram->notices + exportTo(command.output, scene, options))
        complain(remark);
    return exitSuccess;
}

} // namespace scopelens::cli
