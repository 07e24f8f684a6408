#include "model/diff/change_log.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens {
namespace {

Type withoutInventedNames(Type type)
{
    for (Dimension& dimension : type.dimensions()) {
        if (isInventedName(dimension.symbol))
            dimension.symbol.clear();
    }
    type.contents = transformed(type.contents, withoutInventedNames);
    return type;
}

/// Main's types are its contract. Any other declaration may come and go. It counts where the two contradict each other,
/// or one contradicts what is computed, since a runtime plans with it.
void compareTypes(ChangeLog& log, const Both<Element>& elements, Both<const Type*> types, std::string_view name,
    const Text& noun, bool isContract)
{
    if (*types[Before] == *types[After])
        return;
    const bool otherElements = typesConflict(*types[Before], *types[After]);
    const auto isFalse = forBoth([&](Side side) {
        const auto* read = std::get_if<ReadId>(&elements[side]);
        return log.misdeclared[side].contains(
            read ? log.pairing.names(side)[*read].value : std::get<ValueId>(elements[side]));
    });
    if (withoutInventedNames(*types[Before]) == withoutInventedNames(*types[After]))
        return;
    // A runtime refuses a tensor that is declared without an element type.
    const auto lacksElement = forBoth([&](Side side) {
        return types[side]->kind == Type::Kind::Tensor && types[side]->element == ElementType::Undefined;
    });
    if (!isContract && !otherElements && lacksElement[Before] == lacksElement[After]
        && !shapesConflict(*types[Before], *types[After]) && !isFalse[Before] && !isFalse[After])
        return;
    const auto texts =
        forBoth([&](Side side) { return types[side]->known() ? typeName(*types[side]) : QStringLiteral("untyped"); });
    const auto bare = forBoth([&](Side side) { return typeName(withoutShape(*types[side])); });
    log.add(ChangeKind::TypeChanged, elements,
        {Text("The %1 %2 was %3 and is %4").arg(noun, quotedName(name), texts[Before], texts[After])
                + (isFalse[Before] == isFalse[After] ? ""
                        : isFalse[Before]            ? "; the first contradicts what is computed"
                                                     : ", which contradicts what is computed"),
            otherElements ? Text("%1s went from %2 to %3").arg(noun, bare[Before], bare[After])
                          : noun + "s have other shapes",
            {briefName(name)}});
}

/// Logs the slots that only one side has, and another order of the rest.
template <class IdType, class NameOf>
void compareSlots(
    ChangeLog& log, Both<ScopeId> scopes, const std::vector<Both<IdType>>& aligned, const Text& noun, NameOf nameOf)
{
    std::vector<IdType> order;
    for (const Both<IdType>& entry : aligned) {
        if (entry[Before] && entry[After]) {
            order.push_back(entry[After]);
            continue;
        }
        const Side side = entry[Before] ? Before : After;
        const std::string_view name = nameOf(side, entry[side]);
        log.add(ChangeKind::RoleChanged, side, entry[side],
            {Text("%1 is %2 an %3 of %4")
                    .arg(quotedName(name), side == Before ? "no longer" : "now", noun, log.nameOf(side, scopes[side])),
                noun + (side == Before ? "s are gone" : "s are new"), {briefName(name)}});
    }
    if (!std::ranges::is_sorted(order))
        log.add(ChangeKind::RoleChanged, {scopes[Before], scopes[After]},
            {Text("The %1s of %2 are in another order").arg(noun, log.nameOf(After, scopes[After])),
                "graphs have their " + noun + "s in another order"});
}

void compareBorder(ChangeLog& log, Both<ScopeId> scopes)
{
    const Pairing& pairing = log.pairing;
    const bool isMain = scopes[After] == Model::main;
    const Text prefix = isMain ? "" : "inner ";

    const std::vector<Both<ValueId>> inputs = alignedInputs(pairing, scopes);
    const auto inputName = [&](Side side, ValueId value) { return pairing.model(side)[value].name; };
    compareSlots(log, scopes, inputs, prefix + "input", inputName);
    for (const Both<ValueId>& values : inputs) {
        if (values[Before] && values[After])
            compareTypes(log, {values[Before], values[After]},
                forBoth([&](Side side) { return &pairing.model(side)[values[side]].declared; }),
                inputName(After, values[After]), prefix + "input", isMain);
    }

    const std::vector<Both<ReadId>> outputs = alignedOutputs(pairing, scopes);
    const auto outputOf = [&](Side side, ReadId read) {
        return &pairing.model(side)[scopes[side]].outputs[pairing.names(side)[read].slot];
    };
    const auto outputName = [&](Side side, ReadId read) { return std::string_view(outputOf(side, read)->name); };
    compareSlots(log, scopes, outputs, prefix + "output", outputName);
    for (const Both<ReadId>& reads : outputs) {
        if (reads[Before] && reads[After])
            compareTypes(log, {reads[Before], reads[After]},
                forBoth([&](Side side) { return &outputOf(side, reads[side])->type; }), outputName(After, reads[After]),
                prefix + "output", isMain);
    }
}

void compareOverriding(ChangeLog& log, Both<ValueId> values)
{
    const auto overridable = forBoth([&](Side side) { return !isConstant(log.pairing.model(side), values[side]); });
    if (overridable[Before] == overridable[After])
        return;
    log.add(ChangeKind::RoleChanged, {values[Before], values[After]},
        {log.nameOf(After, values[After]) + (overridable[After] ? " can now" : " can no longer")
                + " be overridden by the caller",
            overridable[After] ? "weights can now be overridden" : "weights can no longer be overridden",
            {briefName(log.pairing.model(After)[values[After]].name)}});
}

} // namespace

void findBorderChanges(ChangeLog& log)
{
    const Pairing& pairing = log.pairing;
    for (const Both<ScopeId>& scopes : pairing.scopes.all())
        compareBorder(log, scopes);
    for (const Both<ValueId>& ids : pairing.values.all()) {
        const auto values = forBoth([&](Side side) { return &pairing.model(side)[ids[side]]; });
        // Of two stored values with one name, a runtime takes the last.
        if (const ValueId hidden = pairing.names(Before).hiddenBy(ids[Before]); hidden && values[Before]->tensor
            && pairing.values.of(Before, hidden)
            && pairing.names(After).hiddenBy(pairing.values.of(Before, hidden)) == ids[After])
            log.add(ChangeKind::NodeMoved, {ids[Before], ids[After]},
                {"The definitions of " + log.nameOf(After, ids[After]) + " are in another order",
                    "names have their definitions in another order"});
        if (values[Before]->tensor && values[After]->tensor)
            compareOverriding(log, ids);
        else if (log.isComputed(Before, ids[Before]) && log.isComputed(After, ids[After])
            && values[Before]->declared != values[After]->declared
            && !(isReturned(pairing.names(Before), ids[Before]) && isReturned(pairing.names(After), ids[After])))
            compareTypes(log, {ids[Before], ids[After]}, {&values[Before]->declared, &values[After]->declared},
                values[After]->name, "declared value", false);
    }
}

} // namespace scopelens
