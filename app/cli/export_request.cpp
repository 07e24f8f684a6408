#include "app/cli/export_request.h"

#include "model/analysis/address/address.h"
#include "model/analysis/address/element_path.h"
#include "model/analysis/tracing/trace.h"
#include "model/support/plain_text.h"
#include "views/diagram/framing.h"
#include "views/diagram/overview.h"

namespace scopelens::cli {
namespace {

constexpr std::string_view findingPrefix = "finding:";

class RequestReader {
public:
    RequestReader(const ExportCommand& command, DiagramBuilder& builder, const ReportSource& report)
        : m_command(command), m_builder(builder), m_resolved(*builder.resolved()), m_report(report)
    {}

    SceneRequest run()
    {
        readOptions();
        readStart();
        for (const std::string& id : m_command.opened)
            std::ranges::for_each(clustersNamed(m_resolved, id), [this](const ClusterKey& cluster) { open(cluster); });
        readTraces();
        readNotesFile();
        readHighlights();
        readExcerpt();
        readDetails();
        return std::move(m_request);
    }

private:
    Error lacking(const QString& what) const
    {
        return Error(Error::Code::Usage, plainText(m_resolved.model.path) + u' ' + what + u'.');
    }

    Address elementAt(std::string_view id) const
    {
        if (auto address = findElement(m_resolved, id))
            return *address;
        throw lacking("has nothing with the id " + plainText(id));
    }

    /// With the longest of their call paths.
    Trace elementsAt(const ExportCommand::Words& ids) const
    {
        Trace all;
        for (const std::string& id : ids) {
            const Address address = elementAt(id);
            all.elements.push_back(address.element);
            if (address.calls.size() > all.calls.size())
                all.calls = address.calls;
        }
        return all;
    }

    NameTrace find(const std::string& name) const
    {
        const NameTrace near = traceName(m_resolved, name, m_view.root ? m_view.root->scope : ScopeId());
        return near.found() ? near : traceName(m_resolved, name);
    }

    Trace findingTrace(std::size_t number) const
    {
        const std::span<const Finding> findings = m_report().findings;
        if (number == 0)
            throw Error(Error::Code::Usage, "A finding is named by its number, from 1 on.");
        if (number > findings.size())
            throw lacking("has only " + counted(findings.size(), "finding"));
        return traceOf(m_report(), findings[number - 1]);
    }

    void readOptions()
    {
        const auto namesGroup = [this](const std::string& id) {
            return kindOf(m_resolved, clustersNamed(m_resolved, id).front()) == ClusterKind::Group;
        };
        const bool groups = m_command.groups || m_command.overview
            || (!m_command.scope.empty() && namesGroup(m_command.scope))
            || std::ranges::any_of(m_command.opened, namesGroup) || std::ranges::any_of(m_command.closed, namesGroup)
            || !m_command.spread.empty();
        m_request.options = {.foldConstants = !m_command.noFold,
            .showNames = m_command.showNames,
            .showTypes = m_command.showTypes || m_command.overview,
            .leftToRight = m_command.leftToRight,
            .groups = groups && !m_command.noGroups,
            .foldShapes = m_command.foldShapes || m_command.overview,
            .showAttributes = m_command.showAttributes || m_command.overview};
        m_request.dark = m_command.dark;
        m_request.allCaptureLines = !m_command.tracedCapturesOnly;
        m_request.dims = !m_command.noDim;
    }

    void readStart()
    {
        if (!m_command.scope.empty())
            m_view.root = clustersNamed(m_resolved, m_command.scope).front();
        if (m_command.overview)
            m_view = overview(m_builder, m_request.options, m_view.root);
        if (m_command.collapsed) {
            m_view = withAllOpen(m_view, false);
            m_view.listsFunctions = false;
        }
        m_view.listsFunctions = m_view.listsFunctions || m_command.listFunctions;
        m_view.shortLists = (m_command.shortLists || m_request.options.foldShapes) && !m_command.fullLists;
        if (m_command.expandDepth) {
            m_view.openDepth = *m_command.expandDepth;
            std::erase_if(m_view.chosen, [](const auto& choice) { return !choice.first.group; });
        }
    }

    void open(const ClusterKey& cluster)
    {
        for (auto outer = parentOf(m_resolved, cluster); outer; outer = parentOf(m_resolved, *outer))
            m_view.chosen[*outer] = true;
        if (!isOpen(m_resolved, m_view, cluster))
            m_view = toggling(m_resolved, m_view, cluster);
    }

    void readTraces()
    {
        for (const std::string& name : m_command.traces) {
            if (!find(name).found())
                throw lacking("neither defines nor reads the name " + plainText(name));
            m_request.traces.push_back(traceOf(m_resolved, find(name)));
        }
        if (m_command.finding > 0)
            m_request.traces.push_back(findingTrace(m_command.finding));
        if (m_request.traces.empty())
            return;

        Trace all = m_request.traces.front();
        for (const Trace& trace : m_request.traces | std::views::drop(1)) {
            extend(all.elements, trace.elements);
            all.subject = {};
        }
        const std::optional<ClusterKey> root = m_view.root;
        m_view = m_command.overview ? framing(m_builder, m_request.options, m_view, all, usualRoom)
                                    : revealing(m_resolved, m_view, all.elements);
        m_view.root = root;
    }

    void readNotesFile()
    {
        if (m_command.notes.empty())
            return;
        m_request.notes =
            placeNotes(m_resolved, notesAbout(m_resolved.model, readNotes(QString::fromStdString(m_command.notes))));
        if (m_command.noPins)
            m_request.notes.pins.clear();
        if (m_command.noNotes)
            m_request.notes.notes.clear();
    }

    Trace highlightOf(std::string_view what) const
    {
        if (what.starts_with(findingPrefix))
            return findingTrace(plainText(what.substr(findingPrefix.size())).toUInt());
        for (const std::string_view prefix : {"upstream:", "downstream:"}) {
            if (what.starts_with(prefix))
                return reachTrace(m_resolved, elementAt(what.substr(prefix.size())), prefix == "upstream:");
        }
        const Address address = elementAt(what);
        const Trace trace = traceOf(m_resolved, address);
        return trace.elements.empty() ? Trace{{address.element}, nameOf(m_resolved, address.element), address.calls}
                                      : trace;
    }

    void readHighlights()
    {
        for (const std::string& what : m_command.highlighted)
            m_request.traces.push_back(highlightOf(what));
        if (!m_command.marked.empty())
            m_request.traces.emplace_back(elementsAt(m_command.marked)).caption =
                QString::fromStdString(m_command.caption);
    }

    /// A value is traced as well. Where no value has the name, every node that has it is kept.
    void addAround(const std::string& name, ElementSet& nodes)
    {
        if (const NameTrace found = find(name); found.found()) {
            const Trace trace = traceOf(m_resolved, found);
            if (!contains(m_request.traces, trace.elements, &Trace::elements))
                m_request.traces.push_back(trace);
            return;
        }
        const std::size_t before = nodes.size();
        for (const NodeId node : m_resolved.model.nodes.ids()) {
            if (!name.empty() && m_resolved.model[node].name == name)
                nodes.emplace_back(node);
        }
        if (nodes.size() == before)
            throw lacking("neither defines nor reads the name " + plainText(name) + ", and has no such node");
    }

    void readExcerpt()
    {
        Trace kept = elementsAt(m_command.kept);
        for (const std::string& name : m_command.around)
            addAround(name, kept.elements);
        if (!m_command.around.empty() || (m_command.finding > 0 && !m_command.overview))
            std::ranges::copy(annotatedElements(m_resolved, m_request), std::back_inserter(kept.elements));
        if (!m_command.focus.empty())
            m_view.excerpt = {.focus = Focus{elementAt(m_command.focus), m_command.steps[0], m_command.steps[1]}};
        else if (!kept.elements.empty())
            m_view.excerpt = {std::move(kept.elements), kept.calls, !m_command.noNeighbours};
    }

    void readDetails()
    {
        for (const std::string& id : m_command.closed) {
            for (const ClusterKey& cluster : clustersNamed(m_resolved, id))
                m_view.chosen[cluster] = false;
        }
        for (const std::string& id : m_command.spread)
            std::ranges::copy(clustersNamed(m_resolved, id), std::inserter(m_view.spread, m_view.spread.end()));
        for (const std::string& id : m_command.unfolded) {
            const NodeId node = nodeOf(m_resolved, elementAt(id).element);
            if (!node)
                throw lacking("has no node with the id " + plainText(id));
            m_view.unfolded.insert(node);
        }
        for (const std::string& id : m_command.listed)
            m_view.openLists.insert(elementAt(id).element);
    }

    const ExportCommand& m_command;
    DiagramBuilder& m_builder;
    const ResolvedModel& m_resolved;
    const ReportSource& m_report;

    SceneRequest m_request;
    ViewState& m_view = m_request.view;
};

} // namespace

bool namesFinding(const ExportCommand& command)
{
    return command.finding > 0 || std::ranges::any_of(command.highlighted, [](const std::string& what) {
        return what.starts_with(findingPrefix);
    });
}

SceneRequest requestOf(const ExportCommand& command, DiagramBuilder& builder, const ReportSource& report)
{
    return RequestReader(command, builder, report).run();
}

} // namespace scopelens::cli
