#include "model/diff/change_log.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens {
namespace {

Type withoutInventedNames(Type type)
{
    if (type.shape) {
        for (Dimension& dimension : *type.shape) {
            if (isInventedName(dimension.symbol))
                dimension.symbol.clear();
        }
    }
    for (Type& inner : type.contents)
        inner = withoutInventedNames(inner);
    return type;
}

/// Main's types are its contract. Any other declaration may come and go, and counts only where the two contradict.
void compareTypes(ChangeLog& log, const Both<Element>& elements, Both<const Type*> types, std::string_view name,
    const QString& noun, bool isContract)
{
    if (*types[Before] == *types[After])
        return;
    const bool otherElements = typesConflict(*types[Before], *types[After]);
    if (isContract ? withoutInventedNames(*types[Before]) == withoutInventedNames(*types[After])
                   : !otherElements && !shapesConflict(*types[Before], *types[After]))
        return;
    const auto texts = forBoth([&](Side side) {
        return types[side]->known() ? plainText(typeText(*types[side])) : QStringLiteral("untyped");
    });
    const auto bare = forBoth([&](Side side) { return texts[side].section(u'[', 0, 0); });
    log.add(ChangeKind::TypeChanged, elements,
        {QStringLiteral("The %1 %2 was %3 and is %4").arg(noun, quotedName(name), texts[Before], texts[After]),
            otherElements ? QStringLiteral("%1s went from %2 to %3").arg(noun, bare[Before], bare[After])
                          : noun + "s have other shapes",
            {briefName(name)}});
}

/// Logs the slots that only one side has, and another order of the rest.
template <class IdType, class NameOf>
void compareSlots(
    ChangeLog& log, Both<ScopeId> scopes, const std::vector<Both<IdType>>& aligned, const QString& noun, NameOf nameOf)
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
            {QStringLiteral("%1 is %2 an %3 of %4")
                    .arg(quotedName(name), side == Before ? "no longer" : "now", noun, log.nameOf(side, scopes[side])),
                noun + (side == Before ? "s are gone" : "s are new"), {briefName(name)}});
    }
    if (!std::ranges::is_sorted(order))
        log.add(ChangeKind::RoleChanged, {scopes[Before], scopes[After]},
            {QStringLiteral("The %1s of %2 are in another order").arg(noun, log.nameOf(After, scopes[After])),
                "graphs have their " + noun + "s in another order"});
}

void compareBorder(ChangeLog& log, Both<ScopeId> scopes)
{
    const Pairing& pairing = log.pairing;
    const bool isMain = scopes[After] == Model::main;
    const QString prefix = isMain ? "" : "inner ";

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

bool isReturned(const Pairing& pairing, Side side, ValueId value)
{
    const Names& names = pairing.names(side);
    return std::ranges::any_of(names.readsOf(value), [&](ReadId read) { return !names[read].node; });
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
        if (values[Before]->tensor && values[After]->tensor)
            compareOverriding(log, ids);
        else if (log.isComputed(Before, ids[Before]) && log.isComputed(After, ids[After])
            && values[Before]->declared != values[After]->declared
            && !(isReturned(pairing, Before, ids[Before]) && isReturned(pairing, After, ids[After])))
            compareTypes(log, {ids[Before], ids[After]}, {&values[Before]->declared, &values[After]->declared},
                values[After]->name, "declared value", false);
    }
}

} // namespace scopelens
