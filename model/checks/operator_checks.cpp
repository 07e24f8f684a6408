// Nodes that do not fit the schemas of their operators.
#include "model/checks/checker.h"
#include "model/onnx/schemas.h"

#include <algorithm>

namespace scopelens {
namespace {

using Fault = Inference::Fault;

/// From ONNX's "tensor(float) tensor(int64)".
QString typeList(const std::string& names)
{
    QStringList types;
    for (QString name : plainText(names).split(u' ')) {
        name.replace("tensor(float)", "tensor(float32)").replace("tensor(double)", "tensor(float64)");
        types.append(name.startsWith(u"tensor(") ? name.section(u'(', 1).chopped(1)
                : name.startsWith(u"seq")        ? "a sequence"
                                                 : "an optional");
    }
    types.removeDuplicates();
    constexpr qsizetype most = 8;
    if (types.size() > most)
        return types.first(most).join(", ") + " or the like";
    return types.size() == 1 ? types.first() : types.first(types.size() - 1).join(", ") + " or " + types.last();
}

class OperatorChecks {
public:
    OperatorChecks(Checker& checker, const Fault& fault)
        : m_checker(checker), m_fault(fault), m_violation(fault.violation), m_id(fault.node),
          m_node(checker.model[fault.node]), m_operator(plainText(m_node.opType)),
          m_opset(QString::number(opsetOf(checker.model, m_id).value_or(0))),
          m_subject(Text::name(m_violation.subject)), m_detail(plainText(m_violation.detail))
    {}

    void report()
    {
        using Kind = Violation::Kind;
        switch (m_violation.kind) {
        case Kind::UnknownOperator:
        case Kind::Deprecated:
            reportOperator();
            break;
        case Kind::InputCount:
        case Kind::OutputCount: {
            const bool inputs = m_violation.kind == Kind::InputCount;
            add(code::badOperands, {},
                Text("has %1, but %2 has %3 in opset %4")
                    .arg(inputs ? counted(m_node.inputs.size(), "input") : counted(m_node.outputs.size(), "output"),
                        m_operator, m_detail, m_opset),
                forOtherOpset());
            break;
        }
        case Kind::BlankInput:
        case Kind::BlankOneOfMany:
            reportBlankInput();
            break;
        case Kind::BlankOutput:
            add(code::badOperands, {}, "leaves its required output " + m_subject + " without a name",
                "Give it a name, even if nothing reads it.");
            break;
        case Kind::UnknownAttribute:
        case Kind::RepeatedAttribute:
        case Kind::MissingAttribute:
        case Kind::MistypedAttribute:
            reportAttribute();
            break;
        case Kind::Refused:
            add(code::badAttribute, {}, "does not fit its schema: " + m_detail, "Export the model again.");
            break;
        case Kind::InputType:
            reportInputType();
            break;
        case Kind::OutputType:
            add(code::operandType, {},
                Text("would give its output %1 a type that opset %2 does not allow; it may be %3")
                    .arg(m_subject, m_opset, typeList(m_violation.detail)),
                "Ask for one of those types, or use a later opset.");
            break;
        case Kind::TiedTypes:
        case Kind::Shapes:
        case Kind::OneSizeOnly:
            break;
        }
    }

private:
    Text forOtherOpset() const
    {
        return "Write the node as opset " + m_opset
            + " defines it. A tool may have changed the opset without converting the nodes.";
    }

    Finding& add(const Code& code, std::string_view name, const Text& what, const Text& fix)
    {
        return m_checker.add(code, m_checker.at(m_fault, name), m_checker.located(m_id) + u' ' + what + u'.', fix);
    }

    void reportOperator()
    {
        const auto hasItsDomain = [&](const Function& function) { return function.domain == m_node.domain; };
        if (m_violation.kind == Violation::Kind::Deprecated) {
            add(code::unknownOperator, m_node.opType, "uses an operator that opset " + m_detail + " withdrew",
                "Use the operator that replaced it, or an earlier opset.");
        } else if (m_checker.model.isOrt() && m_node.has(Trait::RuntimesOwn)) {
            return; // No other runtime reads such a file.
        } else if (!m_detail.isEmpty()) {
            soften(add(code::unknownOperator, m_node.opType,
                Text("needs opset %1 or later, but the import is of opset %2").arg(m_detail, m_opset),
                "Export the model with opset " + m_detail + " or later, or convert it with onnx.version_converter."));
        } else if (std::ranges::none_of(m_checker.model.functions, hasItsDomain)) {
            soften(add(code::unknownOperator, m_node.opType, "uses an operator that ONNX does not have in any opset",
                "Correct its spelling, or give a custom operator a domain of its own."));
        }
    }

    void soften(Finding& finding) const
    {
        if (m_node.has(Trait::RuntimesOwn)) {
            finding.severity = Severity::Warning;
            finding.tools = "The checker refuses it or warns. ONNX Runtime has an operator of this name, which other "
                            "runtimes may lack.";
        }
    }

    void reportAttribute()
    {
        using Kind = Violation::Kind;
        const Attribute* written = m_node.attribute(m_violation.subject);
        const FunctionId function = m_checker.model[m_node.scope].function;
        const bool refers = written && !written->reference.empty();
        // These have findings of their own.
        if ((written && written->malformed)
            || (refers
                && (!function
                    || !contains(m_checker.model[function].attributes, written->reference, &Attribute::name))))
            return;
        Finding* finding = nullptr;
        if (m_violation.kind == Kind::UnknownAttribute) {
            const auto schema = findSchema(m_checker.model, m_id);
            const bool isInput =
                schema && contains(schema->inputs, m_violation.subject, &OperatorSchema::Parameter::name);
            finding = &add(code::badAttribute, m_violation.subject,
                Text("has the attribute %1, which %2 lacks in opset %3").arg(m_subject, m_operator, m_opset),
                isInput ? "Pass " + m_subject + " as an input, as this opset has it." : forOtherOpset());
        } else if (m_violation.kind == Kind::RepeatedAttribute) {
            finding = &add(code::badAttribute, m_violation.subject, "has the attribute " + m_subject + " twice",
                "Keep one of them.");
        } else if (m_violation.kind == Kind::MissingAttribute) {
            finding = &add(code::badAttribute, m_violation.subject, "lacks its required attribute " + m_subject,
                refers ? "Give " + Text::name(written->reference) + " at every call, or a default in the function."
                       : "Add " + m_subject + u'.');
        } else {
            finding = &add(code::badAttribute, m_violation.subject,
                Text("has the attribute %1 with the wrong type; it must be of type %2").arg(m_subject, m_detail),
                "Store " + m_subject + " as " + m_detail + u'.');
        }
        if (refers && !m_fault.calls.empty()) {
            finding->related.push_back(m_checker.at(m_fault.calls.back()));
            finding->tools = code::typeConflict.tools;
        }
    }

    /// The input may be a function's parameter, which a call further out leaves out.
    void reportBlankInput()
    {
        const ReadId blank = m_checker.names.input(m_id, m_violation.slot);
        if (m_checker.names[blank].omitted || m_fault.calls.empty()) {
            Finding& finding = add(code::badOperands, {}, "leaves its required input " + m_subject + " blank",
                "Pass a value there. Only optional inputs may be left blank.");
            if (m_violation.kind == Violation::Kind::BlankOneOfMany)
                finding.tools = passesChecker("ONNX Runtime refuses the model, or crashes in a run.");
            return;
        }
        NodeId call = m_fault.calls.back();
        ValueId parameter = m_checker.names[blank].value;
        for (const NodeId outer : m_fault.calls | std::views::reverse) {
            call = outer;
            const int slot = m_checker.model[parameter].slot;
            const ValueId passed = m_checker.names.operand(call, slot);
            if (!passed)
                break;
            parameter = passed;
        }
        const std::string_view name = m_checker.model[parameter].name;
        m_checker
            .add(code::callSlots, m_checker.at(call, name),
                Text("%1 leaves out the input %2, which %3 requires.")
                    .arg(m_checker.located(call), Text::name(name), m_checker.located(m_id)),
                "Pass a value for " + Text::name(name) + u'.', {m_checker.at(blank)})
            .severity = Severity::Error;
    }

    void reportInputType()
    {
        const ReadId read = m_checker.names.input(m_id, m_violation.slot);
        const ValueId value = m_checker.names[read].value;
        const Text type = typeName(m_checker.inference.entries[m_fault.inputs[m_violation.slot]].type);
        Finding& finding = add(code::operandType, m_checker.model[value].name,
            Text("takes %1 %2%3 as %4, which must be %5")
                .arg(Text::name(m_checker.model[value].name), type, Text::aside(m_checker.origin(value)), m_subject,
                    typeList(m_violation.detail)),
            "Convert " + Text::name(m_checker.model[value].name) + " to one of those types.");
        finding.related = {m_checker.at(read), m_checker.at(value)};
    }

    Checker& m_checker;
    const Fault& m_fault;
    const Violation& m_violation;
    NodeId m_id;
    const Node& m_node;
    Text m_operator;
    Text m_opset;
    Text m_subject;
    Text m_detail;
};

void checkAttributeForms(Checker& checker, NodeId id)
{
    for (const Attribute& attribute : checker.model[id].attributes) {
        if (attribute.malformed) {
            checker.add(code::badAttribute, checker.at(id, attribute.name),
                Text("%1 has the attribute %2 without a type, or with data of another type than it states.")
                    .arg(checker.located(id), Text::name(attribute.name)),
                "Set the attribute's type, and only the one field of that type. The tool that wrote the file is at "
                "fault.");
        }
    }
}

} // namespace

void checkOperators(Checker& checker)
{
    // Glow writes operators of its own into the default domain, and gives ONNX's other attributes.
    if (checker.model.isGlow())
        return;
    for (const NodeId node : checker.model.nodes.ids())
        checkAttributeForms(checker, node);
    for (const Fault& fault : checker.inference.faults)
        OperatorChecks(checker, fault).report();
}

} // namespace scopelens
