#include "model/profile/providers.h"

#include "model/analysis/names/bindings.h"
#include "model/onnx/limits.h"
#include "model/support/plain_text.h"

#include <QScopedValueRollback>

#include <algorithm>
#include <set>

namespace scopelens {
namespace {

/// A bit for each provider, and the highest for the caller.
using ProviderSet = std::uint64_t;
constexpr std::size_t mostProviders = 63;
constexpr ProviderSet callerBit = ProviderSet{1} << mostProviders;

ProviderSet bitOf(ProviderId provider)
{
    return provider ? ProviderSet{1} << provider.index() : 0;
}

Providers placeNodes(const Model& model, const Profile* profile)
{
    const auto nameOf = [&](NodeId node) -> std::string_view {
        if (const KernelId kernel = profile ? profile->nodes[node].kernel : KernelId())
            return profile->events().kernels[kernel].provider;
        return model.isOrt() ? model.runtimeNodes[node].provider : std::string_view();
    };
    std::set<std::pair<bool, std::string_view>> names;
    for (const NodeId node : model.nodes.ids()) {
        if (!nameOf(node).empty())
            names.emplace(!nameOf(node).starts_with("CPU"), nameOf(node));
    }
    Providers providers;
    std::map<std::string_view, ProviderId> ids;
    for (const auto& entry : names | std::views::take(mostProviders))
        ids[entry.second] = providers.names.add(std::string(entry.second));
    for (const NodeId node : model.nodes.ids() | std::views::take(ids.empty() ? 0 : model.nodes.size()))
        providers.ofNode.add(ids[nameOf(node)]);
    return providers;
}

/// Follows each value through the borders of bodies and calls, which move nothing themselves, from the provider that
/// makes it to those that read it.
class ProviderFlow {
public:
    ProviderFlow(const ResolvedModel& resolved, const Types& types, const Profile* profile, Providers& providers)
        : m_resolved(resolved), m_model(resolved.model), m_names(resolved.names), m_types(types), m_profile(profile),
          m_providers(providers), m_maker(m_model.values.size()), m_origins(m_model.values.size(), 0),
          m_readers(m_model.values.size(), 0), m_becomes(m_model.values.size()), m_comesFrom(m_model.values.size())
    {}

    std::vector<FunctionRoles> run(const Roles& roles)
    {
        for (const ValueId input : m_model[Model::main].inputs)
            m_origins[input] = isConstant(m_model, input) ? 0 : callerBit;
        for (const ValueId output : m_names.results(Model::main)) {
            if (output)
                m_readers[output] |= callerBit;
        }
        for (const NodeId node : m_model.nodes.ids()) {
            if (!m_profile || !m_profile->neverRan(m_model[node].scope))
                connect(node);
        }
        spread(m_origins, m_becomes);
        spread(m_readers, m_comesFrom);

        for (const std::string& name : m_providers.names)
            m_parts.add({.scope = Model::main, .provider = {{m_parts.size(), name}}});
        for (const auto& [read, provider] : m_reads)
            addInput(read, provider);
        for (const ValueId value : m_model.values.ids()) {
            if (const ProviderSet others = m_readers[value] & ~bitOf(m_maker[value]); m_maker[value] && others != 0)
                add(m_maker[value], value, Role::Output, "goes to " + namesIn(others), bytesMade(value));
        }
        for (const FunctionRoles& scope : roles.scopes)
            pairState(scope);
        std::ranges::stable_sort(m_providers.crossings, std::greater(), [&](const Providers::Crossing& crossing) {
            return std::tuple(crossing.inLoop, m_names[crossing.read].captured(), crossing.bytes);
        });
        return {m_parts.begin(), m_parts.end()};
    }

private:
    using Successions = Table<ValueId, std::vector<ValueId>>;

    void link(ValueId from, ValueId to)
    {
        if (from && to) {
            m_becomes[from].push_back(to);
            m_comesFrom[to].push_back(from);
        }
    }

    void make(ValueId value, ProviderId provider)
    {
        if (value) {
            m_maker[value] = provider;
            m_origins[value] |= bitOf(provider);
        }
    }

    void read(ReadId id, ProviderId provider)
    {
        if (id && m_names[id].value && provider && m_reads.emplace(id, provider).second)
            m_readers[m_names[id].value] |= bitOf(provider);
    }

    void connect(NodeId id)
    {
        const Node& node = m_model[id];
        const ProviderId provider = m_providers.of(id);
        const std::vector<ScopeId> bodies = boundScopes(m_model, id);
        for (const ScopeId body : bodies) {
            for (const Binding& row : bindingsOf(m_resolved, id, body))
                connect(id, body, row);
        }
        if (!bodies.empty())
            return;
        std::vector<ValueId> computed;
        for (std::size_t slot = 0; slot < node.inputs.size(); ++slot) {
            read(m_names.input(id, slot), provider);
            if (const ValueId input = m_names.operand(id, slot); input && !isConstant(m_model, input))
                computed.push_back(input);
        }
        // A node without an event that continues a chain was fused into it, or left out.
        const bool continues = !provider && computed.size() == 1 && !node.has(Trait::ReadsOnlyShape);
        for (const ValueId output : node.outputs) {
            make(output, provider);
            link(continues ? computed.front() : ValueId(), output);
        }
    }

    void connect(NodeId id, ScopeId body, const Binding& row)
    {
        using Kind = Binding::Kind;
        const ProviderId provider = m_providers.of(id);
        const ReadId given = row.nodeInput < 0 ? ReadId() : m_names.input(id, row.nodeInput);
        const ReadId returned = row.bodyOutput < 0 ? ReadId() : m_names.output(body, row.bodyOutput);
        const ValueId inner = row.bodyInput < 0 ? ValueId() : m_model[body].inputs[row.bodyInput];
        const ValueId result = row.nodeOutput < 0 ? ValueId() : m_model[id].outputs[row.nodeOutput];
        if (row.kind == Kind::Constant)
            return;
        if (row.kind != Kind::Passed && row.kind != Kind::Carried && row.kind != Kind::Element
            && row.kind != Kind::Stacked) {
            read(given, provider);
            read(returned, provider);
            make(inner, provider);
            make(result, provider);
            return;
        }
        if (m_profile && m_profile->neverRan(body))
            return;
        link(given ? m_names[given].value : ValueId(), inner);
        link(returned ? m_names[returned].value : ValueId(), result);
        link(row.carried() ? m_names[returned].value : ValueId(), inner);
    }

    void spread(Table<ValueId, ProviderSet>& sets, const Successions& successions) const
    {
        std::vector<ValueId> waiting;
        std::ranges::copy(m_model.values.ids(), std::back_inserter(waiting));
        while (!waiting.empty()) {
            const ValueId value = takeLast(waiting);
            for (const ValueId next : successions[value]) {
                if ((sets[value] & ~sets[next]) != 0) {
                    sets[next] |= sets[value];
                    waiting.push_back(next);
                }
            }
        }
    }

    QString namesIn(ProviderSet set) const
    {
        QStringList names;
        for (const ProviderId provider : m_providers.names.ids()) {
            if ((set & bitOf(provider)) != 0)
                names.append(m_providers.briefName(provider));
        }
        return (names + QStringList((set & callerBit) != 0 ? 1 : 0, "the caller")).join(" and ");
    }

    /// An event lists only the operands that are tensors and are there, so it counts where that is all of them.
    template <class Operands>
    std::optional<std::uint64_t> bytesSeen(
        NodeId node, const Operands& operands, int slot, std::vector<Type> (ProfileEvents::*side)(ShapesId) const) const
    {
        const auto isThere = [](const auto& operand) { return operand != std::remove_cvref_t<decltype(operand)>(); };
        std::optional<std::uint64_t> most;
        for (const Profile::Seen& seen :
            m_profile ? std::span(m_profile->nodes[node].seen) : std::span<const Profile::Seen>()) {
            const std::vector<Type> types = (m_profile->events().*side)(seen.shapes);
            if (std::ssize(types) == std::ranges::count_if(operands, isThere))
                most = std::max(most, byteSize(types[std::ranges::count_if(operands.first(slot), isThere)]));
        }
        return most;
    }

    std::optional<std::uint64_t> bytesMade(ValueId id) const
    {
        const Value& value = m_model[id];
        const auto known = byteSize(m_types[id].type);
        return known || !value.node
            ? known
            : bytesSeen(value.node, m_model[value.node].outputs, value.slot, &ProfileEvents::outputTypes);
    }

    /// A function does if any of its calls does.
    bool liesInLoop(ScopeId scope)
    {
        while (m_model[scope].owner && m_model[m_model[scope].owner].is("If"))
            scope = m_model[scope].parent;
        const FunctionId function = m_model[scope].function;
        if (m_model[scope].owner || !function)
            return static_cast<bool>(m_model[scope].owner);
        const auto [known, isNew] = m_calledInLoop.try_emplace(function, false);
        if (isNew && m_callDepth < limits::inferredLevels) {
            const QScopedValueRollback deeper(m_callDepth, m_callDepth + 1);
            known->second = std::ranges::any_of(
                m_model[function].calls, [&](NodeId call) { return liesInLoop(m_model[call].scope); });
        }
        return known->second;
    }

    void addInput(ReadId id, ProviderId provider)
    {
        const Read& read = m_names[id];
        const ProviderSet others = m_origins[read.value] & ~bitOf(provider);
        if (others == 0)
            return;
        std::optional<std::uint64_t> bytes = bytesMade(read.value);
        if (!bytes && read.node)
            bytes = bytesSeen(read.node, m_model[read.node].inputs, read.slot, &ProfileEvents::inputTypes);
        Placeholder& placeholder = add(provider, read.value, Role::Input, "comes from " + namesIn(others), bytes);
        if (read.captured() && !placeholder.badges.contains(badge::captured))
            placeholder.badges.append(badge::captured);
        for (const ProviderId from : m_providers.names.ids()) {
            if ((others & bitOf(from)) != 0)
                m_providers.crossings.push_back({id, from, provider, liesInLoop(read.scope), bytes});
        }
    }

    Placeholder& add(
        ProviderId provider, ValueId value, Role role, const QString& reason, std::optional<std::uint64_t> bytes)
    {
        FunctionRoles& part = m_parts[provider];
        const auto [place, isNew] = m_places.try_emplace({provider, value}, part.placeholders.size());
        if (isNew) {
            part.indexByName.try_emplace(m_model[value].name, place->second);
            part.placeholders.push_back({.name = std::string(m_model[value].name),
                .value = value,
                .role = role,
                .reason = reason,
                .bytes = bytes,
                .incoming = role == Role::Input,
                .outgoing = role == Role::Output});
        }
        return part.placeholders[place->second];
    }

    /// State of a scope is state of the provider that both takes it in and hands it out.
    void pairState(const FunctionRoles& scope)
    {
        for (const Placeholder& state : scope.placeholders) {
            const Placeholder* next = state.role == Role::Inout && state.incoming ? scope.find(state.pair) : nullptr;
            for (const ProviderId provider : m_parts.ids() | std::views::take(next ? m_parts.size() : 0)) {
                const auto in = m_places.find({provider, state.value});
                const auto out = m_places.find({provider, resultBehind(next->value)});
                if (in == m_places.end() || out == m_places.end())
                    continue;
                Placeholder& incoming = m_parts[provider].placeholders[in->second];
                Placeholder& outgoing = m_parts[provider].placeholders[out->second];
                if (!incoming.incoming || !outgoing.outgoing)
                    continue;
                incoming.pair = outgoing.name;
                outgoing.pair = incoming.name;
                for (Placeholder* each : {&incoming, &outgoing}) {
                    each->role = Role::Inout;
                    each->basis = state.basis;
                }
            }
        }
    }

    /// The value that a provider made, where this one only passes it on.
    ValueId resultBehind(ValueId value) const
    {
        for (int step = 0; value && !m_maker[value] && m_comesFrom[value].size() == 1 && step < mostSteps; ++step)
            value = m_comesFrom[value].front();
        return value;
    }
    static constexpr int mostSteps = 16;

    const ResolvedModel& m_resolved;
    const Model& m_model;
    const Names& m_names;
    const Types& m_types;
    const Profile* m_profile;
    Providers& m_providers;

    Table<ValueId, ProviderId> m_maker;
    Table<ValueId, ProviderSet> m_origins;
    Table<ValueId, ProviderSet> m_readers;
    Successions m_becomes;
    Successions m_comesFrom;
    std::map<ReadId, ProviderId> m_reads;
    std::map<FunctionId, bool> m_calledInLoop;
    int m_callDepth = 0;
    Table<ProviderId, FunctionRoles> m_parts;
    std::map<std::pair<ProviderId, ValueId>, std::size_t> m_places;
};

void addUpShares(const ResolvedModel& resolved, Providers& providers)
{
    const Model& model = resolved.model;
    providers.inScopes = Table<ScopeId, Providers::Share>(model.scopes.size());
    providers.inGroups = Table<GroupId, Providers::Share>(resolved.groups.size());
    for (const NodeId node : model.nodes.ids())
        providers.inNodes.add({bitOf(providers.of(node))});
    for (const Providers::Crossing& crossing : providers.crossings) {
        const Read& read = resolved.names[crossing.read];
        ++(read.node ? providers.inNodes[read.node] : providers.inScopes[read.scope]).crossings;
    }
    // Inner scopes are numbered after those around them.
    for (const ScopeId scope : model.scopes.ids() | std::views::reverse) {
        for (const NodeId node : model[scope].nodes) {
            providers.inScopes[scope] += providers.inNodes[node];
            for (GroupId group = resolved.groups.of(node); group; group = resolved.groups[group].parent)
                providers.inGroups[group] += providers.inNodes[node];
        }
        if (model[scope].owner)
            providers.inNodes[model[scope].owner] += providers.inScopes[scope];
    }
}

} // namespace

Providers::Share& Providers::Share::operator+=(const Share& other)
{
    providers |= other.providers;
    crossings += other.crossings;
    return *this;
}

QString Providers::briefName(ProviderId provider) const
{
    const QString name = plainText(names[provider]);
    return name == "ExecutionProvider" ? name : QString(name).remove("ExecutionProvider");
}

Providers findProviders(const ResolvedModel& resolved, const Types& types, const Profile* profile, Roles& roles)
{
    if (!profile && !resolved.model.isOrt())
        return {};
    Providers providers = placeNodes(resolved.model, profile);
    if (!providers.names.empty())
        roles.providers = ProviderFlow(resolved, types, profile, providers).run(roles);
    if (providers.areSeveral())
        addUpShares(resolved, providers);
    return providers;
}

} // namespace scopelens
