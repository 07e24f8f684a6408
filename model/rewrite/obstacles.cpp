#include "model/rewrite/obstacles.h"

#include "model/analysis/names/bindings.h"
#include "model/analysis/tracing/trace.h"
#include "model/ir/labels.h"
#include "model/onnx/schemas.h"
#include "model/report/control_flow.h"

namespace scopelens {
namespace {

/// Whether a node gives a result whatever its operands hold. Only what is known to be harmless counts.
class Speculation {
public:
    Speculation(const Report& report, NodeId id) : m_report(report), m_id(id), m_node(report.model()[id]) {}

    bool isSafe() const
    {
        if (!m_node.domain.empty() || m_node.callee
            || contains(m_report.inference.faults, m_id, &Inference::Fault::node))
            return false;
        if (m_node.has(Trait::NeverFails))
            return true;
        if (!forAllOperands(0, [](const Inference::Entry& entry) { return entry.provenType().shape.has_value(); }))
            return false;
        if (m_node.is("Div") || m_node.is("Mod"))
            return (isFloat(operand(1).type.element) || hasNoZeroOrMinusOne(operand(1).value)) && broadcasts();
        if (m_node.has(Trait::FailsOnlyToBroadcast))
            return broadcasts();
        if (m_node.has(Trait::FailsOnlyOnRanks))
            return forAllOperands(1, hasNumbers);
        if (m_node.is("Gather"))
            return hasIndicesInRange();
        if (m_node.is("MatMul") && sizesOf(operand(1).type) && operand(1).type.shape->size() <= 2)
            return !operand(0).type.shape->empty() && operand(0).type.shape->back().size;
        // With all sizes known, inference has checked the rest.
        if (!forAllOperands(0, [](const Inference::Entry& entry) { return elementCount(entry.type) > 0U; }))
            return false;
        const auto isKnownOrData = [&](const Inference::Entry& entry) {
            return hasNumbers(entry) || isFloat(entry.type.element) || m_node.is("Concat") || m_node.info.isLayer();
        };
        return (m_node.has(Trait::FailsOnlyOnSizes) && forAllOperands(1, isKnownOrData))
            || (m_node.is("ConstantOfShape") && forAllOperands(0, hasNumbers));
    }

private:
    const Inference::Entry& operand(std::size_t slot) const
    {
        static const Inference::Entry unknown;
        const ValueId value = m_report.names().operand(m_id, slot);
        return value ? m_report.inference.at(value) : unknown;
    }

    template <class Test> bool forAllOperands(std::size_t first, const Test& test) const
    {
        for (std::size_t slot = first; slot < m_node.inputs.size(); ++slot) {
            if (!m_node.inputs[slot].empty() && !test(operand(slot)))
                return false;
        }
        return true;
    }

    template <class Test> static bool allNumbers(const SmallValue& value, const Test& test)
    {
        return value.known() && std::ranges::all_of(value.items, [&](const SmallValue::Item& item) {
            const auto* whole = std::get_if<Dimension>(&item);
            return whole && whole->size && test(*whole->size);
        });
    }
    static bool hasNumbers(const Inference::Entry& entry)
    {
        return allNumbers(entry.value, [](std::int64_t) { return true; });
    }
    static bool hasNoZeroOrMinusOne(const SmallValue& value)
    {
        return allNumbers(value, [](std::int64_t number) { return number != 0 && number != -1; });
    }

    bool hasIndicesInRange() const
    {
        const std::vector<Dimension>& shape = operand(0).type.shape.value();
        const auto axis = axisIndex(m_node.integer("axis", 0), shape.size());
        const std::int64_t size = axis ? shape[*axis].size.value_or(0) : 0;
        return allNumbers(operand(1).value, [&](std::int64_t index) { return index >= -size && index < size; });
    }

    bool broadcasts() const
    {
        const auto values = transformed<std::set<ValueId>>(m_report.names().operands(m_id), std::identity());
        std::map<std::size_t, Dimension> sizes; // By the axis from the end.
        if (values.size() == 1)
            return true;
        return forAllOperands(0, [&](const Inference::Entry& entry) {
            const std::vector<Dimension>& shape = *entry.type.shape;
            for (std::size_t axis = 0; axis < shape.size(); ++axis) {
                const Dimension& dimension = shape[shape.size() - 1 - axis];
                if (dimension.size == 1)
                    continue;
                if (const auto [known, isNew] = sizes.try_emplace(axis, dimension);
                    !isNew && (known->second != dimension || dimension == Dimension()))
                    return false;
            }
            return true;
        });
    }

    const Report& m_report;
    NodeId m_id;
    const Node& m_node;
};

/// Each copy of such a node would draw the first numbers again.
NodeId seededNodeIn(const Model& model, ScopeId scope, std::set<ScopeId>& seen)
{
    for (const NodeId id : seen.insert(scope).second ? std::span(model[scope].nodes) : std::span<const NodeId>()) {
        const Node& node = model[id];
        if (node.has(Trait::Random) && node.attribute("seed") && (!node.is("Dropout") || node.inputs.size() > 2))
            return id;
        std::vector inner(node.bodies.begin(), node.bodies.end());
        if (node.callee)
            inner.push_back(model[node.callee].body);
        for (const ScopeId body : inner) {
            if (const NodeId found = seededNodeIn(model, body, seen))
                return found;
        }
    }
    return {};
}

Text obstacleToWhere(const Report& report, NodeId id)
{
    const Model& model = report.model();
    const Node& node = model[id];
    if (node.bodies.size() != 2 || node.inputs.size() != 1 || !report.names().operand(id, 0))
        return "it lacks a branch or its condition";
    for (const ScopeId branch : node.bodies) {
        for (const NodeId inner : model[branch].nodes) {
            if (model[inner].has(Trait::HasBodies))
                return "its " + scopeTitle(model, branch) + " holds " + nodeText(model, inner)
                    + ", which would have to go first";
            if (!Speculation(report, inner).isSafe())
                return nodeText(model, inner) + " in its " + scopeTitle(model, branch)
                    + " could fail in a run that takes the other branch";
        }
    }
    for (std::size_t slot = 0; slot < node.outputs.size(); ++slot) {
        const auto typeIn = [&](ScopeId branch) {
            const ValueId value = report.names().result(branch, slot);
            return value ? report.inference.at(value).provenType() : Type();
        };
        const Type first = typeIn(node.bodies[0]);
        const Type second = typeIn(node.bodies[1]);
        if (first != second || first.kind != Type::Kind::Tensor || !first.shape || contains(*first.shape, Dimension()))
            return Text("its branches give %1 and %2, which are not known to be tensors of one shape")
                .arg(first.known() ? typeName(first) : "an unknown type",
                    second.known() ? typeName(second) : "an unknown type");
        if (typeForWhere(first.element) == ElementType::Undefined)
            return "ONNX Runtime has no Where for " + plainText(elementName(first.element));
    }
    return {};
}

} // namespace

ElementType typeForWhere(ElementType element)
{
    switch (element) {
        using enum ElementType;
    case Float16:
    case Float32:
    case Float64:
    case Int32:
    case Int64:
    case UInt8:
    case String:
        return element;
    case Bool:
    case Int8:
    case Int16:
    case UInt16:
        return Int32;
    case UInt32:
        return Int64;
    case BFloat16:
        return Float32;
    default:
        return Undefined;
    }
}

std::vector<NodeId> controlFlowOf(const Model& model)
{
    return filtered(model.nodes.ids(), [&](NodeId id) { return !model[id].callee && model[id].isControlFlow(); });
}

Text obstacleToFlattening(const Report& report, NodeId id)
{
    const Model& model = report.model();
    const Node& node = model[id];
    const Inference::Verdict* verdict = report.inference.verdictOf(id);
    if (opsetOf(model, id) < 9)
        return "the model's opset is older than 9";
    if (std::ranges::any_of(node.attributes, [](const Attribute& attribute) { return !attribute.reference.empty(); }))
        return "its calls decide its attributes";
    bool stacks = false;
    for (const ScopeId body : node.bodies) {
        for (const Binding& row : bindingsOf(*report.resolved, id, body)) {
            if (row.kind == Binding::Kind::Unmatched || row.kind == Binding::Kind::Unknown
                || row.kind == Binding::Kind::Constant)
                return "its slots do not match those of its " + scopeTitle(model, body);
            stacks = stacks || row.kind == Binding::Kind::Stacked;
        }
    }
    if (node.is("If"))
        return obstacleToWhere(report, id);
    if (!verdict || node.bodies.size() != 1)
        return "its count is unknown";
    if (!verdict->iterations.size)
        return verdict->iterations.symbol.empty() ? Text("its count " + dependenceText(verdict->dependsOn))
                                                  : "it runs " + plainText(verdict->iterations.symbol) + " times";
    if (std::set<ScopeId> seen; const NodeId seeded = seededNodeIn(model, node.bodies.front(), seen))
        return nodeText(model, seeded) + " has a seed, so each copy of it would draw the same numbers";
    if (verdict->iterations.size == 0 && stacks)
        return "it never runs, and runtimes differ on the shape of what it then stacks";
    return {};
}

Text howToRemove(const Report& report, NodeId node)
{
    const Inference::Verdict* verdict = report.inference.verdictOf(node);
    QStringList assumed;
    for (const Assumption& assumption : report.assumed.given)
        assumed += {Assumption::flagOf(assumption.kind), plainText(assumption.name + '=' + assumption.text)};
    const auto command = [&](const QStringList& flags) {
        return u'`' + shellLine(QStringList{"scopelens", "specialize"} + flags + assumed) + u'`';
    };
    if (!report.inference.isReachable(report.model()[node].scope) || (verdict && verdict->taken))
        return "It is decided, so " + command({}) + " removes it.";
    const Text obstacle = obstacleToFlattening(report, node);
    if (obstacle.isEmpty())
        return command({"--flatten"})
            + (report.model()[node].is("If") ? " computes both branches, and picks with Where." : " unrolls it.");
    if (!verdict || verdict->dependsOn > Dependence::Iteration)
        return "No command removes it: " + obstacle + u'.';
    QStringList flags{"--flatten"};
    for (const Assumption& choice : assumptionChoices(report.model())) {
        if (!contains(report.assumed.given, choice.name, &Assumption::name)
            && (choice.kind != Assumption::Kind::Value || verdict->dependsOn > Dependence::Shapes))
            flags += {Assumption::flagOf(choice.kind), plainText(choice.name) + "=N"};
    }
    constexpr qsizetype mostWords = 9;
    return "As it is, " + obstacle + ". With numbers for the inputs, " + command(flags.mid(0, mostWords))
        + " may remove it.";
}

} // namespace scopelens
