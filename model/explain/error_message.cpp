#include "model/explain/error_message.h"

#include "model/analysis/tracing/runtime_names.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include "model/ir/literals.h"
#include <algorithm>
#include <array>

namespace scopelens {
namespace {

/// In a pattern, {v} is the value, {n} a node's name, {op} its operator and {} anything. A pattern that begins
/// with {v} has nothing to mark where the name starts.
struct MessageKind {
    const char* pattern;
    std::vector<const Code*> codes;
    bool isWarning = false;
};

std::vector<MessageKind> knownKinds()
{
    using namespace code;
    const std::vector missing{&undefinedName, &notVisible, &useBeforeDefinition, &cycle, &graphArgumentCapture};
    const std::vector twice{&duplicateDefinition, &shadowing, &orderDependentName};
    const std::vector counts{&arityMismatch, &initializerIsInput};
    return {
        {"however input '{v}' of node", missing},
        {"Node input '{v}' is not a graph input", missing},
        {"that subgraph consumes. Name={v} Graph may", missing},
        {"in all parent graphs. Name={v} Graph may", missing},
        {"input arg ({v}) does not have type information", {&untypedCapture}},
        {"Subgraph output ({v}) is an outer scope value", {&outerValueReturned}},
        {"Graph output '{v}' is not an output", {&outerValueReturned, &undefinedName, &notVisible}},
        {"Graph output ({v}) does not exist", {&badSignature, &undefinedName, &notVisible, &outerValueReturned}},
        {"however '{v}' has been used", twice},
        {"Duplicate definition of name ({v}).", twice},
        {"Duplicate definition-site for ({v}).", twice},

        {"{v} sparse initializer name is not unique", twice},
        {"{v} initializer name is not unique", twice},
        {"{v} in initializer but not in graph input", {}},
        {"two nodes with same node name", {&duplicateNodeName}},
        {"the graph is not acyclic", {&cycle}},
        {"Cycle detected in model-local function", {&recursiveFunction}},
        {"subgraph initializer and subgraph input:", {&initializerIsInput}},
        {"initializer names must appear after the actual inputs", counts},
        {"Cannot find missing input: {v} in initializers", counts},
        {"Size mismatch validating subgraph inputs", counts},
        {"Subgraph input count does not match", counts},
        {"Graph has {} inputs but {} were provided", counts},
        {"produce different number of outputs", counts},
        {"If node has {} but subgraphs produce", counts},
        {"returned type information for {} outputs. Expected", counts},
        {"Number of actual parameters cannot exceed", {&arityMismatch, &callSlots}},
        {"element type mismatch", {&typeConflict}},
        {"Mismatched {} element type", {&typeConflict}},
        {"has inconsistent type", {&typeConflict}},
        {"bound to different types", {&typeConflict}},
        {"Inferred elem type differs", {&typeConflict}},
        {"of output arg ({v}) of node", {&typeConflict}},
        {"expected to have type but instead is null", missing},
        {"failed validating the check: !(it.GetName().empty())", {&undefinedName, &notVisible, &badSignature}},
        {"No opset import for domain '{v}'", {&missingOpsetImport}},
        {"No opset registered for domain {v} in function", {&missingOpsetImport}},
        {"No opset import for domain", {&missingOpsetImport}},
        {"No opset registered for domain", {&missingOpsetImport}},
        {"Fatal error: {}:{v}({}) is not a registered function", {&unknownFunction, &missingOpsetImport}},
        {"No Op registered for {v} with domain_version", {&unknownOperator, &unknownFunction, &missingOpsetImport}},
        {"Data of TensorProto ( tensor name: {v}) should be", {&missingExternalData}},
        {"external TensorProto ( tensor name: {v}) should", {&missingExternalData}},
        {"External initializer: {v} offset:", {&missingExternalData}},
        {"Op registered for {v} is deprecated", {&unknownOperator}},
        {"Unrecognized attribute: {v} for operator", {&badAttribute}},
        {"Required attribute '{v}' is missing", {&badAttribute}},
        {"Mismatched attribute type in", {&badAttribute}},
        {"type field and data field mismatch in attribute", {&badAttribute}},
        {"Field 'type' of 'attr' is required", {&badAttribute}},
        {"is marked single but has an empty string", {&badOperands, &callSlots}},
        {"size {} not in range [min=", {&badOperands}},
        {"has unsupported type", {&operandType}},
        {"of input parameter ({v}) of operator", {&operandType}},
        {"is out of bounds", {&callSlots}},
        {"should not have duplicate outputs", {&badSignature}},
        {"Field 'name' of 'value_info' is required", {&badSignature}},
        {"multiple local functions with the same", {&duplicateFunction}},
        {"Inferred shape and existing shape differ", {&declaredShape}},
        {"Shape of initializer {v} does not match", {&declaredShape}},
        {"Can't merge shape info", {&declaredShape, &branchShapeDiffers, &stateChangesShape, &shapeMismatch}},
        {"must have exactly one element", {&badCondition}},
        {"must have the shape set for all outputs but {v} did not", {&unshapedScanOutput}},
        {"subgraph input {} has unknown shape", {&unrankedLoopInput}},
        {"IIfConditionalOutputLayer inputs must have the same shape", {&branchShapeDiffers}},
        {"must have same output shapes", {&branchShapeDiffers}},
        {"inputs to IRecurrenceLayer have different dimensions", {&stateChangesShape}},
        {"is stored externally but doesn't have a location", {&badTensorData}},
        {"should contain one and only one value field", {&badTensorData}},
        {"External data path", {&missingExternalData}},
        {"Model input ({v}) does not have type information", {&badSignature}},
        {"can not be used as shape tensor", {&tensorRtLimit}},
        {"cannot be used as shape tensor", {&tensorRtLimit}},
        {"Unable to get shape for", {&unrankedSqueeze, &branchShapeDiffers}},
        {"must be 1D tensor with size", {&perAxisScale}},
        {"cannot be reshaped to the requested shape", {&bakedDimension, &shapeMismatch}},
        {"Shape mismatch attempting to re-use buffer", {&fedShape, &declaredShape, &stateChangesShape}},
        {"should be scalar like", {&nonScalarOperand}},
        {"op should be scalars", {&nonScalarOperand, &shapeMismatch}},
        {"_ORT_MEM_ADDR_", {&badTensorData}},
        // Last, because an error may follow a warning with nothing to mark its start.
        {"Error merging shape info for output. '{v}' source", {&declaredShape}, true},
        {"ConstantNode): '{v}' the model", twice, true},
        {"Removing initializer '{v}'. It is not used", {&unusedInitializer}, true},
        {"Initializer {v} appears in graph inputs", {}, true},
    };
}

/// Those that name the culprit come before those that name the nodes around it.
constexpr std::array nodePatterns{
    "of node: name: {n} OpType: {op}",
    "of operator ({op}) in node ({n}) is invalid",
    "in node ({n}).",
    "of node ({n}) does not match",
    "same node name ({n}).",
    "(op_type:{op}, node name: {n}):",
    "(op_type:{op}):",
    "while running {op} node. Name:'{n}' Status",
    "Node ({n}) input arg",
    "Node ({n}) Op ({op})",
    "Node({n}) with schema",

    "Bad node spec for node. Name: {n} OpType: {op}",
    "In Node, ('{n}', {op},",
    "parent node '{n}' (OpType: {op})",
    "implementation for {op}({}) node with name '{n}'",
    "node with name '{n}'",
    "Failed to find node '{n}' in",
};

QRegularExpression compile(const char* pattern)
{
    // No name runs over into the next message of its kind, which also keeps the search linear.
    const QString head = QRegularExpression::escape(squeezed(QString::fromLatin1(pattern).section(u'{', 0, 0)));
    const QString anything = "(?:(?!" + head + ").)*?";
    QString expression = QRegularExpression::escape(squeezed(QString::fromLatin1(pattern)));
    if (head.isEmpty())
        expression.remove(QLatin1String("\\{v\\}"));
    expression.replace(QLatin1String("\\{v\\}"), "(?<v>" + anything + ")");
    expression.replace(QLatin1String("\\{n\\}"), "(?<n>" + anything + ")");
    // A last operator is only looked at, because the next mention may follow it directly.
    expression.replace(
        QRegularExpression(QStringLiteral(R"(\\\{op\\\}$)")), QStringLiteral("(?=(?<op>[\\w.]{0,100}))"));
    expression.replace(QLatin1String("\\{op\\}"), QStringLiteral("(?<op>[\\w.]{1,100}?)"));
    expression.replace(QLatin1String("\\{\\}"), QStringLiteral(".{0,200}?"));
    return QRegularExpression(expression, QRegularExpression::CaseInsensitiveOption);
}

QString decoded(std::string_view pasted)
{
    const QByteArrayView bytes(pasted.data(), std::ssize(pasted));
    QStringDecoder decoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    return decoder(bytes);
}

/// Takes off what terminals, log collectors, test runners and mail put around and between the lines.
QString withoutDecoration(QString text)
{
    static const QRegularExpression colour(
        R"((?:\x1b|\\x1b|\\033|\\u001b|\\e|\^\[|[␛←\x{fffd}])\[[0-9;]*[mK]|\[[01];\d\dm)");
    static const QRegularExpression escapedBreak(R"(\\+[nrt])");
    static const QRegularExpression linePrefix(
        R"(^(?:[ \t>]|E {2,}|\[rank\d+\]:|#\d+ \d+\.\d+ |[\w.-]+ +\| )"
        R"(|\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]? (?:-? ?\[?(?:ERROR|WARNING|INFO)\]? ?[-:]? )?)++)",
        QRegularExpression::MultilineOption);
    // ONNX Runtime on Windows logs wide characters into a narrow stream.
    return text.remove(QChar::Null).remove(colour).replace(escapedBreak, QStringLiteral("\n")).remove(linePrefix);
}

/// ONNX's inference lists a node's error, and then those of the nodes that it left without types.
QString firstOfList(const QString& text)
{
    static const QRegularExpression nextError(R"((?<!error\(s\):|Error\])\(op_type:)");
    const qsizetype first = text.indexOf(u"(op_type:");
    return first < 0 ? text : text.left(text.indexOf(nextError, first + 1));
}

std::vector<std::vector<Dimension>> shapesIn(const QString& text)
{
    constexpr std::size_t mostShapes = 8;
    static const QRegularExpression list(
        R"(\{-?\d+(?:, ?-?\d+)*\}|[\[(]-?\d+(?:, ?-?\d+)+[\])]|(?<=are |and |shape )\[-?\d+\])");
    std::vector<std::vector<Dimension>> shapes;
    for (const QRegularExpressionMatch& match : list.globalMatch(text)) {
        if (const auto shape = parseShape(match.captured().toStdString()); shape && shapes.size() < mostShapes)
            shapes.push_back(*shape);
    }
    return shapes;
}

std::set<ElementType> typesIn(const QString& text)
{
    // Source code in a message is full of int64_t and float.
    static const QRegularExpression word(R"(\b(?:u?int\d+|b?float\d+\w*|double|bool|string|fp\d\d|half)\b(?![:&*<>]))",
        QRegularExpression::CaseInsensitiveOption);
    std::set<ElementType> types;
    for (const QRegularExpressionMatch& match : word.globalMatch(text))
        types.insert(parseElementType(match.captured().toStdString()));
    types.erase(ElementType::Undefined);
    return types;
}

ErrorMessage parseOne(const QString& pasted)
{
    static const std::vector<MessageKind> kinds = knownKinds();
    static const auto expressions = [] {
        std::vector<QRegularExpression> compiled =
            transformed(kinds, [&](const MessageKind& kind) { return compile(kind.pattern); });
        for (const char* pattern : nodePatterns)
            compiled.push_back(compile(pattern));
        return compiled;
    }();

    const QString text = firstOfList(squeezed(pasted));
    ErrorMessage message{
        .text = pasted, .shapes = shapesIn(pasted), .types = typesIn(pasted), .isWarning = pasted.startsWith(u"[W:")};
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        const QRegularExpressionMatch match = expressions[index].match(text);
        if (!match.hasMatch())
            continue;
        message.codes = kinds[index].codes;
        message.isWarning = kinds[index].isWarning;
        message.valueIsSuffix = kinds[index].pattern[0] == '{';
        message.value = message.valueIsSuffix ? text.left(match.capturedStart()) : match.captured(u"v");
        break;
    }
    for (const QRegularExpression& expression : std::span(expressions).subspan(kinds.size())) {
        // A chain of nodes is printed from the outside in.
        const auto first = std::ssize(message.nodes);
        for (const QRegularExpressionMatch& match : expression.globalMatch(text))
            message.nodes.push_back({match.captured(u"n"), match.captured(u"op")});
        std::reverse(message.nodes.begin() + first, message.nodes.end());
    }
    std::erase_if(message.nodes, [](const NodeMention& node) { return node.name.isEmpty() && node.opType.isEmpty(); });
    return message;
}

} // namespace

bool tellsOf(const QString& message, Symptom symptom)
{
    static const auto expressions = transformed(
        std::array{"while running", "find an implementation", "is not a registered function|No Op registered",
            R"((?i)\bIR[ _]version)", "Unsupported model IR version",
            R"((?i)opset \d+ is under development|is till opset|unsupported opset|opset version \d+ is not supp)"},
        [](const char* pattern) { return QRegularExpression(pattern); });
    return message.contains(expressions.at(static_cast<std::size_t>(symptom)));
}

std::vector<ErrorMessage> parseErrorMessages(std::string_view pasted)
{
    static const QRegularExpression boundary(
        R"((?=\[[EW]:onnxruntime|\[ONNXRuntimeError\]|Traceback \(most|ValidationError))");
    QStringList parts = withoutDecoration(decoded(pasted)).split(boundary, Qt::SkipEmptyParts);
    std::ranges::stable_partition(parts, [](const QString& part) { return !part.startsWith(u"[W:"); });
    constexpr qsizetype mostMessages = 50;
    std::vector<ErrorMessage> messages = transformed(parts.mid(0, mostMessages), parseOne);
    // What is left over, such as the lines of a traceback, may hold a name by chance.
    std::ranges::stable_sort(messages, {}, [](const ErrorMessage& message) {
        return std::pair(
            message.isWarning, message.codes.empty() && message.nodes.empty() && !message.text.contains(u"Error"));
    });
    return messages;
}

} // namespace scopelens
