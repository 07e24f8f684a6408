// Faults in the order of nodes.
#include "model/analysis/names/components.h"
#include "model/analysis/names/run_order.h"
#include "model/checks/repairs.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

namespace scopelens {
namespace {

/// Which nodes each node waits for in its own scope, through its inputs and through what its bodies capture.
struct Dependencies {
    explicit Dependencies(const ResolvedModel& resolved)
    {
        for (const NodeId id : resolved.model.nodes.ids())
            producers.push_back(transformed(producersFor(resolved.model, resolved.names, id), &NodeId::index));
        components = strongComponents(producers);
    }

    Successors producers;
    std::vector<std::uint32_t> components;
};

/// Where a node reuses a name, the order says which definition a read means.
std::unordered_set<ScopeId> scopesThatReuseNames(const Checker& checker)
{
    std::unordered_set<ScopeId> scopes;
    for (const ValueId value : checker.model.values.ids()) {
        if (checker.model[value].node && checker.names.hiddenBy(value))
            scopes.insert(checker.model[value].scope);
    }
    return scopes;
}

void reportEarlyRead(Checker& checker, ReadId id, NodeId holder, bool sortsSafely)
{
    const Read& read = checker.names[id];
    const Value& value = checker.model[read.value];
    const Text producer = checker.text(value.node);
    checker
        .add(code::useBeforeDefinition, checker.at(id),
            Text("%1, but %2, which defines it, stands after %3 in %4. Nodes must be listed in the order in "
                 "which they can run.")
                .arg(checker.text(id), producer, holder == read.node ? "the reader" : checker.text(holder),
                    checker.text(value.scope)),
            Text("Move %1, and the nodes that it needs, before %2. A sort must count what subgraphs read.")
                .arg(producer, checker.text(holder)),
            {checker.at(read.value)})
        .repairs = {{"Sort the nodes of " + checker.text(value.scope), edit::SortNodes{value.scope}, sortsSafely}};
}

ReadId readBetween(const Checker& checker, NodeId producer, NodeId consumer)
{
    for (const ValueId value : checker.model[producer].outputs) {
        for (const ReadId read : checker.names.readsOf(value)) {
            if (readerIn(checker.model, checker.names[read], checker.model[producer].scope) == consumer)
                return read;
        }
    }
    return {};
}

void reportCycle(Checker& checker, const Dependencies& dependencies, ReadId closing, NodeId holder)
{
    // The edges lead to producers, so the data flows the other way round.
    const auto cycle = cycleThrough(dependencies.producers, dependencies.components, holder.index());
    constexpr qsizetype mostSteps = 8;
    Texts steps;
    std::vector<Place> related;
    NodeId producer = holder;
    for (const std::uint32_t index : cycle | std::views::reverse) {
        const NodeId consumer(index);
        closing = readBetween(checker, producer, consumer);
        const Read& read = checker.names[closing];
        related.push_back(checker.at(read.value));
        related.push_back(checker.at(closing));
        if (steps.size() < mostSteps || consumer == holder) {
            steps.append(Text::name(checker.model[read.value].name)
                + (read.captured() ? Text::aside("captured in " + checker.text(read.scope)) : Text()) + " → "
                + checker.text(consumer));
        } else if (steps.size() == mostSteps) {
            steps.append(Text("…"));
        }
        producer = consumer;
    }
    const std::string_view name = nameRead(checker.model, checker.names[closing]);
    checker.add(code::cycle, checker.at(holder, name),
        Text("%1 needs its own result, so no order of the nodes can work: %2 → %3.")
            .arg(checker.located(holder), checker.text(holder), steps.join(Text(" → "))),
        Text("Break the cycle: instead of %1, read a value that does not come from %2. To feed a result back, "
             "make it the state of a Loop.")
            .arg(Text::name(name), checker.text(holder)),
        related);
}

void checkLateReads(Checker& checker, const Dependencies& dependencies)
{
    std::unordered_set<std::uint32_t> reportedCycles;
    const std::unordered_set<ScopeId> reusing = scopesThatReuseNames(checker);
    for (const ReadId id : checker.names.reads().ids()) {
        const Read& read = checker.names[id];
        if (!read.late)
            continue;
        const Value& value = checker.model[read.value];
        const NodeId holder = readerIn(checker.model, read, value.scope);
        const std::uint32_t component = dependencies.components[holder.index()];
        const bool isCycle = component == dependencies.components[value.node.index()];
        // ONNX Runtime writes the nodes of an .ort file in any order.
        if (!isCycle && !checker.model.isOrt())
            reportEarlyRead(checker, id, holder, !reusing.contains(value.scope));
        else if (isCycle && reportedCycles.insert(component).second)
            reportCycle(checker, dependencies, id, holder);
    }
}

/// A name in a body that a later node around it defines again.
struct Reuse {
    ValueId inner;
    ValueId outer;
};
using ReusesByOwner = std::map<NodeId, std::vector<Reuse>>;

class ReuseFinder {
public:
    explicit ReuseFinder(const ResolvedModel& resolved) : m_model(resolved.model), m_names(resolved.names) {}

    ReusesByOwner run()
    {
        for (const ScopeId scope : m_model.scopes.ids()) {
            if (!m_model[scope].owner)
                visit(scope);
        }
        return std::move(m_reuses);
    }

private:
    void visit(ScopeId id)
    {
        const Scope& scope = m_model[id];
        std::vector<ValueId> results;
        for (const NodeId node : scope.nodes)
            std::ranges::copy(m_model[node].results(), std::back_inserter(results));
        if (scope.owner) {
            m_ownerIn[scope.parent] = scope.owner;
            for (const ValueId value : scope.inputs)
                lookOutwards(value);
            for (const ValueId value : scope.initializers) {
                if (m_model[value].kind != ValueKind::Input)
                    lookOutwards(value);
            }
            for (const ValueId value : results)
                lookOutwards(value);
        }
        if (scope.children.empty())
            return;
        for (const ValueId value : results)
            m_open[m_model[value].name].push_back(value);
        for (const ScopeId child : scope.children) {
            if (m_model[child].owner)
                visit(child);
        }
        for (const ValueId value : results)
            m_open[m_model[value].name].pop_back();
    }

    void lookOutwards(ValueId inner)
    {
        const auto found = m_open.find(m_model[inner].name);
        if (found == m_open.end() || found->second.empty() || m_names.hiddenBy(inner))
            return;
        const ValueId outer = found->second.back();
        if (const NodeId owner = m_ownerIn[m_model[outer].scope]; owner != m_model[outer].node)
            m_reuses[owner].push_back({inner, outer});
    }

    const Model& m_model;
    const Names& m_names;
    std::unordered_map<std::string_view, std::vector<ValueId>> m_open;
    Table<ScopeId, NodeId> m_ownerIn{m_model.scopes.size()}; ///< The node through which the walk has gone down.
    ReusesByOwner m_reuses;
};

void reportReuse(Checker& checker, NodeId owner, const Reuse& reuse)
{
    const Text name = Text::name(checker.model[reuse.inner].name);
    checker
        .add(code::orderDependentName, checker.at(reuse.inner),
            Text("%1 is %2, and later also %3. That is valid in this order, but the second node does not depend "
                 "on %4, so a tool may move it to the front, and then the names clash.")
                .arg(name, checker.text(reuse.inner), checker.text(reuse.outer), checker.text(owner)),
            Text("Rename %1 in %2.").arg(name, checker.text(checker.model[reuse.inner].scope)),
            {checker.at(reuse.outer)})
        .repairs = repairs::renaming(checker, reuse.inner);
}

/// Finds what depends on 64 owners at a time, with a bit for each.
void checkReuses(Checker& checker, const Dependencies& dependencies, const ReusesByOwner& reuses)
{
    const auto& components = dependencies.components;
    std::vector<std::uint32_t> producersFirst(components.size());
    std::iota(producersFirst.begin(), producersFirst.end(), 0);
    std::ranges::sort(producersFirst, {}, [&](std::uint32_t node) { return components[node]; });

    for (auto first = reuses.begin(); first != reuses.end();) {
        std::vector<std::uint64_t> after(components.size());
        auto last = first;
        for (std::uint64_t bit = 1; bit != 0 && last != reuses.end(); bit <<= 1)
            after[components[last++->first.index()]] |= bit;
        for (const std::uint32_t node : producersFirst) {
            for (const std::uint32_t producer : dependencies.producers[node])
                after[components[node]] |= after[components[producer]];
        }
        for (std::uint64_t bit = 1; first != last; bit <<= 1, ++first) {
            for (const Reuse& reuse : first->second) {
                if ((after[components[checker.model[reuse.outer].node.index()]] & bit) == 0)
                    reportReuse(checker, first->first, reuse);
            }
        }
    }
}

} // namespace

void checkOrder(Checker& checker)
{
    const ReusesByOwner reuses = checker.model.isOrt() ? ReusesByOwner() : ReuseFinder(checker.resolved).run();
    if (reuses.empty() && std::ranges::none_of(checker.names.reads(), &Read::late))
        return;
    const Dependencies dependencies(checker.resolved);
    checkLateReads(checker, dependencies);
    if (!reuses.empty())
        checkReuses(checker, dependencies, reuses);
}

} // namespace scopelens
