#include "model/diff/change_log.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

/// Whether other nodes stand in place of a call of it, or of a function that calls it.
bool isInlined(const Pairing& pairing, Side side, FunctionId function)
{
    const Model& model = pairing.model(side);
    std::set<FunctionId> seen{function};
    for (std::vector waiting{function}; !waiting.empty();) {
        const std::vector<NodeId>& calls = model[waiting.back()].calls;
        waiting.pop_back();
        for (const NodeId call : calls) {
            if (const Replacement* replacement = pairing.replacementOf(side, call);
                replacement && replacement->nodes[opposite(side)].size() > 1)
                return true;
            if (const FunctionId caller = model[model[call].scope].function; caller && seen.insert(caller).second)
                waiting.push_back(caller);
        }
    }
    return false;
}

Wording wordingOfFunction(const ChangeLog& log, Side side, FunctionId id)
{
    const Model& model = log.pairing.model(side);
    const QString name = plainText(model[id].name);
    const std::vector<NodeId>& calls = model[id].calls;
    const bool inlined = isInlined(log.pairing, side, id);
    const char* verb =
        side == Before ? (inlined ? "inlined" : "removed") : (inlined ? "made of nodes that were there" : "added");
    return {
        Text("The function %1, with %2, was %3").arg(Text::name(model[id].name), counted(calls.size(), "call"), verb),
        Text("functions were ") + verb, {name}};
}

Wording wordingOfBody(const ChangeLog& log, Side side, ScopeId id)
{
    const Model& model = log.pairing.model(side);
    const NodeId owner = model[id].owner;
    const Text subject = scopeTitle(model, id) + (owner ? " of " + log.nameOf(side, owner) : Text()) + ", with "
        + counted(nodesWithin(model, id), "node") + ", ";
    const QStringList tally{scopeTitle(model, id)};
    const auto isFolded = [&](ScopeId body) { return log.pairing.isFolded(side, body); };
    if (isFolded(id))
        return side == Before ? Wording{subject + "was folded into the scope around it",
                                    "Ifs were folded into their parents, each leaving one branch", tally}
                              : Wording{subject + "holds what was in the scope around it",
                                    "new Ifs hold nodes that were in their parents", tally};
    if (side == Before && owner && std::ranges::any_of(model[owner].bodies, isFolded))
        return {subject + "was dropped when the If was folded", "other branches of folded Ifs were dropped", tally};
    return side == Before ? Wording{subject + "was removed", "scopes were removed", tally}
                          : Wording{subject + "was added", "scopes were added", tally};
}

} // namespace

void findScopeChanges(ChangeLog& log)
{
    const Pairing& pairing = log.pairing;
    for (const Side side : bothSides) {
        const Model& model = pairing.model(side);
        for (const ScopeId id : model.scopes.ids()) {
            const Scope& scope = model[id];
            if (pairing.scopes.of(side, id) || (scope.parent && !pairing.regions[side][scope.parent]))
                continue;
            if (side == Before && id < pairing.roots[Before] && pairing.regions[side][id] == pairing.roots[Before])
                continue;
            Change& change = log.add(side == Before ? ChangeKind::ScopeRemoved : ChangeKind::ScopeAdded, side, id,
                scope.kind == ScopeKind::Function ? wordingOfFunction(log, side, scope.function)
                                                  : wordingOfBody(log, side, id));
            if (scope.owner && !pairing.nodes.of(side, scope.owner))
                change.elements[side].emplace_back(scope.owner);
        }
    }
}

} // namespace scopelens
