#include "model/analysis/names/bindings.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/calls.h"
#include "model/onnx/schemas.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace scopelens {
namespace {

using Kind = Binding::Kind;
using Rows = std::vector<Binding>;

struct Site {
    const ResolvedModel& resolved;
    NodeId id;
    const Scope& body;
    const Model& model = resolved.model;
    const Node& node = model[id];
    int nodeInputs = static_cast<int>(node.inputs.size());
    int bodyInputs = static_cast<int>(body.inputs.size());
    int bodyOutputs = static_cast<int>(body.outputs.size());
    int nodeOutputs = static_cast<int>(node.outputs.size());

    int optionalInput(int slot) const { return slot < nodeInputs ? slot : -1; }
};

Rows everySlotAs(Kind kind, const Site& site)
{
    Rows rows;
    for (int slot = 0; slot < site.bodyInputs; ++slot)
        rows.push_back({.kind = kind, .bodyInput = slot});
    for (int slot = 0; slot < site.bodyOutputs; ++slot)
        rows.push_back({.kind = kind, .bodyOutput = slot});
    return rows;
}

void addResults(Rows& rows, Kind kind, const Site& site, int firstNodeOutput, int bodyOffset = 0)
{
    for (int slot = firstNodeOutput; slot < site.nodeOutputs; ++slot)
        rows.push_back({.kind = kind, .bodyOutput = slot + bodyOffset, .nodeOutput = slot});
}

// A contract lists the rows that the node asks for, and fit() then holds them against the body.

Rows ifContract(const Site& site)
{
    Rows rows{{.kind = Kind::Selector, .nodeInput = 0}};
    addResults(rows, Kind::Passed, site, 0);
    return rows;
}

Rows loopContract(const Site& site)
{
    Rows rows{{Kind::Counter, site.optionalInput(0), 0}, {Kind::Condition, site.optionalInput(1), 1, 0}};
    const int states = std::max(0, site.nodeInputs - 2);
    for (int state = 0; state < states; ++state)
        rows.push_back({Kind::Carried, 2 + state, 2 + state, 1 + state, state});
    addResults(rows, Kind::Stacked, site, states, 1);
    return rows;
}

/// Where the attribute refers to the function's, it counts if all calls agree. Null where it is unknown.
const std::int64_t* scannedInputs(const Site& site)
{
    const Attribute* attribute = site.node.attribute("num_scan_inputs");
    const FunctionId function = site.model[site.node.scope].function;
    if (!attribute || attribute->reference.empty() || !function)
        return attribute ? attribute->first<std::int64_t>() : nullptr;
    const std::vector<NodeId>& calls = site.model[function].calls;
    const std::int64_t* agreed = nullptr;
    for (std::size_t call = 0; call < std::max<std::size_t>(calls.size(), 1); ++call) {
        const Attribute* applied = appliedAttribute(
            site.model, function, attribute->reference, std::span(calls).subspan(call, calls.empty() ? 0 : 1))
                                       .value;
        const std::int64_t* count = applied ? applied->first<std::int64_t>() : nullptr;
        if (!count || (agreed && *agreed != *count))
            return nullptr;
        agreed = count;
    }
    return agreed;
}

Rows scanContract(const Site& site)
{
    // Scan 8 takes the sequence lengths first.
    const int first = opsetOf(site.model, site.id).value_or(9) < 9 ? 1 : 0;
    const std::int64_t* scanned = scannedInputs(site);
    if (!scanned)
        return everySlotAs(Kind::Unknown, site);

    Rows rows;
    if (first == 1)
        rows.push_back({.kind = Kind::Selector, .nodeInput = 0});
    const int given = std::max(0, site.nodeInputs - first);
    const int states = given - static_cast<int>(std::clamp<std::int64_t>(*scanned, 0, given));
    for (int slot = 0; slot < given; ++slot) {
        rows.push_back(slot < states ? Binding{Kind::Carried, first + slot, slot, slot, slot}
                                     : Binding{Kind::Element, first + slot, slot});
    }
    addResults(rows, Kind::Stacked, site, states);
    return rows;
}

bool holdsSequence(const Site& site, int slot)
{
    constexpr int longestChain = 64;
    const auto operandOf = [&](NodeId node, int input) { return site.resolved.names.operand(node, input); };
    ValueId id = operandOf(site.id, slot);
    for (int step = 0; id && step < longestChain && !site.model[id].declared.known(); ++step) {
        const NodeId node = site.model[id].node;
        if (!node || !site.model[node].is("Identity") || site.model[node].inputs.empty())
            break;
        id = operandOf(node, 0);
    }
    if (!id)
        return false;
    const Value& value = site.model[id];
    if (value.declared.known() || !value.node)
        return value.declared.kind == Type::Kind::Sequence;
    return site.model[value.node].has(Trait::MakesSequence);
}

Rows sequenceMapContract(const Site& site)
{
    Rows rows;
    for (int slot = 0; slot < site.nodeInputs; ++slot)
        rows.push_back({slot == 0 || holdsSequence(site, slot) ? Kind::Element : Kind::Passed, slot, slot});
    addResults(rows, Kind::Stacked, site, 0);
    return rows;
}

Rows flexAttentionContract(const Site& /*site*/)
{
    return {{.kind = Kind::Internal, .bodyInput = 0}, {.kind = Kind::Internal, .bodyOutput = 0}};
}

/// The caches' positions have moved between versions of ONNX Runtime, so they are paired by name.
Rows generatorContract(const Site& site)
{
    std::unordered_map<std::string_view, int> presents;
    for (int slot = 0; slot < site.bodyOutputs && site.body.attribute != "encoder"; ++slot) {
        if (const std::string_view name = site.body.outputs[slot].name; name.starts_with("present"))
            presents.emplace(name.substr(std::size("present") - 1), slot);
    }
    Rows rows = everySlotAs(Kind::Internal, site);
    for (int slot = 0; slot < site.bodyInputs; ++slot) {
        const std::string_view name = site.model[site.body.inputs[slot]].name;
        if (!name.starts_with("past"))
            continue;
        if (const auto present = presents.extract(name.substr(std::size("past") - 1))) {
            rows[slot] = {.kind = Kind::Carried, .bodyInput = slot, .bodyOutput = present.mapped()};
            rows[site.bodyInputs + present.mapped()].bodyOutput = -1;
        }
    }
    std::erase_if(rows, [](const Binding& row) { return row.bodyInput < 0 && row.bodyOutput < 0; });
    return rows;
}

/// A call may leave out trailing slots, or add empty ones.
Rows callContract(const Site& site)
{
    Rows rows;
    for (int slot = 0; slot < std::max(site.nodeInputs, site.bodyInputs); ++slot) {
        if (slot < site.bodyInputs || !site.node.inputs[slot].empty())
            rows.push_back({Kind::Passed, site.optionalInput(slot), slot});
    }
    for (int slot = 0; slot < std::max(site.nodeOutputs, site.bodyOutputs); ++slot) {
        if (slot < site.bodyOutputs || site.node.outputs[slot])
            rows.push_back({Kind::Passed, -1, -1, slot, slot < site.nodeOutputs ? slot : -1});
    }
    return rows;
}

struct Operator {
    std::string_view domain;
    std::string_view opType;
    Rows (*contract)(const Site&);
    const char* inWords = ""; ///< Where the counts can be wrong.
};

constexpr auto operators = std::to_array<Operator>({
    {"", "If", ifContract,
        "The branches of an If take no inputs, since they read outer values by name, and each returns as many values "
        "as the If."},
    {"", "Loop", loopContract,
        "A Loop takes a trip count, a condition and its states. Its body takes the iteration number, the condition and "
        "those states, and returns the condition and then a value for each of the Loop's outputs, the states first."},
    {"", "Scan", scanContract,
        "A Scan's body takes the states and a slice of each scanned input, and returns a value for each of the Scan's "
        "outputs, the states first."},
    {"", "SequenceMap", sequenceMapContract, "A SequenceMap and its body have the same numbers of inputs and outputs."},
    {"ai.onnx.preview", "FlexAttention", flexAttentionContract,
        "Each graph of FlexAttention takes one tensor and returns one."},
});

const Operator* operatorOf(const Node& node)
{
    return findIf(
        operators, [&](const Operator& entry) { return entry.opType == node.opType && entry.domain == node.domain; });
}

Rows rowsAsked(const Site& site)
{
    if (site.body.kind == ScopeKind::Function)
        return callContract(site);
    if (site.node.has(Trait::Generator))
        return generatorContract(site);
    const Operator* known = operatorOf(site.node);
    return known ? known->contract(site) : everySlotAs(Kind::Unknown, site);
}

SlotCounts bodySlotsIn(const Rows& rows)
{
    SlotCounts counts;
    for (const Binding& row : rows)
        counts = {std::max(counts.inputs, row.bodyInput + 1), std::max(counts.outputs, row.bodyOutput + 1)};
    return counts;
}

/// Marks the rows that ask for a missing slot, and adds one for each slot of the body that nothing asked for.
Rows fit(Rows rows, const Site& site)
{
    const SlotCounts asked = bodySlotsIn(rows);
    for (Binding& row : rows) {
        const auto limit = [&row](int& slot, int count) {
            if (slot >= count) {
                slot = -1;
                row.kind = Kind::Unmatched;
            }
        };
        limit(row.nodeInput, site.nodeInputs);
        limit(row.bodyInput, site.bodyInputs);
        limit(row.bodyOutput, site.bodyOutputs);
        limit(row.nodeOutput, site.nodeOutputs);
    }
    for (int slot = asked.inputs; slot < site.bodyInputs; ++slot) {
        const bool constant = static_cast<bool>(site.model[site.body.inputs[slot]].tensor);
        rows.push_back({.kind = constant ? Kind::Constant : Kind::Unmatched, .bodyInput = slot});
    }
    for (int slot = asked.outputs; slot < site.bodyOutputs; ++slot)
        rows.push_back({.kind = Kind::Unmatched, .bodyOutput = slot});
    return rows;
}

} // namespace

std::vector<Binding> bindingsOf(const ResolvedModel& resolved, NodeId node, ScopeId body)
{
    const Site site{resolved, node, resolved.model[body]};
    return fit(rowsAsked(site), site);
}

SlotCounts slotsAskedOf(const ResolvedModel& resolved, NodeId node, ScopeId body)
{
    return bodySlotsIn(rowsAsked({resolved, node, resolved.model[body]}));
}

std::vector<ScopeId> boundScopes(const Model& model, NodeId node)
{
    std::vector<ScopeId> scopes = model[node].bodies;
    if (const FunctionId callee = model[node].callee)
        scopes.push_back(model[callee].body);
    return scopes;
}

const char* bindingKindName(Binding::Kind kind)
{
    constexpr std::array names{"passed", "carried", "condition", "counter", "selector", "element", "stacked",
        "internal", "constant", "unknown", "unmatched"};
    return names.at(static_cast<std::size_t>(kind));
}

const char* contractText(const Node& node)
{
    if (node.callee)
        return "A call may leave out a function's last inputs or outputs, but cannot have more.";
    const Operator* known = operatorOf(node);
    return known ? known->inWords : "";
}

} // namespace scopelens
