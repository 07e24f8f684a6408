#include "model/diff/attribute_digests.h"
#include "model/diff/change_log.h"
#include "model/support/plain_text.h"

#include <map>

namespace scopelens {
namespace {

void compareOpsets(ChangeLog& log, Both<ScopeId> scopes, Both<const std::vector<OpsetImport>*> opsets)
{
    std::map<std::string, Both<std::optional<std::int64_t>>> domains;
    for (const Side side : bothSides) {
        for (const OpsetImport& opset : *opsets[side])
            domains[opset.domain][side] = opset.version;
    }
    const QString subject =
        scopes[Before] == Model::main ? QStringLiteral("The model") : log.nameOf(After, scopes[After]);
    for (const auto& [domain, versions] : domains) {
        if (versions[Before] == versions[After])
            continue;
        const QString name = domain.empty() ? QStringLiteral("ai.onnx") : plainText(domain);
        const auto number =
            forBoth([&versions = versions](Side side) { return QString::number(versions[side].value_or(0)); });
        Wording wording{subject + " imports " + name + u' ' + number[After] + " in place of " + number[Before],
            "imports of " + name + " went from " + number[Before] + " to " + number[After]};
        if (!versions[Before])
            wording = {
                subject + " now imports " + name + u' ' + number[After], "operator sets are newly imported", {name}};
        else if (!versions[After])
            wording = {subject + " no longer imports " + name, "operator sets are no longer imported", {name}};
        log.add(ChangeKind::ModelChanged, {scopes[Before], scopes[After]}, wording);
    }
}

void compareFunctions(ChangeLog& log, Both<ScopeId> bodies)
{
    const Pairing& pairing = log.pairing;
    const auto functions =
        forBoth([&](Side side) { return &pairing.model(side)[pairing.model(side)[bodies[side]].function]; });
    compareOpsets(log, bodies, {&functions[Before]->opsets, &functions[After]->opsets});
    const auto attributes = forBoth([&](Side side) {
        const AttributeDigests digests(pairing.model(side), pairing.fingerprints[side]);
        Digest sum = 0;
        for (const Attribute& attribute : functions[side]->attributes)
            sum += digests.of(attribute);
        return sum;
    });
    if (attributes[Before] != attributes[After])
        log.add(ChangeKind::ModelChanged, {bodies[Before], bodies[After]},
            {log.nameOf(After, bodies[After]) + " has other attributes or defaults",
                "functions have other attributes or defaults", {plainText(functions[After]->name)}});
}

/// In the ids of the model before, so that names do not count.
Digest bindingsDigest(const Pairing& pairing, Side side)
{
    const Model& model = pairing.model(side);
    const auto idOf = [&](ScopeId scope, std::string_view name) {
        ValueId value = scope ? meaningIn(model, scope, name) : ValueId();
        if (!value)
            value = meaningIn(model, Model::main, name);
        return (side == Before ? value : pairing.values.of(After, value)).index();
    };
    Digest sum = 0;
    for (const Training& training : model.training) {
        for (const Property& binding : training.initializationBindings)
            sum += digestOf(0, idOf(training.algorithm, binding.key), idOf(training.initialization, binding.value));
        for (const Property& binding : training.updateBindings)
            sum += digestOf(1, idOf(training.algorithm, binding.key), idOf(training.algorithm, binding.value));
    }
    return sum;
}

} // namespace

void findModelChanges(ChangeLog& log)
{
    const Pairing& pairing = log.pairing;
    const Model& before = pairing.model(Before);
    const Model& after = pairing.model(After);
    const Both<Element> mains{Model::main, Model::main};
    if (before.irVersion != after.irVersion)
        log.add(ChangeKind::ModelChanged, mains,
            {QStringLiteral("The IR version was %1 and is %2").arg(before.irVersion).arg(after.irVersion)});
    compareOpsets(log, {Model::main, Model::main}, {&before.opsets, &after.opsets});
    for (const Function& function : before.functions) {
        if (const ScopeId partner = pairing.scopes.of(Before, function.body); partner && partner != Model::main)
            compareFunctions(log, {function.body, partner});
    }
    if (bindingsDigest(pairing, Before) != bindingsDigest(pairing, After))
        log.add(ChangeKind::ModelChanged, mains, {"The training step binds other values"});
}

} // namespace scopelens
