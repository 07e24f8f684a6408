// Shapes that cannot fit, and declarations that contradict what is computed.
#include "model/checks/repairs.h"

#include <QRegularExpression>

#include <algorithm>
#include <unordered_set>

namespace scopelens {
namespace {

Text reasonOf(const Violation& violation)
{
    static const QRegularExpression label(R"(^\[\w+\]\s*|[.\s]+$)");
    return Text::words(plainText(QString::fromStdString(violation.detail).simplified().remove(label).toStdString()));
}

/// Those that the rule named, or else the first few.
std::vector<int> operandsAtFault(const Node& node, const Inference::Fault& fault)
{
    constexpr std::size_t most = 3;
    std::vector<int> operands = fault.operands;
    for (int slot = 0; fault.operands.empty() && slot < std::ssize(node.inputs) && operands.size() < most; ++slot) {
        if (!node.inputs[slot].empty())
            operands.push_back(slot);
    }
    return operands;
}

void reportMismatch(Checker& checker, const Inference::Fault& fault)
{
    const Node& node = checker.model[fault.node];
    Texts operands;
    std::vector<Place> related;
    for (const int slot : operandsAtFault(node, fault)) {
        const ReadId read = checker.names.input(fault.node, slot);
        const Inference::Entry& entry = checker.inference.entries[fault.inputs[slot]];
        Text text = Text::name(node.inputs[slot]) + u' ' + typeName(entry.type);
        if (entry.value.known() && slot > 0)
            text += " = " + plainText(entry.value.text());
        related.push_back(checker.at(read));
        if (const ValueId value = checker.names[read].value) {
            text += Text::aside(checker.origin(value));
            related.push_back(checker.at(value));
        }
        operands.append(text);
    }
    Text where;
    for (const NodeId call : fault.calls) {
        where = ", when called by " + checker.text(call) + u',';
        related.push_back(checker.at(call));
    }
    const bool assumed = !checker.assumed.empty();
    Finding& finding = checker.add(code::shapeMismatch, checker.at(fault),
        Text("%1%2 cannot %3: %4.%5")
            .arg(checker.located(fault.node), where, operands.isEmpty() ? "run" : "take " + listed(operands),
                reasonOf(fault.violation), fault.branch ? " This matters only in runs that take that branch." : ""),
        assumed ? "Assume other sizes, or follow the operands back to where they first differ from what you expect."
                : "Follow the operands back to where they first differ from what you expect.",
        std::move(related));
    finding.repairs = repairs::copyingSize(checker, fault);
    if (!fault.refused) {
        finding.tools =
            "The checker passes it, since ONNX's own inference loses these shapes. A run fails at this node.";
        finding.severity = assumed && !fault.branch ? Severity::Error : Severity::Warning;
    }
}

Finding& reportDeclaration(Checker& checker, ValueId id, const Text& truth, const Type& actual)
{
    const Value& value = checker.model[id];
    return checker.add(code::declaredShape, checker.at(id),
        Text("%1 is declared as %2 in %3, but %4 %5.")
            .arg(Text::name(value.name), typeName(value.declared), checker.text(value.scope), truth, typeName(actual)),
        "Correct the declaration of " + Text::name(value.name) + ", or leave its shape open.");
}

void refuse(Finding& finding)
{
    finding.severity = Severity::Error;
    finding.tools = code::shapeMismatch.tools;
}

/// A stale size is usually declared all the way down, so only the first of a chain is reported.
void checkDeclarations(Checker& checker)
{
    const Model& model = checker.model;
    const auto wrong =
        transformed<std::unordered_set<ValueId>>(checker.inference.contradictions, &Inference::Contradiction::value);
    for (const Inference::Contradiction& contradiction : checker.inference.contradictions) {
        const Value& value = model[contradiction.value];
        const Type& computed = checker.inference.entries[contradiction.computed].type;
        const auto isWrong = [&](ValueId operand) { return wrong.contains(operand); };
        if (typesConflict(value.declared, computed) || contains(checker.assumed.misfits, contradiction.value)
            || (!contradiction.refused && !checker.inference.isReachable(value.scope))
            || (value.node && std::ranges::any_of(checker.names.operands(value.node), isWrong)))
            continue;
        const NodeId owner = model[value.scope].owner;
        Finding& finding = reportDeclaration(checker, contradiction.value,
            value.node  ? checker.text(value.node) + " makes"
                : owner ? checker.text(owner) + " passes"
                        : Text("a call passes"),
            computed);
        finding.repairs = repairs::openingShapes(checker, contradiction.value);
        for (std::size_t slot = 0; value.node && slot < model[value.node].inputs.size(); ++slot)
            finding.related.push_back(checker.at(checker.names.input(value.node, slot)));
        const bool isLoopInput = !value.node && owner && model[owner].is("Loop");
        if (!contradiction.refused || isLoopInput || model[value.scope].kind == ScopeKind::Function)
            finding.tools =
                passesChecker("ONNX Runtime may plan with the declared shape, and then warn or fail in a run.");
        else if (!value.node && owner && model[owner].is("Scan"))
            refuse(finding);
    }
}

} // namespace

void checkShapes(Checker& checker)
{
    // Glow gives ONNX's operators other layouts.
    if (checker.model.isGlow())
        return;
    for (const Inference::Fault& fault : checker.inference.faults) {
        if (fault.violation.kind == Violation::Kind::Shapes)
            reportMismatch(checker, fault);
    }
    checkDeclarations(checker);
    for (const Scope& scope : checker.model.scopes) {
        for (const ValueId value : scope.initializers) {
            const TensorRef& stored = checker.model[checker.model[value].tensor];
            if (stored.sparse || !shapesConflict(checker.model[value].declared, stored.type))
                continue;
            Finding& finding = reportDeclaration(checker, value, "its initializer is", stored.type);
            refuse(finding);
            if (checker.model[value].kind != ValueKind::Input)
                finding.repairs = repairs::openingShapes(checker, value);
        }
    }
}

} // namespace scopelens
