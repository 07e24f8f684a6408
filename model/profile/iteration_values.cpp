#include "model/profile/attribution.h"

namespace scopelens {
namespace {

struct CounterEvaluator {
    using Number = std::optional<std::int64_t>;

    const ResolvedModel& resolved;
    const Inference& inference;
    const Iterations& iterations;
    int budget = 32;

    Number operator()(ReadId read)
    {
        const ValueId id = resolved.names[read].value;
        if (!id || --budget < 0)
            return {};
        const Value& value = resolved.model[id];
        if (const Number known = inference.at(id).value.integer(); known && *known >= INT32_MIN && *known <= INT32_MAX)
            return known;
        if (value.node)
            return ofNode(value.node);
        const auto iteration = iterations.find(value.scope);
        const bool isCounter = iteration != iterations.end() && value.kind == ValueKind::Input && value.slot == 0
            && resolved.model[resolved.model[value.scope].owner].is("Loop");
        return isCounter ? Number(iteration->second) : Number();
    }

    Number ofNode(NodeId id)
    {
        const Node& node = resolved.model[id];
        const Number left = node.inputs.empty() ? Number() : (*this)(resolved.names.input(id, 0));
        if (!left || node.has(Trait::KeepsElements))
            return left;
        const ElementType result =
            node.outputs[0] ? inference.at(node.outputs[0]).type.element : ElementType::Undefined;
        if (node.is("Not"))
            return *left == 0;
        if (node.is("Cast")
            && (result == ElementType::Bool || result == ElementType::Int64 || result == ElementType::Int32))
            return result == ElementType::Bool ? *left != 0 : *left;
        const Number right = node.inputs.size() == 2 ? (*this)(resolved.names.input(id, 1)) : Number();
        if (!right || !node.domain.empty())
            return {};
        const std::map<std::string_view, Number> results{{"Less", *left < *right}, {"LessOrEqual", *left <= *right},
            {"Greater", *left > *right}, {"GreaterOrEqual", *left >= *right}, {"Equal", *left == *right},
            {"And", *left != 0 && *right != 0}, {"Or", *left != 0 || *right != 0}, {"Add", *left + *right},
            {"Sub", *left - *right}, {"Mod", *left >= 0 && *right > 0 ? Number(*left % *right) : Number()}};
        return valueOr(results, node.opType);
    }
};

} // namespace

ScopeId branchInIteration(
    const ResolvedModel& resolved, const Inference& inference, NodeId owner, const Iterations& iterations)
{
    const Node& node = resolved.model[owner];
    if (!node.is("If") || node.inputs.empty())
        return {};
    const auto holds = CounterEvaluator{resolved, inference, iterations}(resolved.names.input(owner, 0));
    const Attribute* branch = holds ? node.attribute(*holds != 0 ? "then_branch" : "else_branch") : nullptr;
    return branch && branch->first<ScopeId>() ? *branch->first<ScopeId>() : ScopeId();
}

} // namespace scopelens
