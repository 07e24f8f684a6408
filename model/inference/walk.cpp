#include "model/inference/walk.h"

#include "model/analysis/names/calls.h"
#include "model/analysis/names/run_order.h"
#include "model/onnx/limits.h"
#include "model/onnx/schemas.h"
#include "model/support/plain_text.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace scopelens::inference {
namespace {

ScopeId graphIn(const Attributes& attributes, std::string_view name)
{
    const auto found = std::ranges::find(attributes, name, &Attributes::value_type::first);
    const ScopeId* graph = found == attributes.end() ? nullptr : found->second->first<ScopeId>();
    return graph ? *graph : ScopeId();
}

/// A search sizes what it feeds its graphs by their declared inputs, so those are a contract, like the model's own.
Sources provisoOf(const Model& model, ValueId value)
{
    const NodeId owner = model[model[value].scope].owner;
    return model[value].kind == ValueKind::Input && owner && model[owner].has(Trait::Generator) ? Source::OrdinarySizes
                                                                                                : Source::Declaration;
}

} // namespace

Dependence dependenceOf(Sources sources)
{
    return sources & Source::Data     ? Dependence::Data
        : sources & Source::Iteration ? Dependence::Iteration
        : sources & Source::Inputs    ? Dependence::Inputs
        : sources & Source::Shapes    ? Dependence::Shapes
                                      : Dependence::Constant;
}

Walk::Walk(const ResolvedModel& resolved, const Types& declared, const AssumedInputs& assumed, OperatorRules& rules,
    const Progress& progress, const WalkOptions& options)
    : m_resolved(resolved), m_model(resolved.model), m_names(resolved.names), m_progress(progress),
      m_onnxOnly(options.onnxOnly), m_computedTypes(options.computedTypes),
      m_declarations(m_model, declared, assumed, options.unrelatedNames, m_sizes),
      m_nodes(m_model, rules, m_facts, m_sizes, m_onnxOnly), m_orders(sortedScopes(m_model, m_names)),
      m_valuesOf(m_model.functions.size(), {ValueId(0), ValueId(0)}),
      m_current(m_model.values.size(), FactPool::unknown), m_running(m_model.functions.size())
{
    // A function's values are numbered in one run.
    for (const ValueId value : m_model.values.ids()) {
        if (const FunctionId function = m_model[m_model[value].scope].function) {
            auto& [first, end] = m_valuesOf[function];
            first = first == end ? value : first;
            end = ValueId(value.index() + 1);
        }
    }
}

Inference Walk::run()
{
    const std::vector<FactId> inputs = transformed(
        m_model[Model::main].inputs, [&](ValueId input) { return m_facts.add(m_declarations.input(input)); });
    visitScope(Model::main, inputs);
    for (const ScopeId scope : m_model[Model::main].children) {
        if (!m_model[scope].owner)
            visitGuarded(scope, {}, m_path);
    }
    Table<FunctionId, bool> entered(m_model.functions.size());
    std::size_t seen = 1;
    for (const std::vector<FunctionId> order = calleesFirst(m_model);
        const FunctionId function : order | std::views::reverse) {
        for (; seen < m_result.visits.size(); ++seen)
            entered[m_result.visits[seen].function] = true;
        if (const Declarations::OwnNames names(m_declarations); !entered[function])
            visitCall({}, function, std::vector(m_model[m_model[function].body].inputs.size(), FactPool::unknown));
    }

    for (const FactId fact : m_current)
        m_result.visits[0].entries.push_back(fact ? fact.index() : 0);
    m_result.entries.clear();
    for (const Fact& fact : m_facts.all())
        m_result.entries.push_back(entryOf(fact));
    for (const auto& [place, count] : m_iterations)
        m_result.visits[place.first].verdicts[place.second].iterations = m_sizes.dimensionOf(count);
    for (const auto& [place, computed] : m_contradictions) {
        if (m_result.contradictions.empty() || m_result.contradictions.back().value != place.first)
            m_result.contradictions.push_back({place.first, computed.index()});
    }
    if (m_beyondLimit) {
        m_result.notices.append(
            QStringLiteral("The calls expand beyond the limit of %1 or %2, so values inside functions and the results "
                           "of later calls have only the types that the file declares.")
                .arg(counted(limits::inferredNodesInCalls, "node"), counted(limits::inferredLevels, "level")));
    }
    return std::move(m_result);
}

Inference::Entry Walk::entryOf(const Fact& fact) const
{
    Inference::Entry entry{.lacksRule = fact.lacksRule};
    bool provisional = fact.shapeSources.testFlag(Source::OrdinarySizes);
    entry.type = fact.toType([&](const Formula& size) {
        provisional = provisional || m_sizes.isLearntUnderProviso(size);
        return m_sizes.dimensionOf(size);
    });
    if (fact.shape && fact.shapeSources & Source::Declaration)
        entry.certainty = Certainty::Declared;
    else if (fact.shape && provisional)
        entry.certainty = Certainty::OrdinarySizes;
    if (!fact.elements || !fact.shape || fact.shape->size() > 1 || fact.valueSources & Source::Declaration)
        return entry;
    std::vector<SmallValue::Item> items;
    for (const Scalar& scalar : *fact.elements) {
        if (const auto truth = fact.element() == ElementType::Bool ? scalar.truth() : std::nullopt)
            items.emplace_back(*truth);
        else if (scalar.real && fact.element() == ElementType::Float32)
            items.emplace_back(static_cast<float>(*scalar.real));
        else if (scalar.real)
            items.emplace_back(*scalar.real);
        else
            items.emplace_back(m_sizes.dimensionOf(scalar.integer));
    }
    // A truth that rests on a proviso would look like a decided condition.
    const bool isDoubtfulTruth = fact.element() == ElementType::Bool && fact.valueSources & provisos;
    if (items.empty() || (!isDoubtfulTruth && std::ranges::count(items, SmallValue::Item()) < std::ssize(items)))
        entry.value = {.isList = !fact.shape->empty(), .items = std::move(items)};
    return entry;
}

FactId Walk::idOf(ReadId read) const
{
    const ValueId value = m_names[read].value;
    return value && m_current[value] ? m_current[value] : FactPool::unknown;
}

/// Exporters declare what one trace or an older version of the model gave, so what is computed comes first.
void Walk::define(ValueId value, FactId id)
{
    m_current[value] = id;
    if (!id || !m_declarations[value].known())
        return;
    Fact fact = m_facts[id];
    const bool conflicts = typesConflict(m_declarations[value], fact.type);
    const bool differs = m_declarations.shapeDiffers(value, fact);
    if (conflicts || differs)
        m_contradictions[{value, m_visit}] = id;
    else
        m_contradictions.erase({value, m_visit});
    // A function may be called with any types.
    if (conflicts && (m_computedTypes || m_model[m_model[value].scope].kind == ScopeKind::Function))
        return;
    // Readers were written for the declared type, and one fault should cause no others.
    if (conflicts)
        fact = {.valueSources = fact.valueSources, .shapeSources = fact.shapeSources, .lacksRule = true};
    if (differs && !conflicts && m_onnxOnly) {
        fact.shape.reset();
        fact.elements.reset();
        m_current[value] = m_facts.add(std::move(fact));
    } else if ((fact.lacksRule || m_onnxOnly) && m_declarations.fill(value, fact, provisoOf(m_model, value))) {
        m_current[value] = m_facts.add(std::move(fact));
    }
}

void Walk::visitScope(ScopeId id, std::span<const FactId> inputs)
{
    const Scope& scope = m_model[id];
    if (m_path.reachable)
        visit().unreachable.erase(id);
    else
        visit().unreachable.insert(id);
    for (std::size_t slot = 0; slot < scope.inputs.size(); ++slot) {
        const bool omitted = slot >= inputs.size() && scope.kind == ScopeKind::Function;
        define(scope.inputs[slot], slot < inputs.size() ? inputs[slot] : omitted ? FactId() : FactPool::unknown);
    }
    for (const ValueId value : scope.initializers) {
        const bool isFed = m_model[value].kind == ValueKind::Input
            && (id == Model::main ? !isConstant(m_model, value) : std::cmp_less(m_model[value].slot, inputs.size()));
        if (!isFed)
            m_current[value] = m_facts.add(m_nodes.constant(m_model[value].tensor));
    }
    for (const auto* sorted = findIn(m_orders, id); const NodeId node : sorted ? *sorted : scope.nodes)
        visitNode(node);
}

void Walk::visitGuarded(ScopeId scope, std::span<const FactId> inputs, Path path)
{
    const Sizes::Region region(m_sizes);
    const QScopedValueRollback within(m_path, path);
    visitScope(scope, inputs);
}

/// Nothing is known of what feeds it, or of how often it runs.
void Walk::visitUnbound(ScopeId scope)
{
    std::optional<Declarations::OwnNames> names;
    if (!m_model[scope].inputs.empty())
        names.emplace(m_declarations);
    visitGuarded(scope, {}, {m_path.reachable, m_path.branch, m_path.guards + 1, m_path.loops + 1});
}

/// Absent in a function that nothing calls, where a reference could mean anything.
std::optional<Attributes> Walk::attributesOf(const Node& node) const
{
    Attributes attributes;
    const FunctionId function = m_model[node.scope].function;
    for (const Attribute& attribute : node.attributes) {
        if (attribute.reference.empty() || !function) {
            attributes.emplace_back(attribute.name, &attribute);
            continue;
        }
        const AppliedAttribute applied = appliedAttribute(m_model, function, attribute.reference, m_calls);
        if (applied.source == AppliedAttribute::Source::Open)
            return std::nullopt;
        if (applied.value)
            attributes.emplace_back(attribute.name, applied.value);
    }
    return attributes;
}

void Walk::visitNode(NodeId id)
{
    if (++m_visitedNodes % 1024 == 0)
        m_progress.checkpoint();
    const Node& node = m_model[id];
    const QScopedValueRollback deeper(m_level, m_level + 1);
    m_nodesInCalls += m_visit > 0 ? 1 : 0;
    std::vector<FactId> inputs;
    for (const Read& read : m_names.reads(id)) {
        inputs.push_back(read.value ? m_current[read.value] : read.omitted ? FactId() : FactPool::unknown);
    }

    const std::optional<Attributes> attributes = node.callee ? std::nullopt : attributesOf(node);
    std::vector<FactId> outputs;
    if (attributes) {
        const NodeResult& result = m_nodes.infer(id, *attributes, inputs);
        addFaults(id, result, inputs);
        outputs = result.outputs;
    }
    std::vector<FactId> fromBodies;
    if (attributes && node.is("If"))
        fromBodies = visitIf(id, *attributes);
    else if (attributes && (node.is("Loop") || node.is("Scan") || node.is("SequenceMap")))
        fromBodies = visitIterations(id, *attributes);
    else
        std::ranges::for_each(node.bodies, [this](ScopeId body) { visitUnbound(body); });
    if (node.callee) {
        outputs = visitCall(id, node.callee, inputs);
        joinWithKernel(id, inputs, outputs);
    } else if (!fromBodies.empty()) {
        outputs = std::move(fromBodies);
    }

    for (std::size_t slot = 0; slot < node.outputs.size(); ++slot) {
        if (node.outputs[slot])
            define(node.outputs[slot], slot < outputs.size() ? outputs[slot] : FactPool::unknown);
    }
}

/// A runtime that has a kernel of the function's name runs that in its place.
void Walk::joinWithKernel(NodeId call, std::span<const FactId> inputs, std::vector<FactId>& outputs)
{
    const Node& node = m_model[call];
    if (m_onnxOnly
        || (!node.domain.starts_with("com.microsoft")
            && !findSchema(node.domain, node.opType, opsetOf(m_model, call).value_or(INT32_MAX))))
        return;
    const std::optional<Attributes> attributes = attributesOf(node);
    const std::vector<FactId> kernel =
        attributes ? m_nodes.infer(call, *attributes, inputs).outputs : std::vector<FactId>();
    for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
        Fact other = m_facts[slot < kernel.size() ? kernel[slot] : FactPool::unknown];
        other.type = m_facts[outputs[slot]].type;
        outputs[slot] = m_facts.add(m_sizes.either(m_facts[outputs[slot]], other));
    }
}

void Walk::addFaults(NodeId node, const NodeResult& result, std::span<const FactId> inputs)
{
    const auto isDeclared = [this](FactId input) {
        return input && (m_facts[input].shapeSources | m_facts[input].valueSources) & Source::Declaration;
    };
    for (const Violation& violation : result.violations) {
        Inference::Fault& fault = m_result.faults.emplace_back(Inference::Fault{.node = node,
            .calls = m_calls,
            .violation = violation,
            .operands = result.operands,
            .branch = m_path.branch,
            .failsRuns = m_path.reachable && !result.doubtful && std::ranges::none_of(inputs, isDeclared)});
        for (const FactId input : inputs)
            fault.inputs.push_back(input ? input.index() : 0);
        m_guardsOfFaults.push_back(m_path.guards);
    }
}

/// Without a `call`, the function is inferred on its own.
std::vector<FactId> Walk::visitCall(NodeId call, FunctionId function, std::span<const FactId> inputs)
{
    if (m_running[function] || m_level > limits::inferredLevels || m_nodesInCalls > limits::inferredNodesInCalls) {
        m_skippedCall = true;
        m_beyondLimit = m_beyondLimit || !m_running[function];
        return {};
    }
    const auto [first, end] = m_valuesOf[function];
    const std::size_t count = end.index() - first.index();
    const std::size_t fresh = m_result.visits.size();
    const std::size_t index = call ? visit().calls.try_emplace(call, fresh).first->second : fresh;
    if (index == fresh)
        m_result.visits.push_back({.function = function, .first = first});
    const QScopedValueRollback inside(m_visit, index);
    for (std::size_t offset = 0; offset < count; ++offset)
        m_current[ValueId(first.index() + offset)] = FactPool::unknown;

    const ScopeId body = m_model[function].body;
    m_running[function] = true;
    if (call)
        m_calls.push_back(call);
    visitScope(body, inputs);
    if (call)
        m_calls.pop_back();
    m_running[function] = false;

    visit().entries.clear();
    for (std::size_t offset = 0; offset < count; ++offset) {
        const FactId fact = m_current[ValueId(first.index() + offset)];
        visit().entries.push_back(fact ? fact.index() : 0);
    }
    return transformed(m_names.outputs(body), [this](ReadId read) { return idOf(read); });
}

std::vector<FactId> Walk::visitIf(NodeId id, const Attributes& attributes)
{
    const Node& node = m_model[id];
    const std::array branches{graphIn(attributes, "then_branch"), graphIn(attributes, "else_branch")};
    const Fact& condition = node.inputs.empty() ? m_facts[FactPool::unknown] : factOf(m_names.input(id, 0));
    const std::optional<bool> truth = m_onnxOnly ? std::nullopt : condition.certain().truth();
    const ScopeId taken = truth ? branches.at(*truth ? 0 : 1) : ScopeId();
    // A graph that a call passes in has been walked where it is written.
    std::vector<ScopeId> unwalked = node.bodies;
    std::ranges::copy_if(branches, std::back_inserter(unwalked), [&](ScopeId branch) {
        return branch && m_model[branch].kind == ScopeKind::FunctionDefault
            && m_model[node.scope].kind == ScopeKind::Function;
    });
    for (const ScopeId body : unwalked)
        visitGuarded(
            body, {}, body == taken ? m_path : Path{m_path.reachable && !truth, body, m_path.guards + 1, m_path.loops});
    visit().verdicts[id] = {.dependsOn = dependenceOf(condition.valueSources), .taken = taken};

    std::vector<FactId> outputs;
    const auto returns = [&](ScopeId branch) {
        return branch && m_model[branch].outputs.size() == node.outputs.size();
    };
    for (std::size_t slot = 0; slot < node.outputs.size() && std::ranges::all_of(branches, returns); ++slot) {
        const auto resultOf = [&](ScopeId branch) -> const Fact& { return factOf(m_names.output(branch, slot)); };
        const Fact& first = resultOf(branches[0]);
        const Fact& second = resultOf(branches[1]);
        Fact fact = taken && !typesConflict(first.type, second.type) ? resultOf(taken) : m_sizes.either(first, second);
        const Sources choice = condition.valueSources & ~provisos;
        fact.valueSources |= choice;
        if (!first.shape || first.shape != second.shape)
            fact.shapeSources |= choice;
        if (m_onnxOnly)
            fact.elements.reset();
        outputs.push_back(m_facts.add(std::move(fact)));
    }
    return outputs;
}

} // namespace scopelens::inference
