#include "views/diagram/compose/shapes.h"

#include "model/support/plain_text.h"
#include "views/diagram/compose/title_room.h"
#include "views/diagram/measures.h"

#include <algorithm>
#include <cmath>

namespace scopelens::compose {
namespace {

using namespace measures;
using Kind = Item::Kind;

constexpr std::size_t longestOperator = 32;
constexpr std::size_t longestType = 28;
constexpr std::size_t longestSymbol = 6;
constexpr std::size_t longestPreview = 22;
constexpr std::size_t mostFoldedRows = 8;
constexpr double narrowestNode = 60;
constexpr double resultTypeWidth = 170;

constexpr double gridPadding = 8;
constexpr std::size_t longestWholeGrid = 24;
constexpr std::size_t shortGridRows = 5;

/// In steps, so that layers whose names differ only in a number make equal pieces for the layout.
double stepped(double width)
{
    constexpr double coarseFrom = 120;
    const double step = width > coarseFrom ? 24 : 8;
    return std::ceil(width / step) * step;
}

/// Long symbols go first, so that the rank can still be read.
QString shortType(Type type)
{
    const std::string text = typeText(type);
    if (text.size() <= longestType || !type.shape)
        return shortened(text, longestType);
    std::size_t room = longestType + longestSymbol;
    for (Dimension& dimension : *type.shape) {
        if (dimension.symbol.size() > longestSymbol) {
            dimension.symbol = plainText(dimension.symbol).left(longestSymbol - 1).append(u'…').toStdString();
            room += std::size("…") - 2; // It is one character, and the room is in bytes.
        }
    }
    return shortened(typeText(type), std::min(room, 2 * longestType));
}

/// Exporters write the largest integer for "to the end".
QString shortPreview(const std::string& preview)
{
    QString text = plainText(preview);
    if (preview.size() > std::numeric_limits<std::int64_t>::digits10)
        text.replace("-9223372036854775808", "min").replace("9223372036854775807", "max");
    if (std::cmp_less_equal(text.size(), longestPreview))
        return "= " + text;
    // A list loses whole items, or else it would look like a shorter one.
    const qsizetype comma = text.startsWith(u'[') ? text.lastIndexOf(u',', longestPreview - 4) : -1;
    return "= " + (comma > 0 ? text.left(comma) + ", …]" : shortened(text.toStdString(), longestPreview));
}

/// What the file itself says of a value. Inferred types arrive later and must not move anything.
QString detailOf(const Model& model, ValueId id)
{
    const Value& value = model[id];
    if (!value.tensor)
        return shortType(value.declared);
    const TensorRef& tensor = model[value.tensor];
    return tensor.preview.empty() ? shortType(tensor.type) : shortPreview(tensor.preview);
}

/// Such as "updates w", for an output that a training binding stores in an initializer.
std::optional<QString> trainingUseOf(const Context& context, ScopeId scope, const std::string& output)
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

/// A Constant's name is the exporter's invention, so its row says which operand it is. So does a first operand,
/// which would be taken for a later one.
void nameOperand(const Context& context, const Read& read, Item& row)
{
    const bool alone = context.model[read.node].inputs.size() == 1;
    if (context.model[read.value].node && row.detail.startsWith(u'='))
        row.text = alone ? QString() : context.operandNames.of(read);
    else if (read.slot == 0 && !alone)
        row.text.prepend(context.operandNames.of(read) + ": ");
}

Item describe(const Context& context, ScopeId scope, const Label& label)
{
    const Model& model = context.model;
    Item item{.kind = label.kind,
        .captured = label.captured,
        .unmatched = label.unmatched,
        .element = label.element,
        .value = label.value,
        .text = label.text};
    const auto* read = std::get_if<ReadId>(&label.element);
    if (label.value)
        item.text = context.shortNames.of(label.value);
    else if (read && label.text.isEmpty())
        item.text = context.shortNames.of(nameRead(model, context.names[*read]), scope);

    if (label.captured && label.value) {
        item.detail = u'↑' + QString::number(model[scope].depth - model[model[label.value].scope].depth);
    } else if (label.kind == Kind::Output && read) {
        const Type& declared = model[scope].outputs[context.names[*read].slot].type;
        item.detail =
            trainingUseOf(context, scope, nameRead(model, context.names[*read])).value_or(shortType(declared));
    } else if (label.kind == Kind::Unresolved) {
        item.detail = QStringLiteral("unresolved");
    } else if (label.value && label.kind != Kind::Tag && label.kind != Kind::Alias) {
        item.detail = detailOf(model, label.value);
    }

    if (label.kind == Kind::Folded)
        nameOperand(context, context.names[*read], item);
    if (label.unmatched)
        item.detail = QStringLiteral("unmatched");
    return item;
}

QSizeF pillSize(const Context& context, const Item& item)
{
    const double text = context.metrics.width(item.text, Face::Name);
    const double detail = context.metrics.width(item.detail, Face::Detail);
    const double glyph = item.kind == Kind::Alias || item.kind == Kind::Bundle || item.kind == Kind::Rest
            || item.kind == Kind::Unresolved
        ? 0
        : glyphWidth;
    if (item.kind == Kind::Captured)
        return {stepped(glyph + text + detail + 2 * pillPadding), pillHeight};
    return {stepped(glyph + std::max(text, detail) + 2 * pillPadding), pillHeight + (detail > 0 ? pillDetailLine : 0)};
}

double rowWidth(const Context& context, const Item& row)
{
    const double gap = row.text.isEmpty() || row.detail.isEmpty() ? 0 : detailGap;
    return (row.captured ? glyphWidth : 0) + context.metrics.width(row.text, Face::Detail) + gap
        + context.metrics.width(row.detail, Face::Detail) + 2 * (rowPadding + rowInset);
}

QSizeF shapeNode(const Context& context, const Block& block, std::vector<Item>& items)
{
    const NodeId id = std::get<NodeId>(block.label.element);
    const Node& node = context.model[id];
    Item head{.element = id, .text = shortened(node.opType, longestOperator)};
    if (context.options.showNames && !node.name.empty())
        head.detail = context.shortNames.of(node.name, node.scope);
    double width =
        std::max(context.metrics.width(head.text, Face::Operator), context.metrics.width(head.detail, Face::Detail))
        + 2 * pillPadding + (node.callee ? 2 * (titleHeight - pillPadding / 2) : 0);
    double height = nodeHeader + (head.detail.isEmpty() ? 0 : nodeNameLine);
    const std::size_t first = items.size();
    items.push_back(std::move(head));

    const auto folded = static_cast<std::size_t>(std::ranges::count(block.parts, Kind::Folded, &Label::kind));
    std::size_t foldedShown = 0;
    std::optional<double> moreRow;
    for (const Label& part : block.parts) {
        const bool overflows =
            part.kind == Kind::Folded && folded > mostFoldedRows && foldedShown + 1 >= mostFoldedRows;
        Item row = overflows ? Item{.kind = Kind::More, .element = part.element, .value = part.value}
                             : describe(context, node.scope, part);
        foldedShown += part.kind == Kind::Folded && !overflows ? 1 : 0;
        row.rect = {rowInset, overflows ? moreRow.value_or(height) : height, 0, rowHeight - 1};
        if (overflows && !moreRow) {
            moreRow = height;
            row.text = counted(folded - foldedShown, "more constant");
        }
        height = std::max(height, row.rect.top() + rowHeight);
        width = std::max(width, rowWidth(context, row));
        items.push_back(std::move(row));
    }

    for (const ValueId value : block.tagged) {
        Item& row = items.emplace_back(Item{.kind = Kind::Tag,
            .rect = {rowInset, height, 0, rowHeight - 1},
            .element = value,
            .value = value,
            .text = QStringLiteral("as ") + context.shortNames.of(value)});
        height += rowHeight;
        width = std::max(width, rowWidth(context, row));
    }

    const bool typed = context.options.showTypes && !node.outputs.empty() && node.outputs.front();
    const QSizeF size(stepped(std::max(width, typed ? resultTypeWidth : narrowestNode)),
        height + (items.size() > first + 1 ? rowInset - 1 : 0));
    items[first].rect.setSize(size);
    for (std::size_t row = first + 1; row < items.size(); ++row)
        items[row].rect.setWidth(size.width() - 2 * rowInset);
    if (node.callee)
        items.push_back({.kind = Kind::CallToggle,
            .rect = {rowInset, (nodeHeader - titleHeight) / 2, titleHeight, titleHeight},
            .element = id});
    if (!typed)
        return size;
    const ValueId result = node.outputs.front();
    items.push_back({.kind = Kind::ResultType,
        .rect = {0, size.height(), size.width(), rowHeight},
        .element = result,
        .value = result});
    return size + QSizeF(0, rowHeight);
}

/// Gives each cell its column and row: about three times as wide as high, and column by column like a list.
void arrangeWhole(std::vector<Item>& cells, QSizeF pitch)
{
    const auto count = static_cast<double>(cells.size());
    const double columns = std::clamp(std::round(std::sqrt(3 * count * pitch.height() / pitch.width())), 1.0, count);
    const auto rows = static_cast<std::size_t>(std::ceil(count / columns));
    for (std::size_t index = 0; index < cells.size(); ++index)
        cells[index].rect.moveTo(std::floor(static_cast<double>(index) / rows), index % rows);
}

/// A column for each kind of cell, whose last row counts those that do not fit.
void arrangeShort(std::vector<Item>& cells)
{
    std::vector<Item> all = std::exchange(cells, {});
    int column = 0;
    for (auto first = all.begin(); first != all.end(); ++column) {
        const auto group = std::ranges::equal_range(all, first->kind, {}, &Item::kind);
        const std::size_t shown = group.size() > shortGridRows ? shortGridRows - 1 : group.size();
        for (std::size_t row = 0; row < group.size(); ++row) {
            Item& cell = group[row];
            cell.rect.moveTo(column, std::min(row, shown));
            cell.hidden = row >= shown;
            if (row == shown) {
                const std::string noun = std::string("more ") + nounOf(cell.kind);
                cells.push_back({.kind = Kind::Rest,
                    .rect = cell.rect,
                    .element = cell.element,
                    .text = "+ " + counted(group.size() - shown, noun.c_str())});
            }
            cells.push_back(cell);
        }
        first = group.end();
    }
}

QSizeF shapeGrid(const Context& context, ScopeId scope, const Block& block, std::vector<Item>& items)
{
    std::vector<Item> cells;
    QSizeF size;
    for (const Label& part : block.parts)
        size = size.expandedTo(pillSize(context, cells.emplace_back(describe(context, scope, part))));
    if (context.view.shortLists && cells.size() > longestWholeGrid) {
        arrangeShort(cells);
        for (const Item& cell : cells)
            size = size.expandedTo(pillSize(context, cell));
    } else {
        arrangeWhole(cells, size + QSizeF(cellGap, cellGap));
    }

    QRectF bounds(0, 0, context.metrics.width(block.label.text, Face::Name) + gridPadding, gridHeader);
    for (Item& cell : cells) {
        const QPointF corner(gridPadding + cell.rect.x() * (size.width() + cellGap),
            gridHeader + cell.rect.y() * (size.height() + cellGap));
        bounds |= cell.rect = QRectF(corner, size);
    }
    const QRectF grid(0, 0, stepped(bounds.width() + gridPadding), bounds.height() + gridPadding);
    items.push_back({.kind = Kind::Grid, .rect = grid, .element = block.label.element, .text = block.label.text});
    std::ranges::move(cells, std::back_inserter(items));
    return grid.size();
}

} // namespace

QSizeF shapeBlock(const Context& context, ScopeId scope, const Block& block, std::vector<Item>& items)
{
    const Label& label = block.label;
    if (label.kind == Kind::Node)
        return shapeNode(context, block, items);
    if (label.kind == Kind::Grid)
        return shapeGrid(context, scope, block, items);
    if (label.kind == Kind::Port) {
        items.push_back(portItem(context, {portSize / 2, 0}, label.element, label.value, label.captured));
        return context.axes(QSizeF(portSize, 0));
    }
    Item& pill = items.emplace_back(describe(context, scope, label));
    pill.rect.setSize(pillSize(context, pill));
    return pill.rect.size();
}

} // namespace scopelens::compose
