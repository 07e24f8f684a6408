// What the items of a plan say.
#include "views/diagram/compose/shapes.h"

#include "model/analysis/names/glow.h"
#include "model/onnx/tensors/tensor_data.h"

#include <algorithm>
#include <cmath>

namespace scopelens::compose {
namespace {

using Kind = Item::Kind;

constexpr std::size_t longestType = 34;
constexpr std::size_t longestPreview = 22;
constexpr qsizetype longestExactFloat = 7;

/// The longest symbols go first, each whole, so that the rank and the rest can still be read.
QString shortType(Type type)
{
    for (Dimension& dimension : type.dimensions()) {
        if (isInventedName(dimension.symbol))
            dimension.symbol.clear();
    }
    QString text = typeName(type);
    while (std::cmp_greater(text.size(), longestType) && type.shape && !type.shape->empty()
        && type.shape->size() <= longestType) {
        Dimension& longest =
            *std::ranges::max_element(*type.shape, {}, [](const Dimension& one) { return one.symbol.size(); });
        if (longest.symbol.size() <= std::size("…"))
            break;
        longest.symbol = "…";
        text = typeName(type);
    }
    return std::cmp_greater(text.size(), longestType) ? text.left(longestType - 2) + "…]" : text;
}

/// Inference comes later, and must not move anything, so a type that the file leaves open has room to grow.
std::uint16_t roomFor(const Context& context, Type type)
{
    constexpr double usualType = 84;
    constexpr double namedSize = 26;
    bool hasOpenSize = false;
    for (Dimension& size : type.dimensions()) {
        size.symbol = isInventedName(size.symbol) ? "" : context.shortSymbols.inText(size.symbol);
        hasOpenSize = hasOpenSize || size == Dimension();
    }
    const double width = context.metrics.room(shortType(type), Face::Detail);
    return std::ceil(type.shape ? width + (hasOpenSize ? namedSize : 0) : std::max(width, usualType));
}

/// Floats are rounded, and the largest integer is what exporters write for "to the end".
QString shortElement(const TensorData& data, std::uint64_t index)
{
    const QString exact = data.text(index);
    if (isFloat(data.type().element)) {
        const QString rounded = QString::number(data.value(index), 'g', 5);
        return exact.size() > longestExactFloat && rounded.size() < exact.size() ? rounded : exact;
    }
    if (!data.isNumeric())
        return u'"' + exact + u'"';
    const std::optional<std::int64_t> number = data.integer(index);
    return number == INT64_MAX ? "max" : number == -INT64_MAX ? "-max" : number == INT64_MIN ? "min" : exact;
}

/// Of a tensor that has a preview.
QString shortPreview(const Model& model, ValueId value)
{
    const TensorRef& tensor = model[model[value].tensor];
    if (std::ssize(tensor.preview)
        <= (isFloat(tensor.type.element) ? longestExactFloat : std::numeric_limits<std::int64_t>::digits10))
        return plainText(tensor.preview);
    const TensorData data(model, model[value].tensor);
    auto items = transformed<QStringList>(std::views::iota(std::uint64_t{0}, data.size()),
        [&](std::uint64_t index) { return shortElement(data, index); });
    QString text = data.dims().empty() ? items.front() : u'[' + items.join(", ") + u']';
    // A list loses whole items, or else it would look like a shorter one.
    while (std::cmp_greater(text.size(), longestPreview) && items.size() > 1) {
        items.removeLast();
        text = u'[' + items.join(", ") + ", …]";
    }
    return std::cmp_greater(text.size(), longestPreview) ? shortened(text.toStdString(), longestPreview) : text;
}

/// What the file itself says of a value's type. Inferred types arrive later and must not move anything.
Type statedType(const Context& context, ValueId id)
{
    const Model& model = context.model;
    const Value& value = model[id];
    if (!value.declared.known() && value.node && !value.tensor && model.isGlow())
        return glow::bufferType(model, context.names, id);
    return value.tensor ? model[value.tensor].type : value.declared;
}

bool hasPreview(const Model& model, ValueId value)
{
    return model[value].tensor && !model[model[value].tensor].preview.empty();
}

QString detailOf(const Context& context, ValueId value)
{
    return hasPreview(context.model, value) ? "= " + shortPreview(context.model, value)
                                            : shortType(statedType(context, value));
}

/// Such as "updates w", for an output that a training binding stores in an initializer.
std::optional<QString> trainingUseOf(const Context& context, ScopeId scope, std::string_view output)
{
    for (const Training& training : context.model.training) {
        const bool initializes = scope == training.initialization;
        if (!initializes && scope != training.algorithm && scope != Model::main)
            continue;
        const Properties& bindings = initializes ? training.initializationBindings : training.updateBindings;
        if (const auto binding = std::ranges::find(bindings, output, &Property::value); binding != bindings.end())
            return (initializes ? "initializes " : "updates ") + context.shortNames.of(binding->key, Model::main);
    }
    return std::nullopt;
}

/// Such as "64×3×3×3", or "int8 64×3×3×3".
QString weightShape(const Type& type)
{
    const QStringList sizes = dimensionNames(type);
    if (sizes.isEmpty() || std::cmp_greater(sizes.join(u'×').size(), longestType))
        return shortType(type);
    return (type.element == ElementType::Float32 ? QString() : plainText(elementName(type.element)) + u' ')
        + sizes.join(u'×');
}

/// A row says which operand it is, since most names of weights repeat their node's, and those of Constants are
/// invented. A call's slots have no names worth showing.
void nameOperand(const Context& context, const Read& read, Item& row)
{
    const Value& value = context.model[read.value];
    const bool alone = context.model[read.node].inputs.size() == 1;
    const bool isSetting = hasPreview(context.model, read.value);
    const QString slot = context.operandNames.of(read);
    if (value.tensor && !isSetting)
        row.detail = weightShape(context.model[value.tensor].type);
    if (value.node && isSetting)
        row.text = alone ? QString() : slot;
    else if (value.tensor && !context.options.showNames && !context.operandNames.inSchema(read).isEmpty())
        row.text = slot;
    else if (read.slot == 0 && !alone)
        row.text.prepend(slot + ": ");
}

/// Says what a Loop makes of an input or output of its body.
void describeLoopPort(const Context& context, ScopeId id, const Label& label, Item& item)
{
    const Model& model = context.model;
    const NodeId loop = model[id].owner;
    const auto* read = std::get_if<ReadId>(&label.element);
    const bool isOutput = read && label.kind == Kind::Output;
    if (!loop || !model[loop].is("Loop") || !label.value || (!isOutput && label.kind != Kind::Input))
        return;
    const int slot = isOutput ? context.names[*read].slot : model[label.value].slot;
    const bool steers = slot < (isOutput ? 1 : 2);
    if (steers) {
        const bool counts = !isOutput && slot == 0;
        const bool isNamed = !isNumber(model[label.value].name) && (counts || !context.options.foldShapes);
        const QString role = counts ? "iteration number" : "condition";
        item.detail = isOutput ? (isNamed ? "condition: false stops" : "false stops") : isNamed ? role : QString();
        item.text = isNamed ? item.text : role;
        item.showsType = false;
    }
    // The name that a body returns is an exporter's invention. What it becomes says more.
    if (isOutput && !steers && context.options.foldShapes && slot + 1 < std::ssize(model[id].inputs)
        && !label.unmatched) {
        item.detail = std::exchange(item.text, "next " + context.shortNames.of(model[id].inputs[slot + 1]));
        item.showsType = false;
    }
    if (!isOutput && slot > 1 && slot < std::ssize(model[loop].inputs)
        && context.folding.startsAsConstant(loop, slot)) {
        item.detail = "starts as " + shortPreview(model, context.names.operand(loop, slot));
        item.showsType = false;
    }
}

QString levelsUp(const Model& model, ScopeId scope, ValueId captured)
{
    return u'↑' + QString::number(model[scope].depth - model[model[captured].scope].depth);
}

} // namespace

QString capturedDetail(const Context& context, ScopeId scope, ValueId value)
{
    return detailOf(context, value) + "  " + levelsUp(context.model, scope, value);
}

Item describe(const Context& context, ScopeId scope, const Label& label)
{
    const Model& model = context.model;
    Item item{.kind = label.kind,
        .captured = label.captured,
        .unmatched = label.unmatched,
        .hidden = label.hidden,
        .element = label.element,
        .value = label.value,
        .text = label.text};
    const auto* read = std::get_if<ReadId>(&label.element);
    if (label.kind == Kind::InRow)
        return item;
    if (label.kind == Kind::Arithmetic) {
        constexpr std::array sources{"from constants", "from weights", "from shapes"};
        item.text = context.operandNames.of(context.names[*read]);
        item.detail =
            sources.at(static_cast<std::size_t>(context.resolved.arithmetic.sourceOf(model[label.value].node)));
        return item;
    }
    if (label.value && label.text.isEmpty())
        item.text = context.shortNames.of(label.value);
    else if (read && label.text.isEmpty())
        item.text = context.shortNames.of(nameRead(model, context.names[*read]), scope);

    if (label.captured && label.value) {
        item.detail = levelsUp(model, scope, label.value);
        if (context.folding.foldsCapture(label.value)) {
            const bool isOperand = read && context.names[*read].node && label.kind == Kind::Tag;
            if (model[label.value].node)
                item.text = isOperand ? context.operandNames.of(context.names[*read]) : "constant";
            item.text += (model[label.value].node && !isOperand ? " " : " = ") + shortPreview(model, label.value);
        }
    } else if (label.kind == Kind::Output && read) {
        const Type& declared = model[scope].outputs[context.names[*read].slot].type;
        const auto use = trainingUseOf(context, scope, nameRead(model, context.names[*read]));
        item.detail = use.value_or(shortType(declared));
        item.showsType = !use && context.options.showTypes;
        item.typeRoom = roomFor(context, declared);
    } else if (label.kind == Kind::Unresolved) {
        item.detail = QStringLiteral("unresolved");
    } else if (label.value && label.kind != Kind::Tag && label.kind != Kind::Alias) {
        item.detail = detailOf(context, label.value);
        item.showsType = label.kind == Kind::Input && !model[label.value].tensor && context.options.showTypes;
        item.typeRoom = item.showsType ? roomFor(context, statedType(context, label.value)) : 0;
    }

    // Such an alias says where its value comes from, and the type then tells it from the next.
    if (label.kind == Kind::Alias && !label.text.isEmpty() && context.options.showTypes) {
        item.showsType = true;
        item.typeRoom = roomFor(context, {});
    }
    describeLoopPort(context, scope, label, item);
    if (!label.detail.isEmpty())
        item.detail = label.detail;
    if (label.kind == Kind::Folded)
        nameOperand(context, context.names[*read], item);
    if (label.unmatched) {
        item.detail = QStringLiteral("unmatched");
        item.showsType = false;
    }
    return item;
}

} // namespace scopelens::compose
