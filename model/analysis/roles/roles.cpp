#include "model/analysis/roles/roles.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/bindings.h"
#include "model/analysis/names/glow.h"
#include "model/analysis/names/training.h"
#include "model/analysis/roles/lineage.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>

namespace scopelens {
namespace {

/// The beginnings of an incoming and an outgoing name that are otherwise the same.
constexpr auto stateNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"past_key_values.", "present."},
    {"past_", "present_"},
    {"state", "stateN"},
});

bool couldBeOneBuffer(const Type& left, const Type& right)
{
    const bool elementsKnown = elementOf(left) != ElementType::Undefined && elementOf(right) != ElementType::Undefined;
    return (!elementsKnown || elementOf(left) == elementOf(right))
        && (!left.shape || !right.shape || left.shape->size() == right.shape->size());
}

Placeholder* find(FunctionRoles& function, std::string_view name)
{
    const auto found = function.indexByName.find(name);
    return found == function.indexByName.end() ? nullptr : &function.placeholders[found->second];
}

void addBadge(Placeholder& placeholder, const QString& name)
{
    if (!placeholder.badges.contains(name))
        placeholder.badges.append(name);
}

void setRole(Placeholder& placeholder, Role role, QString reason)
{
    placeholder.role = role;
    placeholder.reason = std::move(reason);
}

/// First gives each name at a border the role that its reads and writes show, then pairs names into state,
/// from the firmest basis to the weakest.
class RoleFinder {
public:
    RoleFinder(const ResolvedModel& resolved, const Types& types)
        : m_resolved(resolved), m_model(resolved.model), m_names(resolved.names), m_types(types), m_lineages(resolved),
          m_glow(m_model.isGlow())
    {
        for (const TrainingBinding& binding : trainingBindings(resolved)) {
            if (!binding.initializer)
                continue;
            m_bindings[binding.graph].push_back(binding);
            if (binding.update)
                m_trained.insert(binding.initializer);
        }
        for (const NodeId node : m_model.nodes.ids()) {
            for (const ValueId buffer : m_lineages.overwrittenBy(node)) {
                for (ScopeId scope = m_model[node].scope; scope && scope != m_model[m_model[buffer].scope].parent;
                    scope = m_model[scope].parent)
                    m_overwritten.emplace(scope, std::pair(buffer, node));
            }
        }
    }

    FunctionRoles ofScope(ScopeId id, bool guess) const
    {
        const Scope& scope = m_model[id];
        FunctionRoles function{.scope = id};
        function.placeholders.reserve(scope.inputs.size() + m_names.captures(id).size() + scope.outputs.size());
        for (const ValueId value : scope.inputs)
            addIncoming(function, value, isReadInItsScope(value));
        for (const ValueId value : m_names.captures(id))
            addIncoming(function, value, true);
        for (const ValueId value : scope.initializers) {
            if (id == Model::main && m_trained.contains(value))
                addIncoming(function, value, isReadInItsScope(value));
        }
        for (std::size_t slot = 0; slot < scope.outputs.size(); ++slot) {
            const ValueInfo& output = scope.outputs[slot];
            if (Placeholder* added = addOutgoing(function, output.name, m_names.result(id, slot)))
                addGlowBadges(*added, output.doc);
        }

        if (m_glow)
            markGlowState(function, scope.nodes);
        if (scope.owner)
            pairCarried(function);
        pairTrained(function);
        pairUpdated(function);
        markOverwritten(function);
        if (guess)
            pairByName(function);
        return function;
    }

    FunctionRoles ofPartition(
        GroupId id, const GroupBorder& partition, const std::unordered_map<ValueId, int>& importers) const
    {
        FunctionRoles function{.scope = Model::main, .group = id};
        for (const ValueId value : partition.imports) {
            if (!isConstant(m_model, value) || importers.at(value) > 1)
                addIncoming(function, value, true);
        }
        for (const ValueId value : partition.exports)
            addOutgoing(function, m_model[value].name, value);
        markGlowState(function, m_resolved.groups.nodesWithin(id));
        return function;
    }

private:
    /// What only training reads is unused in inference.
    bool isReadInItsScope(ValueId value) const
    {
        const auto reads = m_names.readsOf(value);
        if (reads.empty())
            return false;
        ScopeId scope = m_names[reads.front()].scope;
        while (scope != m_model[value].scope && m_model[scope].owner)
            scope = m_model[scope].parent;
        return scope == m_model[value].scope;
    }

    Placeholder& entryFor(FunctionRoles& function, std::string_view name, ValueId id) const
    {
        const auto [entry, isNew] = function.indexByName.try_emplace(name, function.placeholders.size());
        if (!isNew)
            return function.placeholders[entry->second];
        Placeholder& placeholder = function.placeholders.emplace_back(
            Placeholder{.name = std::string(name), .value = id, .reason = QStringLiteral("never read")});
        if (!id)
            return placeholder;

        const Value& value = m_model[id];
        placeholder.bytes = byteSize(m_types[id].type);
        if (m_trained.contains(id))
            addBadge(placeholder, badge::trainable);
        else if (isConstant(m_model, id))
            addBadge(placeholder, badge::constant);
        else if (value.tensor)
            addBadge(placeholder, badge::hasDefault);
        if (value.scope != function.scope)
            addBadge(placeholder, badge::captured);
        addGlowBadges(placeholder, value.doc);
        return placeholder;
    }

    void addGlowBadges(Placeholder& placeholder, std::string_view doc) const
    {
        if (m_glow && glow::hasFlag(doc, "trainable"))
            addBadge(placeholder, badge::trainable);
        if (m_glow && glow::hasFlag(doc, "offline"))
            addBadge(placeholder, badge::isStatic);
    }

    void addIncoming(FunctionRoles& function, ValueId value, bool read) const
    {
        if (m_model[value].name.empty())
            return;
        Placeholder& placeholder = entryFor(function, m_model[value].name, value);
        if (!read)
            return;
        placeholder.incoming = true;
        setRole(placeholder, Role::Input,
            m_model[value].scope == function.scope ? QStringLiteral("only read")
                                                   : QStringLiteral("captured, and only read"));
    }

    Placeholder* addOutgoing(FunctionRoles& function, std::string_view name, ValueId value) const
    {
        if (name.empty())
            return nullptr;
        Placeholder& placeholder = entryFor(function, name, value);
        placeholder.outgoing = true;
        if (!placeholder.incoming) {
            setRole(placeholder, Role::Output,
                value ? QStringLiteral("only written") : QStringLiteral("listed as an output, but not defined"));
        } else if (placeholder.value == value) {
            setRole(placeholder, Role::Inout, QStringLiteral("both an input and an output"));
            addBadge(placeholder, badge::passedThrough);
        } else {
            setRole(placeholder, Role::Inout, QStringLiteral("read, and written under the same name"));
        }
        return &placeholder;
    }

    /// Glow's placeholders are buffers, so a read counts wherever it stands in the file.
    void markGlowState(FunctionRoles& function, const std::vector<NodeId>& nodes) const
    {
        for (const NodeId id : nodes) {
            const Node& node = m_model[id];
            for (int slot = 0; slot < std::ssize(node.inputs); ++slot) {
                Placeholder* placeholder = find(function, node.inputs[slot]);
                if (!placeholder)
                    continue;
                const bool isBuffer = m_model.dialect == Dialect::GlowWithSaves
                    || (placeholder->value && !m_model[placeholder->value].node);
                if (glow::overwritesInput(node, slot))
                    setRole(*placeholder, Role::Inout, "a profiling buffer of " + nodeLabel(m_model, id));
                else if (placeholder->outgoing && isBuffer)
                    setRole(*placeholder, Role::Inout, QStringLiteral("read, and saved into"));
                else
                    continue;
                placeholder->incoming = placeholder->outgoing = true;
            }
        }
    }

    void pair(FunctionRoles& function, ValueId incoming, ReadId outgoing, Basis basis, const QString& reason) const
    {
        Placeholder* in = find(function, m_model[incoming].name);
        Placeholder* out = find(function, nameRead(m_model, m_names[outgoing]));
        if (!in || !out || !in->incoming)
            return;
        if (basis != Basis::Declared && (in->role == Role::Inout || out->role == Role::Inout) && in != out)
            return;
        const Lineage lineage = m_lineages.of(outgoing);
        for (const auto& [one, other] : {std::pair(in, out), std::pair(out, in)}) {
            if (!one->pair.empty())
                continue;
            setRole(*one, Role::Inout, reason);
            one->basis = one == other ? Basis::Declared : basis;
            one->pair = one == other ? std::string() : other->name;
            if (lineage.origin == incoming && !lineage.updater)
                addBadge(*one, badge::passedThrough);
        }
    }

    void pairCarried(FunctionRoles& function) const
    {
        const Scope& scope = m_model[function.scope];
        const Node& owner = m_model[scope.owner];
        const Basis basis = owner.has(Trait::Generator) ? Basis::Operator : Basis::Declared;
        for (const Binding& row : bindingsOf(m_resolved, scope.owner, function.scope)) {
            if (!row.carried())
                continue;
            const char* what = row.kind == Binding::Kind::Condition ? "the condition of " : "carried by ";
            pair(function, scope.inputs[row.bodyInput], m_names.output(function.scope, row.bodyOutput), basis,
                what + plainText(owner.opType));
            Placeholder* result = find(function, scope.outputs[row.bodyOutput].name);
            if (row.kind == Binding::Kind::Condition && result && result->role == Role::Output)
                result->reason = QStringLiteral("the condition: ends the Loop when false");
        }
    }

    void pairTrained(FunctionRoles& function) const
    {
        const auto bindings = m_bindings.find(function.scope);
        if (bindings == m_bindings.end() || function.scope == Model::main)
            return;
        for (const TrainingBinding& binding : bindings->second) {
            // The algorithm runs together with main, so a read there counts too.
            if (binding.update)
                addIncoming(function, binding.initializer, !m_names.readsOf(binding.initializer).empty());
            Placeholder* output = binding.source
                ? addOutgoing(function, nameRead(m_model, m_names[binding.source]), m_names[binding.source].value)
                : nullptr;
            if (output && binding.update)
                pair(function, binding.initializer, binding.source, Basis::Declared, "updated by training");
            else if (output)
                output->reason = "the first value of " + plainText(binding.key);
        }
    }

    void pairUpdated(FunctionRoles& function) const
    {
        for (const ReadId output : m_names.outputs(function.scope)) {
            if (const auto [origin, updater] = m_lineages.of(output); updater) {
                pair(function, origin, output, Basis::Operator,
                    QStringLiteral("updated by %1 %2")
                        .arg(plainText(m_model[updater].opType), nodeLabel(m_model, updater)));
            }
        }
    }

    void markOverwritten(FunctionRoles& function) const
    {
        const auto [first, end] = m_overwritten.equal_range(function.scope);
        for (const auto& [buffer, node] : std::ranges::subrange(first, end) | std::views::values) {
            if (Placeholder* placeholder = find(function, m_model[buffer].name);
                placeholder && placeholder->role != Role::Inout) {
                setRole(*placeholder, Role::Inout,
                    QStringLiteral("overwritten by %1 %2")
                        .arg(plainText(m_model[node].opType), nodeLabel(m_model, node)));
                placeholder->basis = Basis::Operator;
                placeholder->outgoing = true;
            }
        }
    }

    void pairByName(FunctionRoles& function) const
    {
        const Scope& scope = m_model[function.scope];
        for (std::size_t slot = 0; slot < scope.outputs.size(); ++slot) {
            const ReadId output = m_names.output(function.scope, slot);
            const std::string& name = scope.outputs[slot].name;
            for (const auto& [before, after] : stateNames) {
                const Placeholder* in =
                    name.starts_with(after) ? find(function, std::string(before) + name.substr(after.size())) : nullptr;
                const ValueId value = m_names[output].value;
                if (in && in->incoming && value && couldBeOneBuffer(m_types[in->value].type, m_types[value].type))
                    pair(function, in->value, output, Basis::Name, QStringLiteral("guessed from the names"));
            }
        }
    }

    const ResolvedModel& m_resolved;
    const Model& m_model;
    const Names& m_names;
    const Types& m_types;
    std::multimap<ScopeId, std::pair<ValueId, NodeId>> m_overwritten;
    const Lineages m_lineages;
    const bool m_glow;
    std::unordered_map<ScopeId, std::vector<TrainingBinding>> m_bindings;
    std::unordered_set<ValueId> m_trained;
};

} // namespace

const char* roleName(Role role)
{
    constexpr std::array names{"input", "output", "inout", "unused"};
    return names.at(static_cast<std::size_t>(role));
}

const char* basisName(Basis basis)
{
    constexpr std::array names{"declared", "operator", "name"};
    return names.at(static_cast<std::size_t>(basis));
}

Roles findRoles(const ResolvedModel& resolved, const Types& types, bool guess)
{
    const RoleFinder finder(resolved, types);
    Roles roles;
    for (const ScopeId scope : resolved.model.scopes.ids())
        roles.scopes.add(finder.ofScope(scope, guess));

    std::unordered_map<ValueId, int> importers;
    Table<GroupId, GroupBorder> borders;
    for (const GroupId group : resolved.groups.ids() | std::views::take(resolved.groups.partitions())) {
        borders.add(borderOf(resolved.model, resolved.names, resolved.groups, group));
        for (const ValueId value : borders[group].imports)
            ++importers[value];
    }
    for (const GroupId group : borders.ids())
        roles.partitions.add(finder.ofPartition(group, borders[group], importers));
    return roles;
}

FunctionRoles rolesOfGroup(const ResolvedModel& resolved, const Types& types, const Roles& roles, GroupId group)
{
    if (resolved.groups[group].kind == GroupKind::Partition)
        return roles.partitions[group];
    const Model& model = resolved.model;
    FunctionRoles function{.scope = resolved.groups[group].scope, .group = group};
    const auto add = [&](ValueId value, bool incoming) {
        if (isConstant(model, value)
            || !function.indexByName.try_emplace(model[value].name, function.placeholders.size()).second)
            return;
        function.placeholders.push_back({.name = std::string(model[value].name),
            .value = value,
            .role = incoming ? Role::Input : Role::Output,
            .reason = incoming ? QStringLiteral("only read") : QStringLiteral("only written"),
            .badges = model[value].scope == function.scope ? QStringList() : QStringList{badge::captured},
            .bytes = byteSize(types[value].type),
            .incoming = incoming,
            .outgoing = !incoming});
    };
    const GroupBorder border = borderOf(model, resolved.names, resolved.groups, group);
    for (const ValueId value : border.imports)
        add(value, true);
    for (const ValueId value : border.exports)
        add(value, false);
    for (Placeholder& placeholder : function.placeholders) {
        const Placeholder* outer = roles.scopes[function.scope].find(placeholder.name);
        if (outer && outer->role == Role::Inout && function.find(outer->pair)) {
            setRole(placeholder, Role::Inout, outer->reason);
            placeholder.basis = outer->basis;
            placeholder.pair = outer->pair;
        }
    }
    return function;
}

} // namespace scopelens
