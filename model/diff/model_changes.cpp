#include "model/diff/change_log.h"
#include "model/support/name_map.h"
#include "model/support/plain_text.h"

#include <map>
#include <set>

namespace scopelens {
namespace {

void compareOpsets(ChangeLog& log, Both<ScopeId> scopes, Both<const std::vector<OpsetImport>*> opsets)
{
    // Tools disagree on which of two imports of one domain counts, so all of them do here.
    std::map<std::string, Both<QStringList>> domains;
    for (const Side side : bothSides) {
        for (const OpsetImport& opset : *opsets[side]) {
            if (QStringList& versions = domains[opset.domain][side]; !versions.endsWith(QString::number(opset.version)))
                versions.append(QString::number(opset.version));
        }
    }
    const Text subject = scopes[Before] == Model::main ? Text("The model") : log.nameOf(After, scopes[After]);
    for (const auto& [domain, versions] : domains) {
        if (versions[Before] == versions[After])
            continue;
        const QString name = domain.empty() ? QStringLiteral("ai.onnx") : plainText(domain);
        const auto number = forBoth([&versions = versions](Side side) { return listed(versions[side]); });
        Wording wording{subject + " imports " + name + u' ' + number[After] + " in place of " + number[Before],
            "imports of " + name + " went from " + number[Before] + " to " + number[After]};
        if (versions[Before].isEmpty())
            wording = {
                subject + " now imports " + name + u' ' + number[After], "operator sets are newly imported", {name}};
        else if (versions[After].isEmpty())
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
        std::multimap<std::string_view, const Attribute*> byName;
        for (const Attribute& attribute : functions[side]->attributes)
            byName.emplace(attribute.name, &attribute);
        return byName;
    });
    const auto areEqual = [&](const auto& before, const auto& after) {
        return before.first == after.first && log.areEqual({before.second, after.second});
    };
    if (!std::ranges::equal(attributes[Before], attributes[After], areEqual))
        log.add(ChangeKind::ModelChanged, {bodies[Before], bodies[After]},
            {log.nameOf(After, bodies[After]) + " has other attributes or defaults",
                "functions have other attributes or defaults", {plainText(functions[After]->name)}});
}

/// Names are those of the model after, so that a renaming does not count.
void compareQuantization(ChangeLog& log, Both<ScopeId> scopes, const NameMap<std::string_view>& newNames)
{
    const auto annotations = forBoth([&](Side side) {
        const auto nameOf = [&, side](std::string_view name) {
            const std::string_view* renamed = side == Before ? newNames.find(name) : nullptr;
            return renamed ? *renamed : name;
        };
        std::set<std::array<std::string_view, 3>> entries;
        for (const auto& [parameter, use] : log.pairing.model(side)[scopes[side]].quantizationParameters)
            entries.insert({nameOf(use.value), use.key, nameOf(parameter)});
        return entries;
    });
    std::vector<std::array<std::string_view, 3>> differing;
    std::ranges::set_symmetric_difference(annotations[Before], annotations[After], std::back_inserter(differing));
    auto tensors = transformed<Texts>(differing, [&](const auto& entry) { return quotedName(entry.front()); });
    tensors.removeDuplicates();
    if (!tensors.isEmpty())
        log.add(ChangeKind::ModelChanged, {scopes[Before], scopes[After]},
            {"The quantization annotations of " + listed(tensors) + " differ",
                "graphs have other quantization annotations"});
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
            {Text("The IR version was %1 and is %2").arg(before.irVersion, after.irVersion)});
    compareOpsets(log, {Model::main, Model::main}, {&before.opsets, &after.opsets});
    for (const Function& function : before.functions) {
        if (const ScopeId partner = pairing.scopes.of(Before, function.body); partner && partner != Model::main)
            compareFunctions(log, {function.body, partner});
    }
    NameMap<std::string_view> newNames;
    for (const auto& [old, now] : pairing.values.all()) {
        if (before[old].name != after[now].name && !before[before[old].scope].quantizationParameters.empty())
            newNames[before[old].name] = after[now].name;
    }
    for (const Both<ScopeId>& scopes : pairing.scopes.all())
        compareQuantization(log, scopes, newNames);
    if (bindingsDigest(pairing, Before) != bindingsDigest(pairing, After))
        log.add(ChangeKind::ModelChanged, mains, {"The training step binds other values"});
}

} // namespace scopelens
