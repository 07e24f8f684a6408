#include "views/diagram/compose/shapes.h"

#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/diagram/compose/border.h"
#include "views/diagram/measures.h"

#include <algorithm>
#include <cmath>

namespace scopelens::compose {
namespace {

using namespace measures;
using Kind = Item::Kind;

constexpr std::size_t longestOperator = 32;
constexpr std::size_t mostFoldedRows = 8;
/// A call has dozens of weights, whose names say little.
constexpr std::size_t mostRowsOfCall = 2;
constexpr double narrowestNode = 60;
/// For each size of a formula in a row. Inference comes later, and must not move anything.
constexpr double formulaItemWidth = 27;
constexpr double attributeLine = 12;
/// Attributes stand close under the operator.
constexpr double attributeLift = 4;

constexpr double gridPadding = 8;
constexpr std::size_t longestWholeGrid = 24;
constexpr std::size_t shortGridRows = 5;
constexpr double narrowestList = 112;

/// In steps, so that layers whose names differ only in a number make equal pieces for the layout.
double stepped(double width)
{
    constexpr double coarseFrom = 120;
    const double step = width > coarseFrom ? 16 : 8;
    return std::ceil(width / step) * step;
}

QSizeF pillSize(const Context& context, const Item& item)
{
    const double text = context.metrics.room(item.text, Face::Name);
    const double detail = item.showsType ? item.typeRoom : context.metrics.room(item.detail, Face::Detail);
    const double glyph = item.kind == Kind::Alias || item.kind == Kind::Bundle || item.kind == Kind::Rest
            || item.kind == Kind::Unresolved
        ? 0
        : glyphWidth;
    if (item.kind == Kind::Captured)
        return {stepped(glyph + text + detail + 2 * pillPadding), pillHeight};
    return {stepped(glyph + std::max(text, detail) + 2 * pillPadding), pillHeight + (detail > 0 ? pillDetailLine : 0)};
}

/// How many sizes a folded list of them has, where the nodes that build it show that; else 0.
std::size_t lengthOfList(const Context& context, ValueId value)
{
    constexpr std::size_t longestList = 6;
    constexpr int mostSteps = 3;
    for (int step = 0; step <= mostSteps && value && context.model[value].node; ++step) {
        const NodeId id = context.model[value].node;
        const Node& node = context.model[id];
        if (node.is("Concat"))
            return std::min(node.inputs.size(), longestList);
        if (node.inputs.empty() || !(node.is("Where") || node.is("Reshape") || node.is("Cast")))
            break;
        value = context.names.operand(id, node.is("Where") ? node.inputs.size() - 1 : 0);
    }
    return 0;
}

double rowWidth(const Context& context, const Item& row)
{
    const double gap = row.text.isEmpty() || row.detail.isEmpty() ? 0 : detailGap;
    const double formula =
        row.kind == Kind::Arithmetic ? formulaItemWidth * static_cast<double>(lengthOfList(context, row.value)) : 0;
    return (row.captured || row.kind == Kind::Arithmetic ? glyphWidth : 0)
        + context.metrics.room(row.text, Face::Detail) + gap
        + std::max(formula, context.metrics.room(row.detail, Face::Detail)) + 2 * (rowPadding + rowInset);
}

QSizeF shapeNode(const Context& context, const Block& block, std::vector<Item>& items)
{
    const NodeId id = std::get<NodeId>(block.label.element);
    const Node& node = context.model[id];
    Item head{.element = id, .text = shortened(node.opType, longestOperator)};
    if ((context.options.showNames || context.excerpt.isAbout(id)) && !node.name.empty())
        head.detail = context.shortNames.of(node.name, node.scope);
    double width =
        std::max(context.metrics.room(head.text, Face::Title) + context.metrics.room(numberOf(node), Face::Detail),
            context.metrics.room(head.detail, Face::Detail))
        + 2 * pillPadding + (node.callee ? 2 * (titleHeight - pillPadding / 2) : 0);
    double height = nodeHeader + (head.detail.isEmpty() ? 0 : nodeNameLine);
    const std::size_t first = items.size();
    items.push_back(std::move(head));

    const QStringList attributes = context.options.showAttributes ? attributeRows(context.model, node) : QStringList();
    const double attributesTop = height - attributeLift;
    height += attributes.isEmpty() ? 0 : attributeLine * static_cast<double>(attributes.size()) - attributeLift + 2;

    const auto folded = static_cast<std::size_t>(std::ranges::count(block.parts, Kind::Folded, &Label::kind));
    const bool countsAll = node.callee && context.options.foldShapes && folded > mostRowsOfCall;
    const std::size_t foldedRows = countsAll ? 0 : folded > mostFoldedRows ? mostFoldedRows - 1 : folded;
    std::size_t foldedShown = 0;
    std::optional<double> moreRow;
    std::size_t arithmeticRow = 0;
    for (const Label& part : block.parts) {
        const bool overflows = part.kind == Kind::Folded && foldedShown == foldedRows;
        Item row = overflows ? Item{.kind = Kind::More, .element = part.element, .value = part.value}
                             : describe(context, node.scope, part);
        foldedShown += part.kind == Kind::Folded && !overflows ? 1 : 0;
        row.rect = {rowInset, overflows ? moreRow.value_or(height) : height, 0, rowHeight - 1};
        if (overflows && !moreRow) {
            moreRow = height;
            row.text = counted(folded - foldedShown, countsAll ? "weight" : "more constant");
        } else if (part.kind == Kind::Arithmetic) {
            arithmeticRow = items.size();
        } else if (part.kind == Kind::InRow) {
            row.rect = items[arithmeticRow].rect;
            items[arithmeticRow].captured = items[arithmeticRow].captured || part.captured;
        }
        height = std::max(height, row.rect.top() + rowHeight);
        width = std::max(width, rowWidth(context, row));
        items.push_back(std::move(row));
    }
    for (qsizetype line = 0; line < attributes.size(); ++line) {
        items.push_back({.kind = Kind::Attributes,
            .rect = {rowInset, attributesTop + attributeLine * line, 0, attributeLine},
            .element = id,
            .text = attributes[line]});
        width = std::max(width, rowWidth(context, items.back()));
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

    const QSizeF size(stepped(std::max(width, narrowestNode)), height + (items.size() > first + 1 ? rowInset - 1 : 0));
    items[first].rect.setSize(size);
    for (std::size_t row = first + 1; row < items.size(); ++row)
        items[row].rect.setWidth(size.width() - 2 * rowInset);
    if (node.callee)
        items.push_back({.kind = Kind::CallToggle,
            .rect = {rowInset, (nodeHeader - titleHeight) / 2, titleHeight, titleHeight},
            .element = id});
    return size;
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

/// One pill for all the cells, which lie hidden under it.
QSizeF shapeList(const Context& context, const Block& block, std::vector<Item> cells, std::vector<Item>& items)
{
    Item list{
        .kind = Kind::List, .element = cells.front().element, .value = cells.front().value, .text = block.label.text};
    const auto hasSameDetail = [&](const Item& cell) { return cell.detail == cells.front().detail; };
    list.detail = block.label.detail;
    if (list.detail.isEmpty() && std::ranges::all_of(cells, hasSameDetail)) {
        list.detail = cells.front().detail;
        list.typeRoom = cells.front().typeRoom;
        list.showsType = cells.front().showsType && !list.detail.isEmpty();
    }
    // A cell that shows in its place has to make do with its size.
    const QSizeF size = pillSize(context, list).expandedTo({narrowestList, pillHeight + pillDetailLine});
    list.rect.setSize(size);
    items.push_back(std::move(list));
    for (Item& cell : cells) {
        cell.hidden = true;
        cell.rect.setSize(size);
        items.push_back(std::move(cell));
    }
    return size + QSizeF(stackDepth, stackDepth) / 2;
}

QSizeF shapeGrid(const Context& context, ScopeId scope, const Block& block, std::vector<Item>& items)
{
    std::vector<Item> cells;
    QSizeF size;
    for (const Label& part : block.parts)
        size = size.expandedTo(pillSize(context, cells.emplace_back(describe(context, scope, part))));
    if (block.compact && cells.size() == 1) {
        Item& only = items.emplace_back(cells.front());
        only.detail += block.label.detail.isEmpty() ? QString() : ", " + block.label.detail;
        only.rect.setSize(pillSize(context, only));
        return only.rect.size();
    }
    const auto isOpened = [&](const Label& part) { return context.view.openLists.contains(part.element); };
    const bool isShort = context.view.shortLists && std::ranges::none_of(block.parts, isOpened);
    if (isShort && block.compact)
        return shapeList(context, block, std::move(cells), items);
    if (isShort && cells.size() > longestWholeGrid) {
        arrangeShort(cells);
        for (const Item& cell : cells)
            size = size.expandedTo(pillSize(context, cell));
    } else {
        arrangeWhole(cells, size + QSizeF(cellGap, cellGap));
    }

    QRectF bounds(0, 0, context.metrics.room(block.label.text, Face::Name) + gridPadding, gridHeader);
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
        items.back().hidden = label.hidden;
        return context.axes(QSizeF(portSize, 0));
    }
    Item pill = describe(context, scope, label);
    // Captures stand side by side, and decide how wide a body is.
    if (constexpr double widestCapture = 140;
        label.kind == Kind::Captured && context.options.foldShapes && context.excerpt.whole())
        pill.text = context.metrics.elided(pill.text, Face::Name, widestCapture);
    if (!block.parts.empty()) {
        pill.detail = capturedDetail(context, scope, block.parts.back().value);
        pill.captured = true;
        pill.showsType = false;
    }
    pill.rect.setSize(pillSize(context, pill));
    items.push_back(pill);
    for (const Label& part : block.parts)
        items.emplace_back(describe(context, scope, part)).rect = pill.rect;
    return pill.rect.size();
}

} // namespace scopelens::compose
