#include "model/divergence/causes.h"

#include "model/analysis/tracing/trace.h"
#include "model/run/run_text.h"

namespace scopelens {
namespace {

constexpr double largestHalf = 65504;
constexpr std::size_t largestCone = 64;

double magnitudeOf(const Sample& sample)
{
    return std::max(std::abs(sample.minimum.value_or(0)), std::abs(sample.maximum.value_or(0)));
}

bool overflows(const Sample& own, const Sample& reference)
{
    return own.type.element == ElementType::Float16 && magnitudeOf(reference) > largestHalf;
}

/// Absent for a type that is no integer.
std::optional<std::pair<double, double>> rangeOf(ElementType element)
{
    using enum ElementType;
    const double count = std::exp2(elementBits(element));
    if (element == UInt8 || element == UInt16 || element == UInt4)
        return std::pair(0.0, count - 1);
    return element == Int8 || element == Int16 || element == Int4 ? std::optional(std::pair(-count / 2, count / 2 - 1))
                                                                  : std::nullopt;
}

} // namespace

Causes::Causes(const Comparison& comparison, const ValueLinks& links, Both<const Run*> runs)
    : m_comparison(comparison), m_links(links), m_runs(runs), m_model(comparison.pairing->model(After)),
      m_names(comparison.pairing->names(After))
{
    for (const Change& change : comparison.changes) {
        for (const Element& element : change.elements[After]) {
            const auto* read = std::get_if<ReadId>(&element);
            m_changes.emplace(read && m_names[*read].node ? m_names[*read].node : element, &change);
        }
    }
}

const Causes::Cone& Causes::coneOf(ValueId value) const
{
    const auto [found, isNew] = m_cones.try_emplace(value);
    Cone& cone = found->second;
    if (!isNew)
        return cone;
    cone.nodes = {m_model[value].node};
    std::set<ValueId> seen;
    for (std::size_t next = 0; next < cone.nodes.size() && next < largestCone; ++next) {
        for (const ValueId operand : neededValues(m_model, m_names, cone.nodes[next])) {
            if (!seen.insert(operand).second)
                continue;
            if (m_model[operand].tensor)
                cone.stored.push_back(operand);
            else if (!m_model[operand].node || m_links.partnerOf(After, operand))
                cone.given.push_back(operand);
            else if (!contains(cone.nodes, m_model[operand].node))
                cone.nodes.push_back(m_model[operand].node);
        }
    }
    return cone;
}

std::optional<Sample> Causes::referenceOf(FrameId frame, ValueId value) const
{
    const Run& before = *m_runs[Before];
    const Run& after = *m_runs[After];
    const Address there = m_links.across(After, addressNear(*after.resolved, value, after.addressOf(frame, {}).calls));
    const auto* partner = std::get_if<ValueId>(&there.element);
    if (!partner)
        return std::nullopt;
    // An extracted part stands for the first time that it ran.
    Iteration iteration = after.iterationOf(frame);
    const Moment start{{std::shared_ptr<const Run>(), &before}};
    iteration.insert(
        iteration.begin(), start.placeOf(m_comparison.pairing->roots[Before], there.calls).iteration.size(), 0);
    return start.at(iteration).sample(*partner, there.calls);
}

bool Causes::readsOverflow(FrameId frame, ValueId value) const
{
    const auto isOverflown = [&](ValueId operand) {
        const std::optional<Sample> own = m_runs[After]->sample(frame, operand);
        const std::optional<Sample> reference = own ? referenceOf(frame, operand) : std::nullopt;
        return reference && overflows(*own, *reference);
    };
    return std::ranges::any_of(coneOf(value).given, isOverflown)
        || (!m_model[m_model[value].node].bodies.empty() && isOverflown(value));
}

Text Causes::weightOverflow(const Cone& cone, Divergence& divergence) const
{
    const Pairing& pairing = *m_comparison.pairing;
    for (const ValueId weight : cone.stored) {
        const ValueId original = pairing.values.of(After, weight);
        const TensorId tensor = original ? pairing.model(Before)[original].tensor : TensorId();
        if (!tensor || m_model[m_model[weight].tensor].type.element != ElementType::Float16)
            continue;
        const double largest = magnitudeOf(m_runs[Before]->withStoredValues({.stored = tensor}));
        if (largest <= largestHalf)
            continue;
        divergence.kind = Divergence::Kind::Overflow;
        if (const Change* change = changeIn({.stored = {weight}}))
            divergence.cause = *change;
        return Text("The weight %1 reaches %2, which does not fit float16.")
            .arg(Text::name(m_model[weight].name), shortNumber(largest));
    }
    return {};
}

Text Causes::badScale(const Cone& cone, FrameId frame) const
{
    constexpr double mostClipped = 0.1;
    constexpr double fewestSteps = 16;
    const Run& run = *m_runs[After];
    for (const NodeId id : cone.nodes) {
        const Node& node = m_model[id];
        const std::vector<Sample> operands =
            node.opType == "QuantizeLinear" ? run.operands(frame, id) : std::vector<Sample>();
        const std::optional<Sample> result =
            operands.size() >= 2 ? run.sample(frame, node.outputs.front()) : std::nullopt;
        const auto range = result ? rangeOf(result->type.element) : std::nullopt;
        if (!range || elementCount(operands[1].type) != 1U)
            continue;
        const Sample given = run.withStoredValues(m_links.partnerOf(After, operands[0].value)
                ? referenceOf(frame, operands[0].value).value_or(operands[0])
                : operands[0]);
        const double scale = run.withStoredValues(operands[1]).mean.value_or(0);
        const double zero = operands.size() > 2 ? run.withStoredValues(operands[2]).mean.value_or(0) : 0;
        const double low = (range->first - zero) * scale;
        const double high = (range->second - zero) * scale;
        if (!given.minimum)
            continue;
        const Text facts = Text("its scale %1 covers %2 to %3, and %4 goes from %5 to %6.")
                               .arg(shortNumber(scale), shortNumber(low), shortNumber(high),
                                   Text::name(m_model[operands[0].value].name), shortNumber(*given.minimum),
                                   shortNumber(*given.maximum));
        if (std::max(low - *given.minimum, *given.maximum - high) > mostClipped * (high - low))
            return nodeText(m_model, id) + " before it clips: " + facts;
        if (magnitudeOf(given) > 0 && magnitudeOf(given) < fewestSteps * scale / 2)
            return nodeText(m_model, id) + " before it is too coarse: " + facts;
    }
    return {};
}

/// Without VNNI, x86 adds pairs of uint8 × int8 products in 16 bits. The exact sum of all results shows whether it did.
Text Causes::saturation(const Cone& cone, FrameId frame) const
{
    const Run& run = *m_runs[After];
    for (const NodeId id : cone.nodes) {
        const std::optional<Sample> result =
            m_model[id].is("MatMulInteger") ? run.sample(frame, m_model[id].outputs.front()) : std::nullopt;
        std::vector<std::shared_ptr<const TensorData>> operands;
        for (const Sample& operand : result ? run.operands(frame, id) : std::vector<Sample>())
            operands.push_back(run.dataOf(operand));
        if (!result || !result->mean || operands.size() < 2 || operands.size() != m_model[id].inputs.size()
            || contains(operands, nullptr) || operands[0]->type().element != ElementType::UInt8
            || operands[1]->type().element != ElementType::Int8 || operands[1]->dims().size() != 2
            || (operands.size() > 2 && operands[2]->size() != 1))
            continue;
        const auto centred = [&](std::size_t slot, std::uint64_t index) {
            const TensorData* zero = slot + 2 < operands.size() ? operands[slot + 2].get() : nullptr;
            return operands[slot]->value(index) - (zero ? zero->value(index % zero->size()) : 0);
        };
        const auto depth = static_cast<std::uint64_t>(operands[1]->dims().front());
        std::vector<double> rowSums(depth);
        for (std::uint64_t index = 0; index < operands[1]->size(); ++index)
            rowSums[index * depth / operands[1]->size()] += centred(1, index);
        double exact = 0;
        for (std::uint64_t index = 0; index < operands[0]->size(); ++index)
            exact += centred(0, index) * rowSums[index % depth];
        if (std::abs(exact - *result->mean * static_cast<double>(elementCount(result->type).value_or(0))) > 0.5)
            return nodeText(m_model, id)
                + " before it saturates on this CPU. Quantize with reduce_range, or with uint8 weights.";
    }
    return {};
}

/// How likely a change is to be the cause; 0 for one that alters no number.
double Causes::weightOf(const Change& change) const
{
    using enum ChangeKind;
    if (change.distance) {
        const Model& before = m_comparison.pairing->model(Before);
        const ValueId value = valueOf(*m_runs[Before]->resolved, change.elements[Before].front());
        const TensorId tensor = value ? before[value].tensor : TensorId();
        const double size = tensor ? magnitudeOf(m_runs[Before]->withStoredValues({.stored = tensor})) : 0;
        // Rounding to float16 changes every weight a little.
        constexpr double rounding = 0x1p-10;
        const double share = size > 0 ? *change.distance / size : 1;
        return share <= rounding ? 0 : 2 + std::min(share, 1.0);
    }
    return change.kind == ReadRetargeted || change.kind == ReadBroken ? 5
        : change.kind == NodeChanged || change.kind == WeightChanged  ? 4
        : change.kind == NodesReplaced                                ? 1
        : change.kind == NodeAdded || change.kind == WeightAdded      ? 0.5
                                                                      : 0;
}

const Change* Causes::changeIn(const Cone& cone) const
{
    ElementSet elements(cone.nodes.begin(), cone.nodes.end());
    for (const ValueId value : cone.stored)
        elements.insert(elements.end(), {value, m_model[value].node});
    std::pair<double, const Change*> best{0, nullptr};
    for (const Element& element : elements) {
        for (auto [entry, end] = m_changes.equal_range(element); entry != end; ++entry) {
            if (const double weight = weightOf(*entry->second); weight > best.first)
                best = {weight, entry->second};
        }
    }
    return best.second;
}

Divergence Causes::describe(FrameId frame, ValueId value, double error, bool explains) const
{
    using Kind = Divergence::Kind;
    const Run& run = *m_runs[After];
    const Sample own = *run.sample(frame, value);
    const std::optional<Sample> reference = referenceOf(frame, value);
    const Address place = run.addressOf(frame, value);
    Divergence divergence{.places = {m_links.across(After, place), place},
        .frames = {reference ? reference->frame : FrameId(), frame},
        .iteration = run.iterationOf(frame),
        .error = error};

    Text what = "is off by " + errorText(error);
    Text why;
    if (reference && reference->type.shape != own.type.shape) {
        divergence.kind = Kind::Shape;
        what = "is " + sampleTypeText(own) + " and was " + sampleTypeText(*reference);
    } else if (reference && overflows(own, *reference) && std::isinf(error)) {
        divergence.kind = Kind::Overflow;
        what = "overflows";
        why =
            "In the model before it reaches " + shortNumber(magnitudeOf(*reference)) + ", which does not fit float16.";
    } else if (std::isinf(error)) {
        divergence.kind = Kind::Nonfinite;
        what = own.isFinite() ? "has lost a NaN or an Inf" : own.nans > 0 ? "has a new NaN" : "has a new Inf";
    } else if (own.type.element == ElementType::Bool && elementCount(own.type) == 1U) {
        what = Text("is a condition that flips to ") + (own.maximum == 0 ? "false" : "true");
    }

    if (explains && why.isEmpty()) {
        const Cone& cone = coneOf(value);
        why = weightOverflow(cone, divergence);
        why = why.isEmpty() ? badScale(cone, frame) : why;
        why = why.isEmpty() ? saturation(cone, frame) : why;
        if (const Change* change = divergence.cause ? nullptr : changeIn(cone);
            change && (why.isEmpty() || change->kind == ChangeKind::WeightChanged)) {
            divergence.cause = *change;
            why = why.isEmpty() ? "What changed there: " + change->text + u'.' : why;
        }
        if (why.isEmpty() && run.resolved->model[m_model[value].node].has(Trait::Random))
            why = "It draws random numbers.";
    }
    divergence.text = Text::name(m_model[value].name) + " " + what + " at "
        + whereText(run, run.addressOf(frame, m_model[value].node), frame) + u'.' + (why.isEmpty() ? why : " " + why);
    return divergence;
}

} // namespace scopelens
