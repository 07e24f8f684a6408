#include "views/widgets/edit_request.h"

#include "model/analysis/address/address.h"
#include "model/editing/subjects.h"

namespace scopelens {

NodeId EditRequest::node(const ResolvedModel& resolved) const
{
    if (const auto* selected = std::get_if<NodeId>(&place.element))
        return *selected;
    // An output is drawn apart from its node, so an edit of that would come as a surprise.
    const ValueId value = valueOf(resolved, place.element);
    return value && !isReturned(resolved.names, value) ? resolved.model[value].node : NodeId();
}

bool EditRequest::applies(const ResolvedModel& resolved) const
{
    const Model& model = resolved.model;
    const ValueId value = valueOf(resolved, place.element);
    const bool isInMain = value && model[value].scope == Model::main;
    const bool isInput = isInMain && model[value].kind == ValueKind::Input && !isConstant(model, value);
    const bool isOutput = isInMain && isReturned(resolved.names, value);
    const NodeId id = node(resolved);
    if (model.isOrt())
        return false;
    switch (kind) {
        using enum UserEdit::Kind;
    case Expose:
        return value && !isOutput;
    case Rename:
        return static_cast<bool>(value);
    case SetShape:
        return isInput;
    case SetType:
        return isInput || isOutput;
    case SetValue:
        return isInput || (value && model[value].tensor);
    case SetAttribute:
        return id && !model[id].is("Constant") && !model[id].is("If") && !model[id].is("Loop");
    case Bypass:
        return id && !model[id].inputs.empty();
    case DropOutput:
        return isOutput;
    case SetIrVersion:
        break;
    }
    return true;
}

bool EditRequest::needsArgument() const
{
    using enum UserEdit::Kind;
    return kind != Expose && kind != Bypass && kind != DropOutput;
}

UserEdit EditRequest::edit(const ResolvedModel& resolved) const
{
    using enum UserEdit::Kind;
    const ValueId value = valueOf(resolved, place.element);
    if (kind == SetIrVersion)
        return {kind};
    if (kind == SetAttribute || kind == Bypass)
        return {kind, subjectOf(resolved, {node(resolved)})};
    if (kind == SetShape || kind == SetType || kind == DropOutput)
        return {kind, std::string(resolved.model[value].name)};
    return {kind, subjectOf(resolved, kind == Expose ? addressNear(resolved, value, place.calls) : Address{value})};
}

} // namespace scopelens
