#include "model/profile/attributor.h"

#include <algorithm>

namespace scopelens {

/// An owner is written after its bodies, so the events at the end of a file that is cut off have none. They lead
/// ever deeper: some nodes of main, the passes of an owner, some nodes of its last pass, and so on.
void Attributor::addUnfinishedRun(const Events& loose)
{
    constexpr std::ptrdiff_t lookahead = 32;
    ScopeId open = Model::main;
    std::unordered_set<NodeId> done;
    const auto lengthen = [&](ScopeId scope, Microseconds time) {
        for (; scope && m_model[scope].owner; scope = m_model[scope].parent) {
            m_profile.scopes[scope].total += time;
            m_profile.nodes[m_model[scope].owner].total += time;
        }
        m_profile.scopes[Model::main].total += time;
    };
    if (!loose.empty())
        countRuns(Model::main, 1);
    for (auto next = loose.begin(); next != loose.end(); ++next) {
        const Event& event = **next;
        if (event.kind == Event::Kind::Graph && next == loose.begin() && loose.size() == 1 && fitsMain(event)) {
            m_profile.scopes[Model::main].total += event.duration;
            addNodes(Model::main, m_events.childrenOf(&event));
            continue;
        }
        if (event.kind == Event::Kind::Graph) {
            const ScopeId body = addPassSomewhere(open, event, false);
            if (body)
                m_profile.nodes[m_model[body].owner].total += event.duration;
            lengthen(body ? m_model[body].parent : open, event.duration);
            continue;
        }
        const NodeId node = m_matcher.match(open, event.kernel).node;
        const bool followsPass = next != loose.begin() && (*(next - 1))->kind == Event::Kind::Graph;
        if (!node || m_model[node].scope != open || followsPass || done.contains(node)) {
            const auto end = std::find_if(next, next + std::min(lookahead, loose.end() - next),
                [](const Event* other) { return other->kind != Event::Kind::Node; });
            const std::vector<ScopeId> best = bestOf(bodiesBelow(open), {next, end});
            const NodeId inner = best.size() == 1 ? m_matcher.match(best.front(), event.kernel).node : NodeId();
            if (inner && !m_model[m_model[inner].scope].function) {
                for (ScopeId scope = m_model[inner].scope; scope && scope != open; scope = m_model[scope].parent)
                    countRuns(scope, 1);
                open = m_model[inner].scope;
            }
        }
        if (const NodeId found = m_matcher.match(open, event.kernel).node;
            found && m_model[found].scope == open && !done.insert(found).second)
            addUnmatched(open, event, false, true);
        else
            addNodes(open, {next, 1});
        lengthen(open, event.duration);
    }
}

bool Attributor::fitsMain(const Event& pass)
{
    std::vector<ScopeId> scopes = bodiesBelow(Model::main);
    scopes.insert(scopes.begin(), Model::main);
    return bestOf(scopes, m_events.childrenOf(&pass)).front() == Model::main;
}

} // namespace scopelens
