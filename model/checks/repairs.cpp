#include "model/checks/repairs.h"

#include "model/analysis/names/bindings.h"
#include "model/ir/labels.h"
#include "model/onnx/schemas.h"

#include <algorithm>

namespace scopelens::repairs {
namespace {

/// Whether only its position ties a slot of the scope to the outside.
bool bindsByPosition(const Model& model, ScopeId scope)
{
    const NodeId owner = model[scope].owner;
    return model[scope].kind == ScopeKind::Function || (owner && (model[owner].domain.empty() || model[owner].callee));
}

/// Unknown for an input that is not a body's.
Binding::Kind bindingOf(const Checker& checker, ValueId input)
{
    const Value& value = checker.model[input];
    const NodeId owner = checker.model[value.scope].owner;
    for (const Binding& row : owner ? bindingsOf(checker.resolved, owner, value.scope) : std::vector<Binding>()) {
        if (row.bodyInput == value.slot)
            return row.kind;
    }
    return Binding::Kind::Unknown;
}

bool isTrained(const Model& model, const Value& value)
{
    const auto binds = [&](const Property& binding) {
        return binding.key == value.name || binding.value == value.name;
    };
    return std::ranges::any_of(model.training, [&](const Training& training) {
        return std::ranges::any_of(training.updateBindings, binds)
            || std::ranges::any_of(training.initializationBindings, binds);
    });
}

} // namespace

List throughIdentity(const Checker& checker, ReadId output)
{
    const Read& read = checker.names[output];
    return {{Text("Return %1 from %2 through an Identity")
                 .arg(Text::name(nameRead(checker.model, read)), checker.text(read.scope)),
        edit::ReturnThroughIdentity{output}, !read.late}};
}

List renaming(const Checker& checker, ValueId id)
{
    const Value& value = checker.model[id];
    const bool isInput = value.kind == ValueKind::Input;
    const Text name = Text::name(value.name);
    if (isTrained(checker.model, value))
        return {};
    if (isInput && !value.tensor && bindingOf(checker, id) == Binding::Kind::Unmatched)
        return {{Text("Take %1 off the inputs of %2, which then captures it").arg(name, checker.text(value.scope)),
            edit::DropInput{id}}};
    return {{Text("Rename %1, %2, with its reads").arg(name, checker.text(id)), edit::RenameValue{id},
        bindsByPosition(checker.model, value.scope) || (!isInput && !isReturned(checker.names, id))}};
}

List ofShadowing(const Checker& checker, ValueId inner, ValueId outer, bool sameData)
{
    const Model& model = checker.model;
    List list = renaming(checker, inner);
    const NodeId owner = model[model[inner].scope].owner;
    if (!owner || !model[inner].tensor || sameData || checker.names.readsOf(inner).empty())
        return list;
    // Where another body captures the outer value, ONNX Runtime hands it to this one too, in place of its own.
    const auto capturesOuter = [&](ScopeId body) {
        return static_cast<bool>(checker.names.firstReadWithin(body, outer));
    };
    for (Repair& repair : list)
        repair.safe = repair.safe && std::ranges::none_of(model[owner].bodies, capturesOuter);
    return list;
}

List ofDuplicate(const Checker& checker, ValueId second, ValueId first, bool sameData)
{
    const Model& model = checker.model;
    if (model[second].scope != model[first].scope)
        return {};
    const auto dropping = [&](ValueId value, bool safe) {
        return Repair{Text("Delete initializer %1 of %2, and keep the other %3")
                          .arg(model[value].slot, checker.text(model[value].scope), Text::name(model[value].name)),
            edit::DropInitializer{value}, safe};
    };
    const auto isInitializer = [&](ValueId value) {
        return !model[value].node && model[value].kind != ValueKind::Input;
    };
    if (isInitializer(second) && isInitializer(first))
        return sameData ? List{dropping(second, true)} : List{dropping(first, false), dropping(second, false)};

    // Only between nodes does the order say which one a read means. ONNX Runtime turns a Constant into an initializer,
    // and then gives every read the last of them, or the input.
    const bool runsOtherwise = model[second].tensor && (model[first].tensor || !model[first].node) && !sameData;
    const ValueId renamed = model[first].node && isReturned(checker.names, second) ? first : second;
    List list = renaming(checker, renamed);
    const bool isRead = !checker.names.readsOf(first).empty() || !checker.names.readsOf(second).empty();
    for (Repair& repair : list)
        repair.safe = repair.safe
            && ((model[second].node && model[second].node != model[first].node && !runsOtherwise) || !isRead);
    return list;
}

List ofStoredInput(const Checker& checker, ValueId input)
{
    const Value& value = checker.model[input];
    const Binding::Kind binding = bindingOf(checker, input);
    const Text name = Text::name(value.name);
    if (binding == Binding::Kind::Constant || binding == Binding::Kind::Unmatched)
        return {{Text("Take %1 off the inputs of %2, and keep its initializer").arg(name, checker.text(value.scope)),
            edit::DropInput{input}, true}};
    return {{Text("Delete the initializer %1 of %2, and keep the input").arg(name, checker.text(value.scope)),
        edit::DropInitializer{input}}};
}

List ofWrongType(const Checker& checker, ValueId id, const Type& actual)
{
    const Value& value = checker.model[id];
    const auto* retyping = findIn(checker.inference.retypings, id);
    // The declaration is then no more suspect than the operator.
    const bool isReliedOn = retyping && retyping->breaksReader;
    if (!liesOnBorder(checker.model, checker.names, id)) {
        List list{{Text("Drop the value_info of %1 in %2, and the stale ones that follow from it")
                       .arg(Text::name(value.name), checker.text(value.scope)),
            edit::DropStaleTypes{id}, !isReliedOn}};
        const Attribute* to =
            value.node && checker.model[value.node].is("Cast") ? checker.model[value.node].attribute("to") : nullptr;
        if (isReliedOn && to && to->first<std::int64_t>() && value.declared.kind == Type::Kind::Tensor)
            return {{Text("Let %1 cast to %2, as its result is declared and read")
                         .arg(checker.located(value.node), plainText(elementName(value.declared.element))),
                edit::SetAttribute{
                    value.node, Attribute::integer("to", static_cast<std::int64_t>(value.declared.element))},
                true}};
        return list;
    }
    if (actual.kind != Type::Kind::Tensor || value.declared.kind != actual.kind)
        return {};
    Type type = value.declared;
    type.element = actual.element;
    return {{Text("Declare %1 as %2").arg(Text::name(value.name), typeName(type)),
        edit::Declare{value.scope, std::string(value.name), type}}};
}

List copyingSize(const Checker& checker, const Inference::Fault& fault)
{
    const Model& model = checker.model;
    if (!model[fault.node].is("Reshape") || fault.inputs.size() != 2 || !checker.assumed.empty() || !fault.atEveryCall)
        return {};
    const std::vector<Dimension> given =
        checker.inference.entries[fault.inputs[0]].type.shape.value_or(std::vector<Dimension>());
    std::vector<Dimension> stored;
    for (const SmallValue::Item& item : checker.inference.entries[fault.inputs[1]].value.items)
        stored.push_back(std::holds_alternative<Dimension>(item) ? std::get<Dimension>(item) : Dimension());
    const auto [own, theirs] = std::ranges::mismatch(given, stored);
    const auto countBehind = [](auto first, auto end) {
        return elementCount({Type::Kind::Tensor, {}, std::vector(first + 1, end)});
    };
    const auto sizes = sizesOf({Type::Kind::Tensor, {}, stored});
    if (!sizes || own == given.end() || theirs == stored.end() || !countBehind(own, given.end())
        || countBehind(own, given.end()) != countBehind(theirs, stored.end()))
        return {};

    const std::size_t axis = own - given.begin();
    edit::StoreShape edit{checker.names.input(fault.node, 1), *sizes};
    edit.sizes[axis] = model[fault.node].integer("allowzero", 0) == 0 ? 0 : -1;
    // It has one meaning where the size is open, or is the batch of an input.
    const bool safe =
        !own->size || (axis == 0 && std::ranges::any_of(model[Model::main].inputs, [&, size = *own](ValueId input) {
            const auto& shape = model[input].declared.shape;
            return !model[input].tensor && shape && !shape->empty() && shape->front() == size;
        }));
    return {{Text("Let %1 keep the size of axis %2, in place of the stored %3")
                 .arg(checker.located(fault.node), axis, (*sizes)[axis]),
        edit, safe}};
}

List casting(const Checker& checker, ReadId id, ElementType from, ElementType to, bool safe)
{
    const Read& read = checker.names[id];
    if (!isFloat(from) || !isFloat(to) || from == to || (!read.node && read.scope == Model::main))
        return {};
    return {{Text("Cast %1 to %2 for %3")
                 .arg(Text::name(nameRead(checker.model, read)), plainText(elementName(to)),
                     read.node ? checker.located(read.node)
                               : "output " + QString::number(read.slot) + " of " + checker.text(read.scope)),
        edit::CastOperand{id, to}, safe}};
}

List openingShapes(const Checker& checker, ValueId value)
{
    // The declaration may be right, and the assumptions wrong.
    if (!checker.assumed.empty())
        return {};
    return {{Text("Loosen the declared shape of %1 in %2, and those that follow from it")
                 .arg(Text::name(checker.model[value].name), checker.text(checker.model[value].scope)),
        edit::OpenShapes{value}, true}};
}

List importing(const Checker& checker, FunctionId function, std::string_view domain)
{
    const Model& model = checker.model;
    std::set<std::int64_t> versions;
    const auto gather = [&](const std::vector<OpsetImport>& opsets) {
        for (const OpsetImport& opset : opsets) {
            if (opset.domain == domain)
                versions.insert(opset.version);
        }
    };
    gather(model.opsets);
    if (versions.empty()) {
        for (const Function& other : model.functions)
            gather(other.opsets);
    }
    // Calls do not look at the version, and ONNX Runtime's own domain has only one.
    const bool anyWillDo =
        domain == "com.microsoft" || (!highestOpset(domain) && contains(model.functions, domain, &Function::domain));
    const bool safe = versions.size() == 1 || (versions.empty() && anyWillDo);
    if (versions.empty() && !domain.empty())
        versions.insert(1);
    List list;
    for (const std::int64_t version : versions) {
        list.push_back({Text("Import version %1 of %2 in %3")
                            .arg(version, domain.empty() ? "the default domain" : Text::name(domain),
                                function ? functionLabel(model, function) : "the model"),
            edit::AddImport{function, {std::string(domain), version}}, safe});
    }
    return list;
}

} // namespace scopelens::repairs
