#include "app/cli/export_command.h"

#include "app/cli/console.h"
#include "model/analysis/trace.h"
#include "model/notes/notes.h"
#include "model/onnx/schemas.h"
#include "model/support/plain_text.h"
#include "views/diagram/cluster_tree.h"
#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/scene.h"
#include "views/diagram/spots.h"
#include "views/export/export.h"

#include <QTemporaryDir>

#include <filesystem>
#include <future>

namespace scopelens::cli {
namespace {

ClusterKey requireCluster(const Structure& structure, const std::string& id)
{
    if (auto cluster = findCluster(structure, id))
        return *cluster;
    throw unknownScope(structure.model, id);
}

LitTrace requireTrace(const Structure& structure, const std::string& name, const std::optional<ClusterKey>& root)
{
    NameTrace trace = traceName(structure, name, root ? root->scope : ScopeId());
    if (!trace.found())
        trace = traceName(structure, name);
    if (!trace.found())
        throw CommandError(
            plainText(structure.model.path) + " neither defines nor reads the name " + plainText(name) + ".");
    return traceOf(structure, trace);
}

void addNotes(Scene& scene, const Structure& structure, const std::string& path)
{
    const PlacedNotes placed = placeNotes(structure, readNotes(QString::fromStdString(path)));
    for (const PlacedNotes::Entry& note : placed.notes)
        scene.notes.push_back({note.subject, note.text});
    for (LitTrace& pin : tracesOf(structure, placed.pins)) {
        if (std::ranges::count(scene.traces, pin.spotlight, &LitTrace::spotlight) == 0)
            scene.traces.push_back(std::move(pin));
    }
}

ViewState viewOf(const ExportCommand& command, const Structure& structure)
{
    ViewState view{.openDepth = command.expandDepth.value_or(ViewState::allLevels),
        .foldConstants = !command.noFold,
        .showNames = command.showNames,
        .showTypes = command.showTypes,
        .leftToRight = command.leftToRight,
        .shortLists = command.shortLists};
    if (!command.scope.empty())
        view.root = requireCluster(structure, command.scope);
    for (const std::string& id : command.opened) {
        for (std::optional cluster = requireCluster(structure, id); cluster; cluster = parentOf(structure, *cluster))
            view.chosen[*cluster] = true;
    }
    return view;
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
    const std::shared_ptr<const Structure> structure = openStructure(command.model);
    checkExportPath(structure->model, QString::fromStdString(command.output));
    ViewState view = viewOf(command, *structure);
    Scene scene{.dark = command.dark, .allCaptureLines = !command.tracedCapturesOnly};
    for (const std::string& name : command.traces)
        scene.traces.push_back(requireTrace(*structure, name, view.root));
    if (!command.around.empty()) {
        const LitTrace trace = requireTrace(*structure, command.around, view.root);
        view.around = trace.spotlight;
        if (std::ranges::find(command.traces, command.around) == command.traces.end())
            scene.traces.push_back(trace);
    }
    if (!command.notes.empty())
        addNotes(scene, *structure, command.notes);
    for (const LitTrace& trace : scene.traces)
        view.chosen = revealing(*structure, view, trace.spotlight).chosen;

    // The geometry does not depend on the report, so inference and layout run side by side.
    const auto report = std::async(std::launch::async, reportOn, structure,
        ReportOptions{.check = !command.noFindings || command.finding > 0, .guessRoles = !command.noGuess})
                            .share();
    if (command.finding > 0) {
        const std::vector<Finding>& findings = report.get()->findings;
        if (command.finding > findings.size())
            throw CommandError(
                plainText(command.model.path) + " has only " + counted(findings.size(), "finding") + ".");
        scene.traces.push_back(traceOf(*structure, findings[command.finding - 1]));
        view.around = scene.traces.back().spotlight;
    }
    scene.diagram = DiagramBuilder(structure).build(view);
    scene.report = report.get();

    const ExportOptions options{
        .title = QString::fromStdString(command.title), .legend = !command.noLegend, .findings = !command.noFindings};
    for (const QString& remark : scene.diagram->notices + exportTo(command.output, scene, options))
        complain(remark);
    return exitSuccess;
}

} // namespace scopelens::cli
