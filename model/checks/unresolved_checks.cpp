// Names that mean nothing to their reader.
#include "model/analysis/names/glow.h"
#include "model/checks/checker.h"
#include "model/checks/lost_names.h"

#include <algorithm>

namespace scopelens {
namespace {

Repair redirectTo(const Checker& checker, ReadId read, ValueId value, bool safe)
{
    return {Text("Read %1 in place of %2")
                .arg(Text::name(checker.model[value].name), Text::name(nameRead(checker.model, checker.names[read]))),
        edit::Redirect{read, value}, safe};
}

void reportUndefined(Checker& checker, ReadId id, const LostNames& lost)
{
    using Evidence = LostNames::Candidate::Evidence;
    const Read& read = checker.names[id];
    const Text name = Text::name(nameRead(checker.model, read));
    const auto suggestions = lost.candidatesFor(id);
    if (suggestions.empty()) {
        const bool inBody = static_cast<bool>(checker.model[read.scope].owner);
        checker.add(code::undefinedName, checker.at(id),
            checker.text(id) + ", but nothing in the model defines it."
                + (inBody ? " A tool may have removed it as unused, without looking inside subgraphs." : ""),
            Text("Restore the input, initializer or node that defines %1, or read another value.").arg(name));
        return;
    }

    const Value& best = checker.model[suggestions.front().value];
    Text message =
        Text("%1, but only %2 exists, in %3.").arg(checker.text(id), Text::name(best.name), checker.text(best.scope));
    const Evidence evidence = suggestions.front().evidence;
    if (evidence == Evidence::Producer)
        message = Text("%1, but nothing defines it. The node that it is named after, %2, now makes %3.")
                      .arg(checker.text(id), checker.located(best.node), Text::name(best.name));
    else if (evidence == Evidence::Unread)
        message = Text("%1, but nothing defines it. %2 in %3 has its declared type and shape, and nothing reads that.")
                      .arg(checker.text(id), Text::name(best.name), checker.text(best.scope));
    if (evidence == Evidence::Renamed && best.scope != read.scope)
        message += " A tool probably renamed one graph and missed the other.";
    std::vector<Place> related;
    Texts others;
    std::vector<Repair> repairs;
    for (const auto& suggestion : suggestions) {
        if (!related.empty())
            others.append(Text::name(checker.model[suggestion.value].name));
        related.push_back(checker.at(suggestion.value));
        repairs.push_back(
            redirectTo(checker, id, suggestion.value, suggestions.size() == 1 && evidence <= Evidence::Renamed));
    }
    if (!others.isEmpty())
        message += " Also similar: " + listed(others) + u'.';
    checker
        .add(code::undefinedName, checker.at(id), message,
            Text("Read %1 instead of %2, or restore the definition of %2.").arg(Text::name(best.name), name), related)
        .repairs = std::move(repairs);
}

/// How many scopes lie around both, counting each as around itself.
int sharedLevels(const Model& model, ScopeId left, ScopeId right)
{
    while (left && right && left != right) {
        ScopeId& deeper = model[left].depth > model[right].depth ? left : right;
        deeper = model[deeper].parent;
    }
    return left && right ? model[left].depth + 1 : 0;
}

/// Scopes are numbered depth first, so the nearest relative is next to the reader in that order.
ValueId nearestDefinition(const Model& model, std::span<const ValueId> definitions, ScopeId reader)
{
    const auto after =
        std::ranges::lower_bound(definitions, reader, {}, [&](ValueId value) { return model[value].scope; });
    ValueId nearest = definitions.front();
    for (auto candidate = after - (after == definitions.begin() ? 0 : 1);
        candidate != definitions.end() && candidate <= after; ++candidate) {
        if (sharedLevels(model, model[*candidate].scope, reader) > sharedLevels(model, model[nearest].scope, reader))
            nearest = *candidate;
    }
    return nearest;
}

/// Of the functions that the reader's graph is passed to, a definition in the nearest that has one.
ValueId definitionInCallee(const Model& model, std::span<const ValueId> definitions, ScopeId reader)
{
    for (ScopeId scope = reader; model[scope].owner; scope = model[scope].parent) {
        const FunctionId callee = model[model[scope].owner].callee;
        const auto inCallee = std::ranges::equal_range(definitions, callee ? model[callee].body : ScopeId(), {},
            [&](ValueId value) { return model[value].scope; });
        if (!inCallee.empty())
            return inCallee.front();
    }
    return {};
}

void reportGraphArgument(Checker& checker, ReadId id, ValueId value)
{
    const Text message =
        Text("%1, in a graph that is passed to a function. The name exists only inside that function, as %2.")
            .arg(checker.text(id), checker.text(value));
    const Text fix = Text("Move the graph into the function, or define %1 inside the graph.")
                         .arg(Text::name(checker.model[value].name));
    checker.add(code::notVisible, checker.at(id), message + " A graph sees the names of the place where it is written.",
        fix, {checker.at(value)});
    checker.add(code::graphArgumentCapture, checker.at(id),
        message + " Some tools find it there, and others refuse the model.", fix, {checker.at(value)});
}

void reportNotVisible(Checker& checker, ReadId id, std::span<const ValueId> definitions, const LostNames& lost)
{
    const Model& model = checker.model;
    const ScopeId reader = checker.names[id].scope;
    const ValueId value = nearestDefinition(model, definitions, reader);
    const ScopeId defining = model[value].scope;
    const Text name = Text::name(model[value].name);
    const int shared = sharedLevels(model, defining, reader);

    Text why = "A graph sees only its own names and those of the graphs around it.";
    Text fix = Text("Define %1 in a graph that lies around both, or compute it here as well.").arg(name);
    if (shared == 0 && model[reader].function) {
        why = "A function sees nothing outside itself.";
        fix = Text("Add %1 to the function's inputs, and pass it at every call.").arg(name);
    } else if (shared == 0 || shared == model[reader].depth + 1) {
        why = "Names stay inside the graph or function that defines them.";
        fix = Text("Return %1 from %2, and read the matching output of the node that runs it.")
                  .arg(name, checker.text(defining));
    }
    const Text others =
        definitions.size() > 1 ? Text::aside("and in " + counted(definitions.size() - 1, "other place")) : Text();
    Text message = Text("%1, but it exists only as %2%3. %4").arg(checker.text(id), checker.text(value), others, why);

    // Branches share their names, so one that was renamed in this branch is still there in the other.
    std::vector<LostNames::Candidate> renamed = lost.candidatesFor(id);
    std::erase_if(renamed, [&](const LostNames::Candidate& candidate) {
        return candidate.evidence > LostNames::Candidate::Evidence::Renamed
            || !checker.names.readsOf(candidate.value).empty();
    });
    std::vector<Repair> repairs = transformed(renamed, [&](const LostNames::Candidate& candidate) {
        return redirectTo(checker, id, candidate.value, renamed.size() == 1);
    });
    if (renamed.size() == 1) {
        message +=
            " It may have been renamed to " + Text::name(model[renamed.front().value].name) + ", which nothing reads.";
        fix = repairs.front().text + u'.';
    }
    checker.add(code::notVisible, checker.at(id), message, fix, {checker.at(value)}).repairs = std::move(repairs);
}

} // namespace

void checkUnresolvedReads(Checker& checker)
{
    std::optional<NameIndex> index;
    std::optional<LostNames> lost;
    for (const ReadId id : checker.names.reads().ids()) {
        if (!checker.names[id].unresolved())
            continue;
        const std::string_view name = nameRead(checker.model, checker.names[id]);
        if (!index || !lost)
            lost.emplace(checker, index.emplace(checker.model));
        if (const auto node = glow::nodeOfNumberedResult(checker.model, name); !index->definitionsOf(node).empty())
            continue;
        const auto definitions = index->definitionsOf(name);
        if (definitions.empty())
            reportUndefined(checker, id, *lost);
        else if (const ValueId inCallee = definitionInCallee(checker.model, definitions, checker.names[id].scope))
            reportGraphArgument(checker, id, inCallee);
        else
            reportNotVisible(checker, id, definitions, *lost);
    }
}

} // namespace scopelens
