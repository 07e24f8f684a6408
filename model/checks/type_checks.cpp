// Types that disagree.
#include "model/analysis/names/bindings.h"
#include "model/checks/repairs.h"
#include "model/ir/labels.h"
#include "model/onnx/schemas.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace scopelens {
namespace {

using Kind = Binding::Kind;

bool disagree(ElementType left, ElementType right)
{
    return left != right && left != ElementType::Undefined && right != ElementType::Undefined;
}

Text text(ElementType element)
{
    return plainText(elementName(element));
}

/// Such as "float32" or "sequence<float32>".
Text kindText(const Type& type)
{
    return typeName(withoutShape(type));
}

/// An optional is handed over wherever what it holds would be.
Type unwrapped(const Type& type)
{
    return type.kind == Type::Kind::Optional && !type.contents.empty() ? type.contents.front() : type;
}

/// One of several slots that must have one element type.
struct End {
    Element element;
    ValueId value;
    const Type* type = nullptr; ///< Where it is not the value's own, as inside one call.
};

class TypeChecks {
public:
    explicit TypeChecks(Checker& checker) : m_checker(checker), m_model(checker.model), m_names(checker.names) {}

    void run()
    {
        for (const ScopeId scope : m_model.scopes.ids()) {
            checkInitializers(scope);
            checkAnnotations(scope);
        }
        for (const NodeId node : m_model.nodes.ids()) {
            if (!m_model[node].callee && !m_model[node].bodies.empty())
                checkOwner(node);
        }
        NodeId last;
        for (const Inference::Fault& fault : m_checker.inference.faults) {
            if (fault.violation.kind == Violation::Kind::TiedTypes && std::exchange(last, fault.node) != fault.node)
                checkTies(fault);
        }
        for (const Inference::Contradiction& contradiction : m_checker.inference.contradictions)
            checkDeclaration(contradiction.value, m_checker.inference.entries[contradiction.computed].type);
    }

private:
    ElementType element(ValueId value) const
    {
        return value ? elementOf(m_checker.types[value].type) : ElementType::Undefined;
    }
    const Type& typeOf(const End& end) const
    {
        static const Type unknown;
        return end.type ? *end.type : end.value ? m_checker.types[end.value].type : unknown;
    }
    End end(ReadId read) const { return {read, m_names[read].value}; }

    Place placeOf(const End& end) const
    {
        const auto* read = std::get_if<ReadId>(&end.element);
        return read ? m_checker.at(*read) : m_checker.at(end.value);
    }

    Text describe(const End& end) const
    {
        const auto* read = std::get_if<ReadId>(&end.element);
        return Text("%1%2 is %3")
            .arg(Text::name(m_model[end.value].name),
                Text::aside(read ? readerText(m_model, m_names[*read]) : m_checker.text(end.value)),
                kindText(typeOf(end)));
    }

    /// Reports the first two ends that disagree, and says whether there were any. With `elementsOnly`, some of them
    /// may be sequences of the others.
    bool requireOneType(const std::vector<End>& ends, const std::function<Text()>& rule, bool elementsOnly = false)
    {
        const auto first = std::ranges::find_if(
            ends, [&](const End& end) { return elementOf(typeOf(end)) != ElementType::Undefined; });
        const auto second = std::find_if(first, ends.end(), [&](const End& end) {
            return elementsOnly ? disagree(elementOf(typeOf(*first)), elementOf(typeOf(end)))
                                : typesConflict(unwrapped(typeOf(*first)), unwrapped(typeOf(end)));
        });
        if (second == ends.end())
            return false;
        m_checker
            .add(code::typeConflict, placeOf(*second),
                Text("%1, but %2, and %3.").arg(rule(), describe(*first), describe(*second)),
                Text("Cast or convert %1 to %2, or %3 to %4.")
                    .arg(Text::name(m_model[second->value].name), kindText(typeOf(*first)),
                        Text::name(m_model[first->value].name), kindText(typeOf(*second))),
                {placeOf(*first), m_checker.at(first->value), m_checker.at(second->value)})
            .repairs = castsFor(ends);
        return true;
    }

    /// Converters to float16 often miss what crosses the border of a body. There, the inside tells what is wanted.
    repairs::List castsFor(const std::vector<End>& ends) const
    {
        const auto isRead = [](const End& end) { return std::holds_alternative<ReadId>(end.element); };
        const auto crossesBorder = [&](const End& end) {
            if (!isRead(end) || !end.value)
                return false;
            const Read& read = m_names[std::get<ReadId>(end.element)];
            const Value& value = m_model[end.value];
            return !read.node || !m_model[read.node].bodies.empty() || read.captured()
                || (value.kind == ValueKind::Input && m_model[value.scope].owner);
        };
        const auto isFloatTensor = [&](const End& end) {
            return typeOf(end).kind == Type::Kind::Tensor && isFloat(typeOf(end).element);
        };
        // A declared end leads, then an operand of the body's own, and then the narrower type.
        std::vector<End> known = filtered(ends, isFloatTensor);
        if (std::ranges::none_of(known, crossesBorder))
            return {};
        const ElementType wanted = typeOf(std::ranges::min(known, {}, [&](const End& end) {
            const bool isStored = m_model[end.value].tensor && isRead(end);
            return std::tuple(isRead(end), crossesBorder(end) || isStored, elementBits(typeOf(end).element));
        })).element;
        for (const End& end : known) {
            if (typeOf(end).element != wanted && isRead(end))
                return repairs::casting(
                    m_checker, std::get<ReadId>(end.element), typeOf(end).element, wanted, crossesBorder(end));
        }
        return {};
    }

    Finding& reportWrongDeclaration(ValueId id, const Text& truth, const Type& actual)
    {
        const Value& value = m_model[id];
        Finding& finding = m_checker.add(code::typeConflict, m_checker.at(id),
            Text("%1 is declared as %2 in %3, but %4 %5.")
                .arg(Text::name(value.name), kindText(value.declared), m_checker.text(value.scope), truth,
                    kindText(actual)),
            Text("Declare %1 as %2, or convert it to %3.")
                .arg(Text::name(value.name), kindText(actual), kindText(value.declared)));
        finding.repairs = repairs::ofWrongType(m_checker, id, actual);
        return finding;
    }

    void checkInitializers(ScopeId scope)
    {
        for (const ValueId id : m_model[scope].initializers) {
            const Type& stored = m_model[m_model[id].tensor].type;
            if (disagree(elementOf(m_model[id].declared), stored.element))
                reportWrongDeclaration(id, "its initializer holds", stored);
        }
    }

    void checkAnnotations(ScopeId id)
    {
        const Scope& scope = m_model[id];
        if (scope.valueInfos.empty())
            return;
        std::unordered_map<std::string_view, ValueId> captured;
        for (const ValueId value : m_names.captures(id))
            captured.emplace(m_model[value].name, value);
        for (const ValueInfo& info : scope.valueInfos) {
            const auto found = captured.find(info.name);
            if (found == captured.end() || !disagree(elementOf(info.type), element(found->second)))
                continue;
            const ValueId value = found->second;
            std::vector related{m_checker.at(value)};
            for (const ReadId read : m_names.readsWithin(id, value))
                related.push_back(m_checker.at(read));
            m_checker
                .add(code::typeConflict, m_checker.at(id, info.name),
                    Text("%1 is %2 as %3, but a value_info in %4 says %5. A tool probably converted the outer graph "
                         "and missed this one.")
                        .arg(Text::name(info.name), text(element(value)), m_checker.text(value), m_checker.text(id),
                            text(elementOf(info.type))),
                    Text("Change that value_info to %1, or delete it.").arg(text(element(value))), related)
                .repairs = {{"Drop the value_info of " + Text::name(info.name) + " in " + m_checker.text(id),
                edit::Declare{id, info.name}, true}};
        }
    }

    std::vector<End> endsOf(NodeId node, ScopeId body, const Binding& row) const
    {
        std::vector<End> ends;
        if (row.nodeInput >= 0)
            ends.push_back(end(m_names.input(node, row.nodeInput)));
        if (row.bodyInput >= 0)
            ends.push_back({m_model[body].inputs[row.bodyInput], m_model[body].inputs[row.bodyInput]});
        if (row.bodyOutput >= 0)
            ends.push_back(end(m_names.output(body, row.bodyOutput)));
        if (row.nodeOutput >= 0)
            ends.push_back({m_model[node].outputs[row.nodeOutput], m_model[node].outputs[row.nodeOutput]});
        return ends;
    }

    void checkOwner(NodeId id)
    {
        const Node& node = m_model[id];
        std::vector<std::pair<Kind, std::vector<End>>> groups;
        for (const ScopeId body : node.bodies) {
            for (const Binding& row : bindingsOf(m_checker.resolved, id, body)) {
                if (row.kind == Kind::Unmatched)
                    return;
                groups.emplace_back(row.kind, endsOf(id, body, row));
            }
        }
        if (node.is("If") && node.bodies.size() == 2) {
            for (std::size_t slot = 0; slot < node.outputs.size(); ++slot)
                checkBranches(id, slot);
            return;
        }
        for (const auto& [kind, ends] : groups) {
            if (kind == Kind::Counter || kind == Kind::Condition)
                checkSteering(id, ends, kind == Kind::Counter);
            else
                requireOneType(
                    ends, [&] { return m_checker.located(id) + " hands values on without converting them"; },
                    kind != Kind::Carried);
        }
    }

    /// The Loop's own operands are held against its schema.
    void checkSteering(NodeId loop, const std::vector<End>& ends, bool counts)
    {
        const Type wanted{.kind = Type::Kind::Tensor, .element = counts ? ElementType::Int64 : ElementType::Bool};
        for (const End& end : ends) {
            const Place place = end.value ? placeOf(end) : Place();
            if (!end.value || place.node == loop || !typesConflict(typeOf(end), wanted))
                continue;
            Finding& finding = m_checker.add(code::typeConflict, place,
                Text("The %1 of %2 must be %3, but %4.")
                    .arg(counts ? "iteration number" : "condition", m_checker.located(loop), kindText(wanted),
                        describe(end)),
                Text("Make %1 %2, and Cast where the body needs another type.")
                    .arg(Text::name(place.name), kindText(wanted)),
                {m_checker.at(loop)});
            if (!counts)
                finding.tools = "The checker and ONNX Runtime may take it. ONNX Runtime then reads the first byte as "
                                "the condition.";
            return;
        }
    }

    void checkBranches(NodeId id, std::size_t slot)
    {
        const Node& node = m_model[id];
        const End first = end(m_names.output(node.bodies[0], slot));
        const End second = end(m_names.output(node.bodies[1], slot));
        const auto rule = [&] {
            return "An output of " + m_checker.located(id)
                + " must have one element type, in both branches and outside";
        };
        if (requireOneType({first, second, {node.outputs[slot], node.outputs[slot]}}, rule) || !first.value
            || !second.value)
            return;

        const Inference::Verdict* verdict = m_checker.inference.verdictOf(id);
        if (!m_checker.assumed.empty() && ((verdict && verdict->taken) || !m_checker.inference.isReachable(node.scope)))
            return;
        const Type& left = m_checker.types[first.value].type;
        const Type& right = m_checker.types[second.value].type;
        if (!left.shape || !right.shape || !shapesConflict(left, right))
            return;
        const Text differs = left.shape->size() == right.shape->size()
            ? Text("other sizes")
            : Text("rank %1 or rank %2").arg(grouped(left.shape->size()), grouped(right.shape->size()));
        Finding& finding = m_checker.add(code::branchShapeDiffers,
            m_checker.at(id, node.outputs[slot] ? m_model[node.outputs[slot]].name : ""),
            Text("%1 gives %2: %3 from %4, %5 from %6.")
                .arg(m_checker.located(id),
                    node.outputs.size() > 1 ? differs + (" as output " + QString::number(slot)) : differs,
                    typeName(left), scopeTitle(m_model, node.bodies[0]), typeName(right),
                    scopeTitle(m_model, node.bodies[1])),
            "Nothing, unless a runtime refuses it. Then reshape in one branch, or export without the condition.",
            {placeOf(first), placeOf(second)});
        const auto isDeclared = [&](ScopeId body) { return m_model[body].outputs[slot].type.shape.has_value(); };
        if (opsetOf(m_model, id).value_or(INT32_MAX) < 11) {
            finding.severity = std::ranges::all_of(node.bodies, isDeclared) ? Severity::Error : Severity::Warning;
            finding.fix = "Use opset 11 or later. Before that, both branches must give the same shape.";
            finding.tools = "The full checker and ONNX Runtime refuse it where they know both shapes.";
        }
    }

    bool linkedOnnxKnows(NodeId node) const
    {
        const auto highest = highestOpset(m_model[node].domain);
        const auto opset = opsetOf(m_model, node);
        return highest && opset && *opset <= *highest;
    }

    void checkTies(const Inference::Fault& fault)
    {
        const NodeId id = fault.node;
        const auto schema = findSchema(m_model, id);
        std::map<std::string, std::vector<End>> tied;
        for (std::size_t slot = 0; schema && slot < m_model[id].inputs.size(); ++slot) {
            const OperatorSchema::Parameter* parameter = schema->input(slot);
            if (parameter && parameter->homogeneous && parameter->type.find('(') == std::string::npos)
                tied[parameter->type].emplace_back(end(m_names.input(id, slot))).type =
                    &m_checker.inference.entries[fault.inputs[slot]].type;
        }
        for (const auto& [parameter, ends] : tied) {
            if (requireOneType(
                    ends, [&] { return plainText(m_model[id].opType) + " needs operands of one element type"; }))
                m_checker.findings.back().place.calls = m_checker.at(fault).calls;
        }
    }

    /// Owners and their bodies' inputs are compared slot by slot instead.
    void checkDeclaration(ValueId id, const Type& made)
    {
        const Value& value = m_model[id];
        const NodeId node = value.node;
        const bool inFunction = m_model[value.scope].kind == ScopeKind::Function;
        if (!typesConflict(value.declared, made) || (!inFunction && (!node || !m_model[node].bodies.empty()))
            || (node && !m_model[node].callee && !linkedOnnxKnows(node)))
            return;
        Finding& finding =
            reportWrongDeclaration(id, node ? m_checker.text(node) + " makes" : Text("a call passes"), made);
        for (std::size_t slot = 0; node && slot < m_model[node].inputs.size(); ++slot) {
            if (const ReadId read = m_names.input(node, slot); element(m_names[read].value) == elementOf(made))
                finding.related.push_back(m_checker.at(read));
        }
        if (inFunction) {
            finding.severity = Severity::Warning;
            finding.fix =
                "Delete the function's value_info for " + Text::name(value.name) + ", since its calls differ in type.";
            finding.tools =
                "The checker and ONNX Runtime take it. Tools that inline the function may keep the wrong declaration.";
        }
    }

    Checker& m_checker;
    const Model& m_model;
    const Names& m_names;
};

} // namespace

void checkTypes(Checker& checker)
{
    TypeChecks(checker).run();
}

} // namespace scopelens
