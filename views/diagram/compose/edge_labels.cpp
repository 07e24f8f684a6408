#include "views/diagram/compose/shapes.h"

#include <algorithm>
#include <map>
#include <set>

namespace scopelens::compose {
namespace {

using Kind = Item::Kind;

constexpr double labelHeight = 12;
constexpr double labelDistance = 1;
constexpr double labelClearance = 4;
constexpr double widestLabel = 190;
constexpr double narrowestLabel = 26;
/// With this much room to the right of its line, a label does not look for more on the left.
constexpr double ampleLabel = 140;
/// Where more lines than this pass, there is no room worth searching for.
constexpr std::size_t mostPassingWires = 48;

struct Span {
    double left = HUGE_VAL;
    double right = -HUGE_VAL;

    double width() const { return right - left; }
    void add(double x) { *this = {std::min(left, x), std::max(right, x)}; }
};

/// What one leg of a wire takes of a strip, from side to side.
Span spanWithin(QPointF from, QPointF to, const QRectF& strip, Axes axes)
{
    Span span;
    if (std::max(from.y(), to.y()) < strip.top() || std::min(from.y(), to.y()) > strip.bottom())
        return span;
    if (from.x() == to.x() || from.y() == to.y())
        return {std::min(from.x(), to.x()), std::max(from.x(), to.x())};
    // The curve of traceWire(), in steps.
    constexpr int steps = 16;
    const QPointF lead = axes(QPointF(0, axes(to - from).y() * 0.55));
    QPointF last = from;
    for (int step = 1; step <= steps; ++step) {
        const double t = static_cast<double>(step) / steps;
        const double u = 1 - t;
        const QPointF next =
            u * u * u * from + 3 * u * u * t * (from + lead) + 3 * u * t * t * (to - lead) + t * t * t * to;
        if (std::max(last.y(), next.y()) >= strip.top() && std::min(last.y(), next.y()) <= strip.bottom()) {
            span.add(last.x());
            span.add(next.x());
        }
        last = next;
    }
    return span;
}

class EdgeLabeller {
public:
    EdgeLabeller(const Context& context, const ClusterLayout& layout) : m_context(context), m_layout(layout) {}

    std::vector<Item> run()
    {
        std::ranges::for_each(m_layout.wires, [this](const Wire& wire) { labelOperand(wire); });
        // Where several values leave at one point, a type would not say whose it is.
        std::map<std::pair<double, double>, ValueId> leaving;
        for (const Wire& wire : m_context.options.showTypes ? std::span(m_layout.wires) : std::span<const Wire>()) {
            if (wire.hidden || wire.kind == Wire::Kind::Binding || wire.kind == Wire::Kind::Carry)
                continue;
            const ValueId value = wire.bundled.size() == 1 ? wire.bundled.front() : wire.value;
            ValueId& sole =
                leaving.try_emplace({wire.points.front().y(), wire.points.front().x()}, value).first->second;
            sole = sole == value ? sole : ValueId();
        }
        for (const auto& [start, value] : leaving)
            labelResult({start.second, start.first}, value);
        return std::move(m_labels);
    }

private:
    void labelOperand(const Wire& wire)
    {
        const auto* id = std::get_if<ReadId>(&wire.target);
        const Read* read = id && *id && !wire.hidden && !wire.bundle && wire.kind != Wire::Kind::Binding
            ? &m_context.names[*id]
            : nullptr;
        if (!read || !read->node || read->slot > 1 || !m_context.model[read->node].is("Loop"))
            return;
        Item label{.kind = Kind::OperandRole, .element = *id, .text = read->slot == 0 ? "trip count" : "condition"};
        const double width = std::ceil(m_context.metrics.width(label.text, Face::Detail));
        const QPointF end = wire.points.back();
        const QPointF anchor = m_context.axes.swapped ? end - QPointF(labelClearance, 0) : end;
        const auto [left, right] = roomBeside(anchor.x(), end.y() - labelHeight - labelDistance - 1);
        const bool leftFirst =
            left.width() >= width && right.width() < width && (read->slot == 0 || m_context.axes.swapped);
        if (leftFirst || right.width() >= width)
            place(std::move(label),
                leftFirst ? Span{left.right - width, left.right} : Span{right.left, right.left + width},
                end.y() - labelHeight - labelDistance - 1);
    }

    void labelResult(QPointF start, ValueId value)
    {
        const Item* box = value ? boxLeftAt(start) : nullptr;
        // Inside an open group, the line has its label already.
        const auto isOpenGroup = [&](const NestedLayout& nested) {
            return nested.layout->open && nested.layout->element() == box->element;
        };
        if (!box || (std::holds_alternative<GroupId>(box->element) && std::ranges::any_of(m_layout.nested, isOpenGroup))
            || !m_labelled.emplace(box, value).second)
            return;
        // From left to right, lines leave no room between the boxes, but there is some under each.
        const bool under = m_context.axes.swapped && box->kind != Kind::Frame;
        const double top = (m_context.axes.swapped && !under ? start.y() : box->rect.bottom()) + labelDistance;
        const auto [left, right] = roomBeside(under ? box->rect.left() - labelClearance : start.x(), top);
        const bool toRight = right.width() >= std::min(ampleLabel, left.width()) || m_context.axes.swapped;
        if (const Span room = toRight ? right : left; room.width() >= narrowestLabel)
            place({.kind = toRight ? Kind::ResultType : Kind::ResultTypeBefore, .element = value, .value = value}, room,
                top);
    }

    const Item* boxLeftAt(QPointF start) const
    {
        for (const ItemIndex index : m_layout.itemIndex.find(QRectF(start, start).adjusted(-2, -2, 2, 2)).indices) {
            const Item& item = m_layout.items[index];
            if (!item.hidden && m_context.axes(start).y() > m_context.axes(item.rect).center().y()
                && (item.kind == Kind::Node || item.kind == Kind::Frame))
                return &item;
        }
        return nullptr;
    }

    /// The free stretches nearest to `x` on either side, in the strip that starts at `top`.
    std::pair<Span, Span> roomBeside(double x, double top) const
    {
        // A line that swings aside pushes its label along, up to here.
        constexpr double mostPushed = 30;
        const double reach = widestLabel + mostPushed + 2 * labelClearance;
        const QRectF strip(x - reach, top, 2 * reach, labelHeight);
        const std::vector<std::uint32_t> wires = m_layout.wireIndex.find(strip).indices;
        if (wires.size() > mostPassingWires || top < 0 || strip.bottom() > m_layout.size.height())
            return {};
        std::vector<Span> taken{{-HUGE_VAL, 0}, {m_layout.size.width(), HUGE_VAL}, {x, x}};
        const auto avoid = [&](const QRectF& rect) {
            if (rect.intersects(strip))
                taken.push_back({rect.left(), rect.right()});
        };
        avoid(m_layout.titleRect);
        for (const ItemIndex item : m_layout.itemIndex.find(strip).indices)
            avoid(m_layout.items[item].rect);
        for (auto row = m_placed.lower_bound(top - labelHeight); row != m_placed.end() && row->first < strip.bottom();
            ++row) {
            for (auto label = row->second.lower_bound(strip.left() - widestLabel);
                label != row->second.end() && label->first < strip.right(); ++label)
                taken.push_back({label->first, label->second});
        }
        for (const std::uint32_t index : wires) {
            const Wire& wire = m_layout.wires[index];
            for (qsizetype leg = 1; leg < wire.points.size() && !wire.hidden; ++leg) {
                if (const Span span = spanWithin(wire.points[leg - 1], wire.points[leg], strip, m_context.axes);
                    span.width() >= 0)
                    taken.push_back(span);
            }
        }

        std::ranges::sort(taken, {}, &Span::left);
        Span left;
        Span right;
        double edge = -HUGE_VAL;
        for (const Span& span : taken) {
            const Span free{edge + labelClearance, span.left - labelClearance};
            if (free.width() >= narrowestLabel && free.right <= x && free.right >= x - mostPushed)
                left = {std::max(free.left, free.right - widestLabel), free.right};
            if (free.width() >= narrowestLabel && free.left >= x && free.left <= x + mostPushed && right.width() < 0)
                right = {free.left, std::min(free.right, free.left + widestLabel)};
            edge = std::max(edge, span.right);
        }
        return {left, right};
    }

    void place(Item label, Span room, double top)
    {
        label.rect = {room.left, top, room.width(), labelHeight};
        m_placed[top][room.left] = room.right;
        m_labels.push_back(std::move(label));
    }

    const Context& m_context;
    const ClusterLayout& m_layout;
    std::vector<Item> m_labels;
    std::map<double, std::map<double, double>> m_placed; ///< By top and left, the right side.
    std::set<std::pair<const Item*, ValueId>> m_labelled;
};

} // namespace

bool addEdgeLabels(const Context& context, ClusterLayout& layout)
{
    std::vector<Item> labels = EdgeLabeller(context, layout).run();
    std::ranges::move(labels, std::back_inserter(layout.items));
    return !labels.empty();
}

} // namespace scopelens::compose
