#include "model/diff/pairing.h"

#include "model/support/name_map.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

namespace scopelens {
namespace {

/// What is left after the names is aligned by position where as much is left on both sides, or no name is shared.
template <class IdType, class NameOf>
std::vector<Both<IdType>> alignSlots(
    const Both<std::vector<IdType>>& items, bool byName, NameOf nameOf,
    const std::type_identity_t<std::function<bool(IdType, IdType)>>& mayAlign = [](IdType, IdType) { return true; })
{
    std::vector<Both<IdType>> aligned =
        transformed(items[Before], [](IdType item) { return Both<IdType>{item, IdType()}; });

    std::vector<IdType> left = items[After];
    std::size_t named = 0;
    if (byName || items[Before].size() != items[After].size()) {
        NameMap<std::vector<std::size_t>> positions;
        for (std::size_t position = aligned.size(); position-- > 0;)
            positions[nameOf(Before, items[Before][position])].push_back(position);
        left.clear();
        for (const IdType item : items[After]) {
            std::vector<std::size_t>& free = positions[nameOf(After, item)];
            if (free.empty()) {
                left.push_back(item);
                continue;
            }
            aligned[free.back()][After] = item;
            free.pop_back();
            ++named;
        }
    }

    auto next = left.begin();
    const auto isOpen = [&](const Both<IdType>& entry) {
        return !entry[After] && next != left.end() && mayAlign(entry[Before], *next);
    };
    if (named == 0 || std::cmp_equal(left.size(), std::ranges::count_if(aligned, isOpen))) {
        for (Both<IdType>& entry : aligned) {
            if (isOpen(entry))
                entry[After] = *next++;
        }
    }
    for (; next != left.end(); ++next)
        aligned.push_back({IdType(), *next});
    return aligned;
}

std::vector<Both<ValueId>> alignValues(const Pairing& pairing, const Both<std::vector<ValueId>>& values, bool byName)
{
    return alignSlots(values, byName,
        [&](Side side, ValueId value) { return value ? pairing.model(side)[value].name : std::string_view(); });
}

/// Of a node that makes one of its inputs, or else reads its first output.
NodeId partnerOfNeighbour(const Pairing& pairing, Side side, NodeId id)
{
    const Model& model = pairing.model(side);
    const Names& names = pairing.names(side);
    for (const Read& read : names.reads(id)) {
        if (const NodeId partner = read.value && !read.captured() && !model[read.value].tensor
                ? pairing.nodes.of(side, model[read.value].node)
                : NodeId())
            return partner;
    }
    const bool isRead =
        !model[id].outputs.empty() && model[id].outputs[0] && !names.readsOf(model[id].outputs[0]).empty();
    return isRead ? pairing.nodes.of(side, names[names.readsOf(model[id].outputs[0]).front()].node) : NodeId();
}

/// Those that the caller must give: without the ones that have defaults.
std::vector<ValueId> requiredInputs(const Model& model, ScopeId scope)
{
    return filtered(model[scope].inputs, [&](ValueId input) { return !model[input].tensor; });
}

} // namespace

Pairing::Pairing(Both<std::shared_ptr<const ResolvedModel>> models)
    : resolved(std::move(models)), scopes(model(Before).scopes.size(), model(After).scopes.size()),
      nodes(model(Before).nodes.size(), model(After).nodes.size()),
      values(model(Before).values.size(), model(After).values.size()),
      regions(forBoth([&](Side side) { return Table<ScopeId, ScopeId>(model(side).scopes.size()); })),
      foldedOutputs(forBoth([&](Side side) { return Table<ValueId, ValueId>(model(side).values.size()); }))
{
    setReplacements({});
}

void Pairing::setReplacements(std::vector<Replacement> found)
{
    replacements = std::move(found);
    for (const Side side : bothSides) {
        m_replacementOf[side] = Table<NodeId, const Replacement*>(model(side).nodes.size(), nullptr);
        for (const Replacement& replacement : replacements) {
            for (const NodeId node : replacement.nodes[side])
                m_replacementOf[side][node] = &replacement;
        }
    }
}

ValueId Pairing::valueRead(Side side, ReadId read) const
{
    ValueId value = read ? names(side)[read].value : ValueId();
    while (value && foldedOutputs[side][value])
        value = foldedOutputs[side][value];
    return value;
}

Digest Pairing::contentOf(Side side, ValueId value) const
{
    const TensorId tensor = value ? model(side)[value].tensor : TensorId();
    return tensor ? fingerprints[side][tensor].digest : 0;
}

Element Pairing::counterpart(Side side, const Element& element) const
{
    const Model& own = model(side);
    const Side other = opposite(side);
    const auto ofScope = [&](ScopeId scope) {
        while (scope && !scopes.of(side, scope))
            scope = own[scope].parent;
        return scope ? Element(scopes.of(side, scope)) : Element();
    };
    const auto ofNode = [&](NodeId node) -> Element {
        if (const NodeId partner = nodes.of(side, node))
            return partner;
        if (const Replacement* replacement = replacementOf(side, node))
            return replacement->nodes[other].empty() ? Element(replacement->result[other])
                                                     : Element(replacement->nodes[other].back());
        const ValueId result = own[node].outputs.empty() ? ValueId() : values.of(side, own[node].outputs[0]);
        if (result)
            return result;
        const NodeId neighbour = partnerOfNeighbour(*this, side, node);
        return neighbour ? Element(neighbour) : ofScope(own[node].scope);
    };
    const auto ofValue = [&](ValueId value) -> Element {
        if (const ValueId partner = values.of(side, value))
            return partner;
        return own[value].node ? ofNode(own[value].node) : ofScope(own[value].scope);
    };
    const auto ofRead = [&](ReadId id) -> Element {
        const Read& read = names(side)[id];
        std::vector<Both<ReadId>> reads;
        Both<NodeId> readers;
        readers[side] = read.node;
        readers[other] = nodes.of(side, read.node);
        Both<ScopeId> places;
        places[side] = read.scope;
        places[other] = scopes.of(side, read.scope);
        if (readers[other])
            reads = alignedInputs(*this, readers);
        else if (!read.node && places[other])
            reads = alignedOutputs(*this, places);
        for (const Both<ReadId>& entry : reads) {
            if (entry[side] == id && entry[other])
                return entry[other];
        }
        return read.node ? ofNode(read.node) : ofScope(read.scope);
    };
    if (const auto* scope = std::get_if<ScopeId>(&element))
        return ofScope(*scope);
    if (const auto* node = std::get_if<NodeId>(&element))
        return ofNode(*node);
    if (const auto* value = std::get_if<ValueId>(&element))
        return ofValue(*value);
    if (const auto* read = std::get_if<ReadId>(&element))
        return ofRead(*read);
    return {};
}

ScopeId rootRegion(const Pairing& pairing, Side side, ScopeId scope)
{
    const Model& model = pairing.model(side);
    return pairing.regions[side][model[scope].function ? model[model[scope].function].body : pairing.roots[side]];
}

std::size_t inputCount(const Node& node)
{
    std::size_t count = node.inputs.size();
    while (count > 0 && node.inputs[count - 1].empty())
        --count;
    return count;
}

std::vector<Both<ValueId>> alignedInputs(const Pairing& pairing, Both<ScopeId> scopes)
{
    const auto inputs = forBoth([&](Side side) { return requiredInputs(pairing.model(side), scopes[side]); });
    if (scopes[After] != Model::main)
        return alignValues(pairing, inputs, false);
    // An input that became a constant is no other input under a new name.
    std::unordered_set<std::string_view> stored;
    for (const Value& value : pairing.model(After).values) {
        if (value.tensor && value.scope == Model::main)
            stored.insert(value.name);
    }
    const auto staysAnInput = [&](ValueId before, ValueId) {
        return !stored.contains(pairing.model(Before)[before].name);
    };
    return alignSlots(
        inputs, true, [&](Side side, ValueId value) { return pairing.model(side)[value].name; }, staysAnInput);
}

std::vector<Both<ReadId>> alignedOutputs(const Pairing& pairing, Both<ScopeId> scopes)
{
    const auto reads =
        forBoth([&](Side side) { return transformed(pairing.names(side).outputs(scopes[side]), std::identity()); });
    return alignSlots(
        reads, scopes[After] == Model::main,
        [&](Side side, ReadId read) { return nameRead(pairing.model(side), pairing.names(side)[read]); },
        [&](ReadId before, ReadId after) {
            const auto typeOf = [&](Side side, ReadId read) -> const Type& {
                return pairing.model(side)[scopes[side]].outputs[pairing.names(side)[read].slot].type;
            };
            return scopes[After] != Model::main || !typeOf(Before, before).known() || !typeOf(After, after).known()
                || typeOf(Before, before).kind == typeOf(After, after).kind;
        });
}

std::vector<Both<ValueId>> alignedOutputs(const Pairing& pairing, Both<NodeId> nodes)
{
    const auto outputs = forBoth([&](Side side) { return pairing.model(side)[nodes[side]].outputs; });
    const auto used = forBoth([&](Side side) {
        return std::ranges::find_if(outputs[side] | std::views::reverse, &ValueId::operator bool).base()
            - outputs[side].begin();
    });
    if (used[Before] != used[After])
        return alignValues(
            pairing, forBoth([&](Side side) { return std::vector(outputs[side].begin(), outputs[side].end()); }), true);
    std::vector<Both<ValueId>> aligned(std::max(outputs[Before].size(), outputs[After].size()));
    for (const Side side : bothSides) {
        for (std::size_t slot = 0; slot < outputs[side].size(); ++slot)
            aligned[slot][side] = outputs[side][slot];
    }
    return aligned;
}

std::vector<Both<ReadId>> alignedInputs(const Pairing& pairing, Both<NodeId> nodes)
{
    const auto counts = forBoth([&](Side side) { return inputCount(pairing.model(side)[nodes[side]]); });
    const auto readsAt = [&](Both<std::size_t> positions) {
        return forBoth([&](Side side) { return pairing.names(side).input(nodes[side], positions[side]); });
    };
    const auto agree = [&](Both<ReadId> reads) {
        const ValueId partner = pairing.values.of(Before, pairing.valueRead(Before, reads[Before]));
        return partner && partner == pairing.valueRead(After, reads[After]);
    };
    const std::size_t fewest = std::ranges::min(counts);
    const std::size_t most = std::ranges::max(counts);
    std::size_t tail = 0;
    while (fewest < most && tail < fewest && agree(readsAt({counts[Before] - tail - 1, counts[After] - tail - 1})))
        ++tail;

    std::vector<Both<ReadId>> aligned(most);
    for (const Side side : bothSides) {
        for (std::size_t slot = 0; slot < counts[side]; ++slot) {
            const bool inTail = slot + tail >= counts[side];
            aligned[inTail ? slot + most - counts[side] : slot][side] = pairing.names(side).input(nodes[side], slot);
        }
    }
    return aligned;
}

std::vector<Both<ReadId>> pairedReads(const Pairing& pairing)
{
    std::vector<Both<ReadId>> reads;
    const auto add = [&](const std::vector<Both<ReadId>>& aligned) {
        std::ranges::copy_if(
            aligned, std::back_inserter(reads), [](Both<ReadId> entry) { return entry[Before] && entry[After]; });
    };
    for (const Both<NodeId>& nodes : pairing.nodes.all())
        add(alignedInputs(pairing, nodes));
    for (const Both<ScopeId>& scopes : pairing.scopes.all())
        add(alignedOutputs(pairing, scopes));
    return reads;
}

} // namespace scopelens
