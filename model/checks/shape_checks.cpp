// Shapes that cannot fit.
#include "model/checks/checker.h"
#include "model/ir/labels.h"

#include <QRegularExpression>

namespace scopelens {
namespace {

QString reasonOf(const Misfit& misfit)
{
    static const QRegularExpression label(R"(^\[\w+\]\s*|[.\s]+$)");
    return plainText(QString::fromStdString(misfit.detail).simplified().remove(label).toStdString());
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
    QStringList operands;
    std::vector<Place> related;
    for (const int slot : operandsAtFault(node, fault)) {
        const ReadId read = checker.names.input(fault.node, slot);
        const Inference::Entry& entry = checker.inference.entries[fault.inputs[slot]];
        QString text = ticked(node.inputs[slot]) + u' ' + plainText(typeText(entry.type));
        if (!entry.value.empty() && slot > 0)
            text += " = " + plainText(entry.value);
        related.push_back(checker.at(read));
        if (const ValueId value = checker.names[read].value) {
            text += " (" + checker.origin(value) + u')';
            related.push_back(checker.at(value));
        }
        operands.append(text);
    }
    QString where;
    for (const NodeId call : fault.calls) {
        where = ", when called by " + checker.text(call) + u',';
        related.push_back(checker.at(call));
    }
    const bool assumed = !checker.assumed.empty();
    Finding& finding = checker.add(code::shapeMismatch, checker.at(fault.node),
        QStringLiteral("%1%2 cannot %3: %4.%5")
            .arg(checker.located(fault.node), where, operands.isEmpty() ? "run" : "take " + listed(operands),
                reasonOf(fault.misfit), fault.branch ? " This matters only in runs that take that branch." : ""),
        assumed ? "Assume other sizes, or follow the operands back to where they first differ from what you expect."
                : "Follow the operands back to where they first differ from what you expect; `scopelens shapes` lists "
                  "them all.",
        std::move(related));
    if (!fault.refused) {
        finding.tools =
            "The checker passes it, since ONNX's own inference loses these shapes. A run fails at this node.";
        finding.severity = assumed && !fault.branch ? Severity::Error : Severity::Warning;
    }
}

} // namespace

void checkShapes(Checker& checker)
{
    for (const Inference::Fault& fault : checker.inference.faults) {
        if (fault.misfit.kind == Misfit::Kind::Shapes)
            reportMismatch(checker, fault);
    }
}

} // namespace scopelens
