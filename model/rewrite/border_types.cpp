#include "model/rewrite/edit_steps.h"

#include "model/rewrite/stale_declarations.h"

#include <unordered_set>

namespace scopelens {
namespace {

bool isComplete(const Type& type)
{
    return type.kind == Type::Kind::Tensor ? type.shape && type.element != ElementType::Undefined : type.known();
}

/// The values that are this one under another name: behind an Identity, or outside an If or a call.
void addAliases(const Report& report, ValueId value, std::span<const NodeId> calls, std::vector<ValueId>& aliases)
{
    const Model& model = report.model();
    for (const ReadId id : report.names().readsOf(value)) {
        const Read& read = report.names()[id];
        const NodeId call = model[read.scope].kind == ScopeKind::Function && !calls.empty()
                && model[calls.back()].callee == model[read.scope].function
            ? calls.back()
            : NodeId();
        const NodeId node = read.node ? read.node : call ? call : model[read.scope].owner;
        // What one branch does with a captured value says nothing of the runs that take another.
        if (node && !read.captured() && (node == call || model[node].is(read.node ? "Identity" : "If"))
            && read.slot < std::ssize(model[node].outputs) && model[node].outputs[read.slot])
            aliases.push_back(model[node].outputs[read.slot]);
    }
}

} // namespace

Type borderType(const Report& report, ValueId value, std::span<const NodeId> calls)
{
    const Model& model = report.model();
    const bool isModelInput = model[value].scope == Model::main && model[value].kind == ValueKind::Input;
    const std::span<const NodeId> within = model[model[value].scope].function ? calls : std::span<const NodeId>();
    Type type = isModelInput ? report.types[value].type : writableType(report.inference.at(value, within));
    if (!type.known())
        type = withoutSizes(report.types.at(value, within).type);
    std::unordered_set<ValueId> seen;
    for (std::vector waiting{value}; !waiting.empty() && !isComplete(type);) {
        const ValueId alias = takeLast(waiting);
        if (!seen.insert(alias).second)
            continue;
        // Exporters declare the sizes of their example, so only the rank is taken.
        if (const Type& declared = model[alias].declared; declared.known() && !typesConflict(declared, type))
            type = withoutSizes(declared);
        addAliases(report, alias, calls, waiting);
    }
    return withoutFormulas(std::move(type));
}

} // namespace scopelens
