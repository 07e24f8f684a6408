#include "views/diagram/compose/shapes.h"

#include "model/analysis/tracing/conditions.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/diagram/compose/border.h"
#include "views/diagram/measures.h"

namespace scopelens::compose {
namespace {

constexpr std::size_t longestTitle = 32;

/// In characters, from the least that is worth widening a frame for.
constexpr std::array<qsizetype, 2> conditionLengths{64, 100};

QString nameInTitle(const Context& context, NodeId owner)
{
    const Node& node = context.model[owner];
    if (node.name.empty())
        return u'#' + QString::number(node.position);
    if (!hasCondition(context.resolved, owner) || context.options.showNames)
        return context.shortNames.of(node.name, node.scope);
    // The condition says more than an exporter's path, so the name is as short as in the breadcrumb.
    return briefNodeLabel(context.model, owner);
}

/// Words that follow each other are one piece.
std::vector<Phrase::Piece> piecesOf(const Phrase& phrase)
{
    std::vector<Phrase::Piece> pieces;
    for (const Phrase::Piece& piece : phrase.pieces) {
        if (!pieces.empty() && pieces.back().element == Element() && piece.element == Element())
            pieces.back().text += piece.text;
        else
            pieces.push_back(piece);
    }
    return pieces;
}

std::vector<Item> flowed(const Context& context, const Item& title, const Phrase& phrase)
{
    std::vector<Item> items;
    double x = title.rect.right();
    const auto add = [&](Item item, double width) {
        item.rect = {x, title.rect.top(), width, title.rect.height()};
        items.push_back(std::move(item));
        x += width;
    };
    // SVG drops the spaces at the ends of a text.
    const double space = context.metrics.width(" ", Face::Name);
    for (const auto& [text, element] : piecesOf(phrase)) {
        const auto* read = std::get_if<ReadId>(&element);
        x += text.startsWith(u' ') ? space : 0;
        add({.kind = Item::Kind::Condition,
                .captured = read && context.names[*read].captured(),
                .element = element == Element() ? title.element : element,
                .text = text.trimmed()},
            context.metrics.width(text.trimmed(), Face::Name));
        x += text.endsWith(u' ') ? space : 0;
    }
    x += 1.5 * measures::detailGap;
    const QString name = nameInTitle(context, std::get<NodeId>(title.element));
    add({.kind = Item::Kind::Condition, .element = title.element, .detail = name},
        context.metrics.width(name, Face::Detail));
    return items;
}

} // namespace

Item titleItem(const Context& context, NodeId owner)
{
    const Node& node = context.model[owner];
    Item title{.kind = Item::Kind::FrameTitle, .element = owner, .text = shortened(node.opType, longestTitle)};
    if (!hasCondition(context.resolved, owner))
        title.detail = nameInTitle(context, owner);
    const auto passesWeight = [&](int slot) { return context.folding.passesWeight(owner, slot); };
    if (const auto weights =
            std::ranges::count_if(std::views::iota(0, static_cast<int>(node.inputs.size())), passesWeight))
        title.detail += ", with " + counted(weights, "weight");
    const double detail =
        title.detail.isEmpty() ? 0 : context.metrics.width(title.detail, Face::Detail) + measures::rowPadding;
    title.rect = {
        0, 0, context.metrics.width(title.text, Face::Title) + detail + 2 * measures::rowPadding + 1, titleHeight};
    return title;
}

std::vector<Item> conditionItems(const Context& context, const Item& title, double right)
{
    const NodeId owner = std::get<NodeId>(title.element);
    std::vector<Item> items;
    for (const qsizetype length :
        hasCondition(context.resolved, owner) ? std::span(conditionLengths) : std::span<const qsizetype>()) {
        std::vector<Item> longer = flowed(context, title, conditionOf(context.resolved, owner, {length, true}));
        if (!items.empty() && longer.back().rect.right() > right)
            break;
        items = std::move(longer);
    }
    return items;
}

} // namespace scopelens::compose
