// Loops are inferred by abstract interpretation, widened to a fixed point. The abstract state is one Fact for each
// value that the body carries. A Widening says in which respects a carried value may differ from its initial one.
//
// 1. Walk the body with the initial state.
// 2. Compare what comes back with what went in, and widen whatever differs: a size becomes a fresh variable, and a rank
//    or a value becomes unknown.
// 3. Repeat until nothing widens. Widenings only grow, so this ends; the facts then hold in every iteration.
// 4. Outside the body, forget the variables that belong to one iteration.
#include "model/inference/counted_loop.h"
#include "model/inference/walk.h"
#include "model/onnx/limits.h"
#include "model/onnx/schemas.h"

namespace scopelens::inference {
namespace {

using Kind = Binding::Kind;

/// After this many, all of the state is opened.
constexpr int mostPasses = 8;

/// The axis that a Scan's attribute names for one of its scanned inputs or outputs.
std::optional<std::size_t> scanAxis(
    const Attributes& attributes, std::string_view name, std::size_t position, std::size_t rank)
{
    const auto found = std::ranges::find(attributes, name, &Attributes::value_type::first);
    const Numbers* axes = found == attributes.end() ? nullptr : std::get_if<Numbers>(&found->second->data);
    return axisIndex(axes && position < axes->size() ? (*axes)[position] : 0, rank);
}

} // namespace

struct Walk::Iteration {
    NodeId id;
    const Node& node;
    const Attributes& attributes;
    ScopeId body;
    std::vector<Binding> rows;
    bool batched = false; ///< Scan 8 has a batch axis outside that the body lacks.

    std::vector<FactId> initial; ///< These two by the body's inputs.
    std::vector<FactId> in;
    std::map<int, FactId> second;           ///< What the first pass returns, by the same.
    Formula::Variable firstOwnVariable = 0; ///< From here on, they differ from one iteration to the next.
    Formula count;
    Sources countSources;
    bool mayRun = true;

    /// Among the rows of its kind.
    std::size_t positionOf(const Binding& row) const
    {
        return std::count_if(rows.data(), &row, [&](const Binding& other) { return other.kind == row.kind; });
    }
    /// As it holds outside the body.
    std::optional<Shape> outside(std::optional<Shape> shape) const
    {
        for (Formula& size : shape ? std::span(*shape) : std::span<Formula>())
            size = size.newestVariable() < firstOwnVariable ? size : Formula();
        return shape;
    }
};

std::vector<FactId> Walk::visitIterations(NodeId id, const Attributes& attributes)
{
    const Node& node = m_model[id];
    Iteration iteration{id, node, attributes};
    if (node.bodies.size() == 1) {
        iteration.body = node.bodies.front();
        iteration.rows = bindingsOf(m_resolved, id, iteration.body);
    }
    const auto isUnbound = [](const Binding& row) {
        return row.kind == Kind::Unknown || (row.kind == Kind::Unmatched && (row.nodeInput < 0) != (row.bodyInput < 0));
    };
    if (!iteration.body || std::ranges::any_of(iteration.rows, isUnbound)) {
        for (const ScopeId body : node.bodies)
            visitUnbound(body);
        visit().verdicts[id] = {};
        return {};
    }
    iteration.batched = node.is("Scan") && opsetOf(m_model, id).value_or(9) < 9;
    for (const Binding& row : iteration.rows) {
        if (row.bodyInput >= 0 && row.kind != Kind::Constant) {
            Fact fact = initialOf(iteration, row);
            // Each item of a sequence has sizes of its own, which are made anew in each pass.
            if (row.bodyOutput >= 0)
                m_sizes.complete(fact);
            iteration.initial.push_back(m_facts.add(std::move(fact)));
        }
    }

    std::vector<Widening>& widenings = m_widenings[{m_visit, id}];
    widenings.resize(iteration.initial.size());
    const std::size_t earlierFaults = m_result.faults.size();
    for (int pass = 1;; ++pass) {
        if (pass > mostPasses || m_onnxOnly
            || m_visitedNodes > 4 * m_model.nodes.size() + limits::inferredNodesInCalls) {
            const Widening open{.rank = Sizes::Origin::Lost,
                .elements = true,
                .lacksRule = true,
                .valueSources = Source::Data,
                .shapeSources = Source::Data};
            std::ranges::fill(widenings, m_onnxOnly && !node.is("Loop") ? Widening{.elements = true} : open);
            visitBodyOnce(iteration, widenings);
            break;
        }
        if (!visitBodyOnce(iteration, widenings))
            break;
        // A branch that only later iterations take was just walked with the state of the first.
        for (std::size_t index = m_result.faults.size(); index-- > earlierFaults;) {
            if (m_guardsOfFaults[index] > m_path.guards + 1) {
                m_result.faults.erase(m_result.faults.begin() + static_cast<std::ptrdiff_t>(index));
                m_guardsOfFaults.erase(m_guardsOfFaults.begin() + static_cast<std::ptrdiff_t>(index));
            }
        }
    }
    countIterations(iteration);

    Inference::Verdict verdict{.dependsOn = dependenceOf(iteration.countSources)};
    std::vector<FactId> outputs(node.outputs.size(), FactPool::unknown);
    for (const Binding& row : iteration.rows) {
        if (row.nodeOutput >= 0 && row.bodyOutput >= 0)
            outputs[row.nodeOutput] = m_facts.add(resultOf(iteration, row));
        if (row.kind == Kind::Condition || row.bodyInput < 0 || row.bodyOutput < 0)
            continue;
        const Widening& widening = widenings[row.bodyInput];
        const ValueId input = m_model[iteration.body].inputs[row.bodyInput];
        Inference::Carried& carried = verdict.carried.emplace_back(Inference::Carried{.input = input,
            .initial = iteration.initial[row.bodyInput].index(),
            .in = m_current[input].index(),
            .out = idOf(m_names.output(iteration.body, row.bodyOutput)).index(),
            .second = iteration.second[row.bodyInput].index(),
            .changesRank = widening.rank == Sizes::Origin::Varying,
            .certain = widening.rank != Sizes::Origin::Lost && m_facts[iteration.initial[row.bodyInput]].shape
                && !(m_facts[m_current[input]].shapeSources & Source::Declaration)});
        for (const auto& [axis, origin] : widening.axes) {
            if (origin == Sizes::Origin::Varying)
                carried.changingAxes.push_back(static_cast<int>(axis));
            else
                carried.certain = false;
        }
    }
    visit().verdicts[id] = std::move(verdict);
    const bool isDoubtful = iteration.countSources & (iteration.count.number() ? provisos : Source::Declaration);
    m_iterations[{m_visit, id}] = isDoubtful && iteration.mayRun ? Formula() : iteration.count;
    return outputs;
}

/// What the body's input is in the first iteration, or in every one where it is not carried.
Fact Walk::initialOf(Iteration& iteration, const Binding& row)
{
    const ValueId input = m_model[iteration.body].inputs[row.bodyInput];
    const bool given = row.nodeInput >= 0 && !iteration.node.inputs[row.nodeInput].empty();
    Fact fact = given ? factOf(m_names.input(iteration.id, row.nodeInput)) : Fact();
    if (row.kind == Kind::Counter || row.kind == Kind::Condition) {
        const bool counts = row.kind == Kind::Counter;
        if (given)
            iteration.mayRun = iteration.mayRun && (m_onnxOnly || !atMost(fact.certain().whole(), 0));
        iteration.countSources |= fact.valueSources;
        // Runtimes make these two themselves, as the body declares them: a scalar, or a list of one.
        const std::optional<std::vector<Dimension>>& declared = m_declarations[input].shape;
        fact = Fact::tensor(
            counts ? ElementType::Int64 : ElementType::Bool, Shape(declared && !declared->empty() ? 1 : 0, 1));
        if (!m_onnxOnly)
            fact.elements = {counts ? Scalar() : Scalar{1}};
        fact.valueSources = counts ? Source::Iteration : Sources();
        return fact;
    }
    if (iteration.batched && fact.shape && !fact.shape->empty())
        fact.shape->erase(fact.shape->begin());
    if (iteration.node.is("SequenceMap") && fact.type.kind == Type::Kind::Sequence) {
        fact.type = fact.type.contents.empty() ? Type() : Type(fact.type.contents.front());
        fact.shapeSources |= Source::Iteration;
    } else if (row.kind == Kind::Element && iteration.node.is("Scan") && fact.shape) {
        const auto axis =
            scanAxis(iteration.attributes, "scan_input_axes", iteration.positionOf(row), fact.shape->size());
        if (axis) {
            iteration.count = iteration.count.number() ? iteration.count : (*fact.shape)[*axis];
            fact.shape->erase(fact.shape->begin() + static_cast<std::ptrdiff_t>(*axis));
        } else {
            fact.shape.reset();
        }
    }
    if (row.kind == Kind::Element)
        iteration.countSources |= fact.shapeSources | Source::Shapes;
    if (row.kind == Kind::Element || iteration.batched || m_onnxOnly) {
        fact.elements.reset();
        fact.valueSources |= Source::Iteration;
    }
    if (fact.lacksRule && !typesConflict(m_declarations[input], fact.type))
        m_declarations.fill(input, fact);
    return fact;
}

Fact Walk::widened(Fact fact, const Widening& widening)
{
    if (widening.rank)
        fact.shape.reset();
    for (const auto& [axis, origin] : widening.axes) {
        if (fact.shape && axis < fact.shape->size())
            (*fact.shape)[axis] = fact.isTensor() ? m_sizes.add(origin) : Formula();
    }
    if (widening.elements || widening.rank || !widening.axes.empty())
        fact.elements.reset();
    fact.lacksRule = fact.lacksRule || widening.lacksRule;
    fact.valueSources |= widening.valueSources;
    fact.shapeSources |= widening.shapeSources;
    return fact;
}

Walk::Widening Walk::wideningOf(Widening widening, const Fact& in, const Fact& out) const
{
    using Origin = Sizes::Origin;
    if (in.shape && !widening.rank && (!out.shape || out.shape->size() != in.shape->size()))
        widening.rank = out.shape ? Origin::Varying : Origin::Lost;
    for (std::size_t axis = 0; !widening.rank && in.shape && out.shape && axis < in.shape->size(); ++axis) {
        const Formula& before = (*in.shape)[axis];
        const Formula& after = (*out.shape)[axis];
        const bool lost = !after.known() || m_sizes.involves(after - before, Origin::Lost) || !(after - before).known();
        if (before != after && before.known())
            widening.axes.try_emplace(axis, lost ? Origin::Lost : Origin::Varying);
    }
    const auto isKept = [](const Scalar& before, const Scalar& after) {
        return !before.known() || (before == after && (after.isSize || !before.isSize));
    };
    if (in.elements && (!out.elements || !std::ranges::equal(*in.elements, *out.elements, isKept)))
        widening.elements = true;
    widening.lacksRule =
        widening.lacksRule || (out.lacksRule && !in.lacksRule && (widening.rank || !widening.axes.empty()));
    // That it comes back the same may itself rest on a proviso.
    widening.shapeSources |= out.shapeSources & provisos;
    widening.valueSources |= out.valueSources & provisos;
    const bool reshapes = widening.rank || !widening.axes.empty() || !in.shape || !in.isTensor();
    if (reshapes)
        widening.shapeSources |= out.shapeSources | Source::Iteration;
    if (reshapes || widening.elements || (!in.elements && &in != &out))
        widening.valueSources |= out.valueSources | Source::Iteration;
    return widening;
}

/// Whether the value is known to, or comes from a branch or a Loop's state that is known to.
bool Walk::mayHaveOtherRank(ReadId read, std::size_t rank, int depth)
{
    constexpr int deepest = 8;
    const ValueId value = m_names[read].value;
    const NodeId id = value ? m_model[value].node : NodeId();
    if (const std::optional<Shape>& shape = factOf(read).shape; shape || !id || depth > deepest)
        return shape && shape->size() != rank && !(factOf(read).shapeSources & Source::Declaration);
    const Node& node = m_model[id];
    if (node.is("Identity") && !node.inputs.empty())
        return mayHaveOtherRank(m_names.input(id, 0), rank, depth + 1);
    const int slot = m_model[value].slot;
    if (node.is("Loop") && slot < std::ssize(visit().verdicts[id].carried))
        return visit().verdicts[id].carried[slot].changesRank;
    return node.is("If") && std::ranges::any_of(node.bodies, [&](ScopeId branch) {
        return !visit().unreachable.contains(branch) && slot < std::ssize(m_model[branch].outputs)
            && mayHaveOtherRank(m_names.output(branch, slot), rank, depth + 1);
    });
}

/// Says whether the state came back different from what the widenings allow, and then extends them.
bool Walk::visitBodyOnce(Iteration& iteration, std::vector<Widening>& widenings)
{
    iteration.firstOwnVariable = m_sizes.next();
    iteration.in = iteration.initial;
    std::vector<const Binding*> carried;
    for (const Binding& row : iteration.rows) {
        if (row.bodyInput < 0 || row.kind == Kind::Constant)
            continue;
        Fact fact = m_facts[iteration.initial[row.bodyInput]];
        // An iteration runs only while the condition holds.
        const bool staysTrue = row.kind == Kind::Condition && row.nodeInput >= 0 && !iteration.node.inputs[1].empty();
        if (row.kind == Kind::Counter && !m_onnxOnly) {
            fact.elements = {Scalar::ofSize(m_sizes.add(Sizes::Origin::Varying))};
        } else if (row.bodyOutput >= 0) {
            Widening widening = widenings[row.bodyInput];
            if (staysTrue && !widening.rank && widening.axes.empty())
                widening = {};
            fact = widened(std::move(fact), m_onnxOnly && staysTrue ? Widening() : widening);
            carried.push_back(&row);
        }
        m_sizes.complete(fact);
        iteration.in[row.bodyInput] = m_facts.add(std::move(fact));
    }
    visitGuarded(iteration.body, iteration.in,
        {m_path.reachable && iteration.mayRun, m_path.branch, m_path.guards + 1, m_path.loops + 1});

    bool hasWidened = false;
    for (const Binding* row : carried) {
        iteration.second.try_emplace(row->bodyInput, idOf(m_names.output(iteration.body, row->bodyOutput)));
        Widening& widening = widenings[row->bodyInput];
        const Fact& in = m_facts[iteration.in[row->bodyInput]];
        const ReadId out = m_names.output(iteration.body, row->bodyOutput);
        Widening wider = wideningOf(widening, in, factOf(out));
        if (wider.rank == Sizes::Origin::Lost && in.shape && mayHaveOtherRank(out, in.shape->size(), 0))
            wider.rank = Sizes::Origin::Varying;
        hasWidened = std::exchange(widening, wider) != wider || hasWidened;
    }
    return hasWidened;
}

void Walk::countIterations(Iteration& iteration)
{
    const Node& node = iteration.node;
    if (!node.is("Loop") || m_model[iteration.body].outputs.empty())
        return;
    const auto operand = [&](std::size_t slot, Scalar otherwise) {
        return slot < node.inputs.size() && !node.inputs[slot].empty()
            ? factOf(m_names.input(iteration.id, slot)).only()
            : std::move(otherwise);
    };
    const Scalar limit = operand(0, {});
    const Fact& goesOn = factOf(m_names.output(iteration.body, 0));
    // That the condition changes from one iteration to the next is what a Loop is for.
    iteration.countSources |= goesOn.valueSources & ~Sources(Source::Iteration);
    if (!iteration.mayRun)
        iteration.count = 0;
    else if (operand(1, {1}).truth().value_or(false) && goesOn.only().truth().value_or(false) && !m_onnxOnly)
        iteration.count = limit.neverNegative() ? limit.whole() : maximum(limit.whole(), 0);
    else if (!m_onnxOnly)
        iteration.count = CountedLoop(m_resolved, iteration.id, [&](ValueId value) {
            const Fact& fact = m_facts[m_current[value] ? m_current[value] : FactPool::unknown];
            const Formula number = fact.element() == ElementType::Bool || elementBits(fact.element()) >= 32
                ? fact.only().integer
                : Formula();
            return number.newestVariable() < iteration.firstOwnVariable ? number : Formula();
        }).count();
}

Fact Walk::resultOf(Iteration& iteration, const Binding& row)
{
    const Fact& out = factOf(m_names.output(iteration.body, row.bodyOutput));
    Fact fact = out;
    if (row.bodyInput >= 0) {
        const Fact& initial = m_facts[iteration.initial[row.bodyInput]];
        fact = m_facts[iteration.mayRun ? iteration.in[row.bodyInput] : iteration.initial[row.bodyInput]];
        if (fact.element() == ElementType::Undefined || (fact.type.kind == Type::Kind::Optional && out.type.known()))
            fact.type = out.type;
        const std::optional<Shape> in =
            std::exchange(fact.shape, iteration.mayRun ? iteration.outside(fact.shape) : fact.shape);
        const bool sameRank = in && fact.shape && out.shape && initial.shape && out.shape->size() == in->size();
        for (std::size_t axis = 0; sameRank && axis < in->size(); ++axis) {
            // It grows by the same amount each time, or else is what the last iteration made.
            const Formula growth = (*out.shape)[axis] - (*in)[axis];
            Formula& size = (*fact.shape)[axis];
            if (!size.known() && growth.newestVariable() < iteration.firstOwnVariable)
                size = (*initial.shape)[axis] + growth * iteration.count;
            if (!size.known() && fact.isTensor() && m_sizes.involves((*in)[axis], Sizes::Origin::Varying))
                size = m_sizes.add(Sizes::Origin::Varying);
        }
    } else {
        fact.elements.reset();
        fact.shape = iteration.count == 0 ? std::nullopt : iteration.outside(out.shape);
        fact.shapeSources |= Source::Iteration;
        // Without an iteration, a runtime has no item to take the shape from.
        if (!atMost(1, iteration.count) && !iteration.node.is("SequenceMap"))
            fact.shapeSources |= Source::OrdinarySizes;
        if (iteration.node.is("SequenceMap"))
            fact.type = {.kind = Type::Kind::Sequence, .contents = {out.type}};
        else if (const auto axis = fact.shape
                ? scanAxis(iteration.attributes, "scan_output_axes", iteration.positionOf(row), fact.shape->size() + 1)
                : std::nullopt)
            fact.shape->insert(fact.shape->begin() + static_cast<std::ptrdiff_t>(*axis), iteration.count);
        else
            fact.shape.reset();
    }
    if (iteration.batched && fact.shape) {
        const std::optional<Shape>& first = factOf(m_names.input(iteration.id, iteration.node.inputs.size() - 1)).shape;
        fact.shape->insert(fact.shape->begin(), first && !first->empty() ? first->front() : Formula());
    }
    // Outside, what differed by iteration follows from whatever decides their number.
    for (Sources* sources : {&fact.valueSources, &fact.shapeSources}) {
        if (sources->testFlag(Source::Iteration) || sources == &fact.valueSources)
            *sources = Sources(*sources).setFlag(Source::Iteration, m_path.loops > 0) | iteration.countSources;
    }
    m_sizes.complete(fact);
    return fact;
}

} // namespace scopelens::inference
