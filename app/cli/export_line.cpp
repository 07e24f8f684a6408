#include "app/cli/export_line.h"

#include "app/cli/export_flags.h"
#include "app/cli/export_request.h"
#include "model/support/plain_text.h"
#include "views/diagram/element_path.h"
#include "views/diagram/instances.h"

#include <QRegularExpression>

namespace scopelens::cli {
namespace {

bool isSameTrace(const Trace& first, const Trace& second)
{
    return first.elements == second.elements && first.caption == second.caption && first.calls == second.calls;
}

/// Tries several ways to spell a picture, and believes only what reading them again gives.
class CommandWriter {
public:
    CommandWriter(const SceneRequest& wanted, const Report& report, const Progress& progress)
        : m_wanted(wanted), m_report(report), m_resolved(*report.resolved), m_builder(report.resolved),
          m_progress(progress), m_clusters(drawnClusters(wanted.view))
    {}

    ExportCommand run(ExportCommand start)
    {
        start.model.assumptions = m_report.assumed.given;
        if (m_report.profile) {
            start.model.profile = m_report.profile->events().path.toStdString();
            start.model.skipFirstRun = m_report.profile->choice.skipFirstRun;
        }
        spellOptions(start);
        std::optional<ExportCommand> best;
        for (const ExportCommand& opening : openingsOf(start)) {
            for (ExportCommand command : tracingsOf(opening)) {
                if (complete(command) && (!best || shellLineOf(command).size() < shellLineOf(*best).size()))
                    best = std::move(command);
            }
        }
        if (!best)
            throw Error(Error::Code::Usage,
                "No command gives this very picture. Perhaps its notes have changed, or could not be saved.");
        return *best;
    }

private:
    using Clusters = std::vector<std::pair<ClusterKey, bool>>;

    /// With whether each is open, inner ones first. An excerpt decides that by itself.
    Clusters drawnClusters(const ViewState& view) const
    {
        Clusters clusters;
        const std::function<void(const ClusterKey&)> add = [&](const ClusterKey& cluster) {
            const bool open = isOpen(m_resolved, view, cluster);
            if (open)
                std::ranges::for_each(childrenOf(m_resolved, cluster, m_wanted.options.groups), add);
            clusters.emplace_back(cluster, open);
        };
        if (view.excerpt.empty())
            std::ranges::for_each(topClusters(m_resolved, view), add);
        return clusters;
    }

    std::string idOf(const Element& element, const CallPath& calls = {}) const
    {
        return elementPath(m_resolved, {element, calls});
    }

    void spellOptions(ExportCommand& command) const
    {
        const DrawingOptions& options = m_wanted.options;
        const ViewState& view = m_wanted.view;
        command.noFold = !options.foldConstants;
        command.showNames = options.showNames;
        command.showTypes = options.showTypes;
        command.leftToRight = options.leftToRight;
        command.groups = options.groups;
        command.noGroups = !options.groups && view.root && kindOf(m_resolved, *view.root) == ClusterKind::Group;
        command.foldShapes = options.foldShapes;
        command.showAttributes = options.showAttributes;
        command.dark = m_wanted.dark;
        command.tracedCapturesOnly = !m_wanted.allCaptureLines;
        command.noDim = !m_wanted.dims;
        command.shortLists = view.shortLists && !options.foldShapes;
        command.fullLists = !view.shortLists && options.foldShapes;
        if (view.root)
            command.scope = clusterPath(m_resolved, *view.root);
        for (const ClusterKey& stack : options.groups ? view.spread : std::set<ClusterKey>())
            command.spread.push_back(clusterPath(m_resolved, stack));
        for (const Element& cell : view.openLists) {
            if (cell != Element())
                command.listed.push_back(idOf(cell));
        }
        if (const std::optional<Focus>& focus = view.excerpt.focus) {
            command.focus = idOf(focus->centre.element, focus->centre.calls);
            command.steps = {focus->upstream, focus->downstream};
        }
    }

    std::vector<ExportCommand> openingsOf(const ExportCommand& command) const
    {
        std::vector<ExportCommand> openings{command, command};
        openings.back().collapsed = true;
        openings.back().listFunctions =
            m_wanted.view.listsFunctions && topClusters(m_resolved, m_wanted.view).size() > 1;
        if (command.groups && command.foldShapes && command.showAttributes && command.showTypes) {
            ExportCommand& overview = openings.emplace_back(command);
            overview.overview = true;
            overview.groups = overview.foldShapes = overview.showAttributes = overview.showTypes = false;
        }
        return openings;
    }

    /// The ways to ask for the trace: by name or number where it has one, and by id.
    std::vector<ExportCommand> tracingsOf(const ExportCommand& command) const
    {
        std::vector<ExportCommand> ways;
        if (m_wanted.traces.empty())
            return {command};
        const Trace& trace = m_wanted.traces.front();
        const auto isTraced = [&](const Finding& finding) {
            return finding.message.brief().quoted() == trace.caption
                && isSameTrace(traceOf(m_resolved, finding), trace);
        };
        if (const auto finding = std::ranges::find_if(m_report.findings, isTraced);
            finding != m_report.findings.end()) {
            const auto number = static_cast<std::size_t>(finding - m_report.findings.begin()) + 1;
            ways.emplace_back(command).finding = number;
            ways.emplace_back(command).highlighted = {"finding:" + std::to_string(number)};
            return ways;
        }
        if (const ValueId value = valueOf(m_resolved, trace.elements.front())) {
            const std::string name(m_resolved.model[value].name);
            if (!name.empty() && !name.starts_with('[') && plainText(name).toStdString() == name) {
                ways.emplace_back(command).traces = {name};
                if (command.focus.empty())
                    ways.emplace_back(command).around = {name};
            }
        }
        if (trace.subject != Element()) {
            for (const char* prefix : {"", "upstream:", "downstream:"})
                ways.emplace_back(command).highlighted = {prefix + idOf(trace.subject, trace.calls)};
        } else {
            ExportCommand& marked = ways.emplace_back(command);
            marked.caption = trace.caption.toStdString();
            for (const Element& element : trace.elements)
                marked.marked.push_back(idOf(element, trace.calls));
        }
        return ways;
    }

    SceneRequest read(const ExportCommand& command)
    {
        m_progress.checkpoint();
        return requestOf(command, m_builder, [this] { return std::span(m_report.findings); }, {m_progress.stop});
    }

    /// Adds what the command still lacks, and tells whether it then gives the picture.
    bool complete(ExportCommand& command)
    {
        SceneRequest got = read(command);
        if (!std::ranges::equal(got.traces, m_wanted.traces, isSameTrace))
            return false;
        const ViewState& wanted = m_wanted.view;
        if (got.view.excerpt != wanted.excerpt && command.around.empty()) {
            for (const Element& element : wanted.excerpt.around)
                command.kept.push_back(idOf(element, wanted.excerpt.calls));
            command.noNeighbours = !wanted.excerpt.neighbours;
        }
        for (const NodeId node : wanted.unfolded) {
            if (m_wanted.options.foldShapes && !got.view.unfolded.contains(node))
                command.unfolded.push_back(idOf(node));
        }

        std::set<ClusterKey> opened; // Opening a cluster opens those around it.
        for (const auto& [cluster, open] : m_clusters) {
            if (!open || opened.contains(cluster) || isOpen(m_resolved, got.view, cluster))
                continue;
            command.opened.push_back(clusterPath(m_resolved, cluster));
            for (auto outer = parentOf(m_resolved, cluster); outer; outer = parentOf(m_resolved, *outer))
                opened.insert(*outer);
        }
        got = read(command);
        const std::vector<ClusterKey> listed = topClusters(m_resolved, got.view);
        for (const auto& [cluster, open] : m_clusters) {
            const bool isMissing = !parentOf(m_resolved, cluster) && !std::ranges::binary_search(listed, cluster);
            if (!open && (isMissing || isOpen(m_resolved, got.view, cluster)))
                command.closed.push_back(clusterPath(m_resolved, cluster));
        }
        return givesPicture(read(command));
    }

    bool givesPicture(const SceneRequest& got) const
    {
        const ViewState& wanted = m_wanted.view;
        const auto isSameNote = [](const auto& first, const auto& second) {
            return first.element == second.element && first.text == second.text;
        };
        return got.options == m_wanted.options && got.view.excerpt == wanted.excerpt
            && drawnClusters(got.view) == m_clusters
            && (!got.options.foldShapes || got.view.unfolded == wanted.unfolded)
            && got.notes.pins == m_wanted.notes.pins
            && std::ranges::equal(got.notes.notes, m_wanted.notes.notes, isSameNote);
    }

    const SceneRequest& m_wanted;
    const Report& m_report;
    const ResolvedModel& m_resolved;
    DiagramBuilder m_builder;
    const Progress& m_progress;
    Clusters m_clusters;
};

/// From "export" on.
QStringList argumentsOf(const ExportCommand& command)
{
    QStringList arguments{"export", QString::fromStdString(command.model.path)};
    const auto add = [&](const char* flag, const std::string& value) {
        // Apart from its flag, such a value would be taken for a flag itself.
        if (value.starts_with('-'))
            arguments << QString::fromStdString(flag + ('=' + value));
        else if (!value.empty())
            arguments << flag << QString::fromStdString(value);
    };
    const auto commas = [](std::initializer_list<int> numbers) {
        std::string text;
        for (const int number : numbers)
            text += (text.empty() ? "" : ",") + std::to_string(number);
        return text;
    };
    add("--member", command.model.member);
    add("-o", command.output);
    for (const Assumption& assumption : command.model.assumptions)
        add(Assumption::flagOf(assumption.kind), assumption.name + '=' + assumption.text);
    add("--profile", command.model.profile);
    if (command.model.skipFirstRun)
        arguments << "--skip-first-run";
    for (const auto& flag : exportSwitches) {
        if (command.*flag.member)
            arguments << flag.name;
    }
    for (const ExportChoice& choice : exportChoices)
        add(choice.name, command.*choice.isSecond ? choice.words[1] : "");
    add("--expand", command.expandDepth ? std::to_string(*command.expandDepth) : "");
    add("--finding", command.finding > 0 ? std::to_string(command.finding) : "");
    for (const auto& flag : exportLists) {
        for (const std::string& word : command.*flag.member)
            add(flag.name, word);
    }
    for (const auto& flag : exportTexts)
        add(flag.name, command.*flag.member);
    if (!command.focus.empty())
        add("--steps", commas({command.steps[0], command.steps[1]}));
    if (const std::optional<QRect>& crop = command.crop)
        add("--crop", commas({crop->x(), crop->y(), crop->width(), crop->height()}));
    return arguments;
}

} // namespace

ExportCommand commandFor(
    const SceneRequest& request, const Report& report, ExportCommand start, const Progress& progress)
{
    return CommandWriter(request, report, progress).run(std::move(start));
}

QString shellLineOf(const ExportCommand& command)
{
    static const QRegularExpression harmless(R"(\A[A-Za-z0-9_./:,+=-]+\z)");
    QString line = "scopelens";
    for (QString argument : argumentsOf(command))
        line += u' '
            + (harmless.match(argument).hasMatch() ? argument : u'\'' + argument.replace(u'\'', R"('\'')") + u'\'');
    return line;
}

} // namespace scopelens::cli
