#include "model/profile/attribution.h"

#include "model/profile/attributor.h"

#include <algorithm>

namespace scopelens {

template <class Visit> void Attributor::forEachLink(ScopeId graph, NodeId node, Visit visit)
{
    const auto& links = m_matcher.linksOf(graph);
    for (ScopeId scope = m_model[node].scope; scope != graph; scope = links.at(scope).outer)
        visit(scope, links.at(scope).holder);
}

Attribution Attributor::run() &&
{
    const Events roots = m_events.childrenOf(nullptr);
    const Event* firstRun = nullptr;
    Microseconds lastEnd = -1;
    for (const Event* event : roots) {
        if (event->kind == Event::Kind::Run) {
            firstRun = firstRun && firstRun->start <= event->start ? firstRun : event;
            lastEnd = std::max(lastEnd, event->end());
        }
    }
    Events loose;
    for (const Event* event : roots) {
        const bool isRun = event->kind == Event::Kind::Run;
        if (m_profile.choice.skipFirstRun && firstRun && (isRun ? event == firstRun : event->start <= firstRun->end()))
            continue;
        if (isRun) {
            for (const Event* pass : m_events.childrenOf(event))
                addPass(Model::main, *pass);
        } else if (event->start > lastEnd && !m_events.cutOff.isEmpty()) {
            loose.push_back(event);
        } else if (event->kind == Event::Kind::Graph) {
            addPass(Model::main, *event);
        } else {
            addNodes(Model::main, {&event, 1}); // Run by another thread, beside the rest of its graph.
        }
    }
    addUnfinishedRun(loose);
    return std::move(m_result);
}

void Attributor::countRuns(ScopeId scope, std::uint64_t runs)
{
    m_profile.scopes[scope].runs = m_profile.scopes[scope].runs.value_or(0) + runs;
}

std::vector<ScopeId> Attributor::bestOf(std::span<const ScopeId> scopes, std::span<const Event* const> nodes)
{
    std::vector<ScopeId> best;
    std::int64_t bestScore = 0;
    for (const ScopeId scope : scopes) {
        m_progress.checkpoint();
        // Among equals, one that has no node left over.
        std::int64_t score = m_matcher.kernelsIn(scope) == nodes.size() ? 1 : 0;
        for (const Event* event : nodes)
            score += std::int64_t{2} * m_matcher.match(scope, event->kernel).weight;
        if (score > std::exchange(bestScore, std::max(score, bestScore)))
            best.clear();
        if (score == bestScore)
            best.push_back(scope);
    }
    return best;
}

void Attributor::addPass(ScopeId scope, const Event& pass)
{
    countRuns(scope, 1);
    m_profile.scopes[scope].total += pass.duration;
    addNodes(scope, m_events.childrenOf(&pass));
}

void Attributor::addNodes(ScopeId graph, std::span<const Event* const> events)
{
    std::map<NodeId, std::uint64_t> moved;
    for (const Event* event : events) {
        m_progress.checkpoint();
        const auto [node, weight] = m_matcher.match(graph, event->kernel);
        if (!node) {
            addUnmatched(graph, *event, false, weight > 0);
            continue;
        }
        addNode(node, *event);
        if (m_model[node].scope == graph)
            continue;
        ++moved[node];
        forEachLink(graph, node, [&](ScopeId scope, NodeId holder) {
            m_profile.scopes[scope].total += event->duration;
            if (holder)
                m_profile.nodes[holder].total += event->duration;
        });
    }
    // A folded branch or an inlined function has no passes of its own, and ran as often as its nodes.
    std::map<ScopeId, std::uint64_t> runs;
    for (const auto& [node, count] : moved) {
        forEachLink(graph, node, [&](ScopeId scope, NodeId) { runs.try_emplace(scope, 1); });
        runs[m_model[node].scope] = std::max(runs[m_model[node].scope], count);
    }
    for (const auto& [scope, count] : runs)
        countRuns(scope, count);
}

Microseconds Attributor::selfTimeOf(const Event& event) const
{
    Microseconds self = event.duration;
    for (const Event* pass : m_events.childrenOf(&event))
        self -= pass->duration;
    return std::max<Microseconds>(self, 0);
}

void Attributor::addNode(NodeId node, const Event& event)
{
    Profile::OfNode& own = m_profile.nodes[node];
    ++own.runs;
    own.self += selfTimeOf(event);
    own.total += event.duration;
    own.kernel = own.kernel ? own.kernel : event.kernel;
    m_result.kernels.insert(event.kernel);
    m_result.fitting.insert(event.kernel);

    const auto [place, isNew] =
        m_seen.try_emplace(std::uint64_t{node.index()} << 32 | event.shapes.index(), own.seen.size());
    Profile::Seen& seen =
        isNew ? own.seen.emplace_back(Profile::Seen{event.shapes, 0, m_iteration}) : own.seen[place->second];
    ++seen.runs;
    seen.firstIteration = std::min(seen.firstIteration, m_iteration);
    seen.lastIteration = std::max(seen.lastIteration, m_iteration);
    if (event.inner > 0)
        addBodies(node, event);
}

void Attributor::addBodies(NodeId owner, const Event& event)
{
    const Node& node = m_model[owner];
    const std::int64_t outerIteration = m_iteration;
    std::map<ScopeId, std::int64_t> passes;
    for (const Event* pass : m_events.childrenOf(&event)) {
        const ScopeId body = bodyOf(owner, *pass);
        if (!body)
            continue;
        if (!node.is("If"))
            m_iteration = m_iterations[body] = passes[body]++;
        addPass(body, *pass);
        m_iterations.erase(body);
    }
    m_iteration = outerIteration;
}

bool Attributor::mayVanish(ScopeId scope) const
{
    return std::ranges::all_of(m_model[scope].nodes, [&](NodeId id) {
        const Node& node = m_model[id];
        const auto isSettled = [&](std::size_t slot) {
            const ValueId value = m_resolved.names.operand(id, slot);
            return !value || isConstant(m_model, value) || (m_model[value].node && m_model[value].scope == scope);
        };
        return node.is("Identity")
            || std::ranges::all_of(std::views::iota(std::size_t{0}, node.inputs.size()), isSettled);
    });
}

ScopeId Attributor::bodyOf(NodeId owner, const Event& pass)
{
    const Node& node = m_model[owner];
    if (node.bodies.size() == 1)
        return node.bodies.front();
    const Events nodes = m_events.childrenOf(&pass);
    std::vector<ScopeId> best = bestOf(node.bodies, nodes);
    if (nodes.empty())
        std::erase_if(best, [&](ScopeId body) { return !mayVanish(body); });
    if (best.size() == 1)
        return best.front();
    if (const ScopeId taken = branchInIteration(m_resolved, m_inference, owner, m_iterations))
        return taken;
    m_result.undecided.insert(owner);
    for (const Event* event : nodes) {
        const bool fits = !best.empty() && m_matcher.match(best.front(), event->kernel).weight > 0;
        addUnmatched(node.scope, *event, fits, fits);
    }
    return {};
}

void Attributor::addUnmatched(ScopeId around, const Event& event, bool eitherBranch, bool fits)
{
    const auto [place, isNew] = m_unmatched.try_emplace({event.kernel, around}, m_profile.unmatched.size());
    if (isNew)
        m_profile.unmatched.push_back({event.kernel, around, eitherBranch});
    ++m_profile.unmatched[place->second].runs;
    m_profile.unmatched[place->second].self += selfTimeOf(event);
    m_result.kernels.insert(event.kernel);
    if (isNew && (fits || m_matcher.isMadeUp(event.kernel)))
        m_result.fitting.insert(event.kernel);
    for (const Event* pass : m_events.childrenOf(&event))
        addPassSomewhere(around, *pass, eitherBranch);
}

const std::vector<ScopeId>& Attributor::bodiesBelow(ScopeId outer)
{
    constexpr std::size_t most = 2000;
    const auto [known, isNew] = m_bodiesBelow.try_emplace(outer, m_model[outer].children);
    std::vector<ScopeId>& scopes = known->second;
    if (!isNew)
        return scopes;
    std::erase_if(scopes, [&](ScopeId scope) { return !m_model[scope].owner; });
    for (std::size_t next = 0; next < scopes.size() && scopes.size() < most; ++next)
        std::ranges::copy(std::vector(m_model[scopes[next]].children), std::back_inserter(scopes));
    for (const ScopeId scope : m_model.scopes.ids()) {
        if (m_model[scope].function && m_model[scope].function != m_model[outer].function && m_model[scope].owner
            && scopes.size() < most)
            scopes.push_back(scope);
    }
    return scopes;
}

ScopeId Attributor::addPassSomewhere(ScopeId around, const Event& pass, bool eitherBranch)
{
    const Events nodes = m_events.childrenOf(&pass);
    const std::vector<ScopeId> best = bestOf(bodiesBelow(around), nodes);
    const auto fitsBest = [&](const Event* event) { return m_matcher.match(best.front(), event->kernel).weight > 0; };
    if (!eitherBranch && best.size() == 1 && std::ranges::any_of(nodes, fitsBest)) {
        addPass(best.front(), pass);
        return best.front();
    }
    for (const Event* event : nodes)
        addUnmatched(around, *event, eitherBranch, !best.empty() && fitsBest(event));
    return {};
}

Attribution attributeEvents(
    const ResolvedModel& resolved, const Inference& inference, Profile& profile, const Progress& progress)
{
    return Attributor(resolved, inference, profile, progress).run();
}

} // namespace scopelens
