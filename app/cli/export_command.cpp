#include "app/cli/export_command.h"

#include "app/cli/console.h"
#include "model/analysis/trace.h"
#include "model/notes/notes.h"
#include "model/support/plain_text.h"
#include "views/diagram/cluster_tree.h"
#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/scene.h"
#include "views/export/export.h"

#include <future>

namespace scopelens::cli {
namespace {

constexpr std::size_t mostCaptionLines = 6;

ClusterKey requireCluster(const Structure& structure, const std::string& id)
{
    if (auto cluster = findCluster(structure, id))
        return *cluster;
    throw CommandError(plainText(structure.model.path) + " has no scope with the id " + plainText(id)
        + ". scopelens inspect lists the ids.");
}

/// A value with one read is told from that read, which names the way there.
QString captionOf(const Structure& structure, ValueId value)
{
    const auto reads = structure.names.readsOf(value);
    return reads.size() == 1 ? traceText(structure, reads.front()) : traceText(structure, value);
}

LitTrace requireTrace(const Structure& structure, const std::string& name, const std::optional<ClusterKey>& root)
{
    NameTrace trace = traceName(structure, name, root ? root->scope : ScopeId());
    if (!trace.found())
        trace = traceName(structure, name);
    if (!trace.found())
        throw CommandError(
            plainText(structure.model.path) + " neither defines nor reads the name " + plainText(name) + ".");

    QStringList lines;
    for (const ValueId value : trace.definitions | std::views::take(mostCaptionLines))
        lines.append(captionOf(structure, value));
    if (trace.definitions.size() > mostCaptionLines)
        lines.append("and " + counted(trace.definitions.size() - mostCaptionLines, "more definition"));
    if (!trace.unresolved.empty())
        lines.append(traceText(structure, trace.unresolved.front()));
    return {spotlightOf(structure, trace), lines.join(u'\n')};
}

void addNotes(Scene& scene, const Structure& structure, const std::string& path)
{
    const PlacedNotes placed = placeNotes(structure, readNotes(QString::fromStdString(path)));
    for (const PlacedNotes::Entry& note : placed.notes)
        scene.notes.push_back({note.subject, note.text});
    for (const ValueId pin : placed.pins) {
        if (pin)
            scene.traces.push_back({spotlightOf(structure, pin), captionOf(structure, pin)});
    }
}

ViewState viewOf(const ExportCommand& command, const Structure& structure)
{
    ViewState view{.openDepth = command.expandDepth.value_or(ViewState::allLevels),
        .foldConstants = !command.noFold,
        .showNames = command.showNames,
        .showTypes = command.showTypes,
        .leftToRight = command.leftToRight};
    if (!command.scope.empty())
        view.root = requireCluster(structure, command.scope);
    for (const std::string& id : command.opened) {
        for (std::optional cluster = requireCluster(structure, id); cluster; cluster = parentOf(structure, *cluster))
            view.chosen[*cluster] = true;
    }
    return view;
}

} // namespace

int run(const ExportCommand& command)
{
    const QString output = QString::fromStdString(command.output);
    if (!exportFormatOf(output))
        throw CommandError(
            "Cannot write " + plainText(command.output) + ": the name must end in .svg, .png, .pdf or .dot.");

    const std::shared_ptr<const Structure> structure = openStructure(command.model);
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
        std::ranges::copy(spotlightOf(findings[command.finding - 1]), std::back_inserter(view.around));
    }
    scene.diagram = DiagramBuilder(structure).build(view);
    scene.report = report.get();

    const ExportOptions options{
        .title = QString::fromStdString(command.title), .legend = !command.noLegend, .findings = !command.noFindings};
    for (const QString& remark : scene.diagram->notices + exportScene(scene, output, options))
        complain(remark);
    return exitSuccess;
}

} // namespace scopelens::cli
