#include "views/diagram/compose/frame.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/names/bindings.h"
#include "views/diagram/compose/border.h"
#include "views/diagram/compose/shapes.h"
#include "views/layout/phases.h"

#include <algorithm>
#include <map>

namespace scopelens::compose {
namespace {

using layout::laneGap;

constexpr double framePadding = 10;
constexpr double bodyGap = 18;
constexpr double loosePitch = 14;
/// For the words beside that line.
constexpr double tripCountRoom = 44;
constexpr double laneClearance = 12;
constexpr double wordClearance = 4;
/// More carried values than this go back on one line.
constexpr std::size_t mostCarriedLines = 2;

/// One port of the frame, and the ports of bodies that it is wired to.
struct Junction {
    struct Branch {
        std::size_t body;
        double across;
        Wire wire;
    };
    std::vector<Branch> branches;
    bool bundle = false;
    bool captured = false;
    bool lineless = false;
    std::vector<Payload> payload; ///< For an exit, only the values.

    double across() const { return branches.front().across; }
};

struct CarriedPair {
    std::size_t body;
    double from;
    double to;
    Wire wire;
};

/// Captures are joined by value and slots by position; all bundled ones of a kind are joined as one.
using JunctionKey = std::pair<bool, std::int64_t>;
using Junctions = std::map<JunctionKey, Junction>;
constexpr std::int64_t bundleKey = -1;

layout::Lanes lanesOf(const Junctions& junctions)
{
    std::vector<layout::Run> runs;
    for (const auto& [key, junction] : junctions) {
        const auto [left, right] = std::ranges::minmax_element(junction.branches, {}, &Junction::Branch::across);
        if (junction.branches.size() > 1)
            runs.push_back({junction.across(), left->across, right->across});
    }
    return layout::assignLanes(runs);
}

class FrameBuilder {
public:
    FrameBuilder(const Context& context, NodeId owner, std::vector<NestedLayout> bodies)
        : m_context(context), m_owner(owner), m_node(context.model[owner]), m_inputWired(m_node.inputs.size()),
          m_outputWired(m_node.outputs.size()), m_inputUnmatched(m_node.inputs.size()),
          m_outputUnmatched(m_node.outputs.size())
    {
        m_frame.element = owner;
        m_frame.nested = std::move(bodies);
        m_entriesBundled = anyBodyBundles(&ClusterLayout::entries);
        m_exitsBundled = anyBodyBundles(&ClusterLayout::exits);
    }

    Frame build()
    {
        double contentWidth = -bodyGap;
        double contentLength = 0;
        std::size_t mostCarried = 0;
        for (std::size_t body = 0; body < m_frame.nested.size(); ++body) {
            m_bodyLefts.push_back(contentWidth + bodyGap);
            const std::size_t carried = wireBody(body);
            mostCarried = std::max(mostCarried, carried);
            contentWidth += bodyGap + sizeOf(body).width() + laneGap * static_cast<double>(carried);
            contentLength = std::max(contentLength, sizeOf(body).height());
        }

        const TitleRoom room = placeTitle(contentWidth, contentLength);
        const layout::Lanes entryLanes = lanesOf(m_entries);
        const layout::Lanes exitLanes = lanesOf(m_exits);
        const double carryRoom = mostCarried > 0 ? laneGap * static_cast<double>(mostCarried) + laneGap : 0;
        m_shift = room.content.x();
        m_bodyTop = room.content.y()
            + laneGap * (entryLanes.count + (entryLanes.count > 0 || mostCarried == 0 ? 1 : 0.5)) + carryRoom;
        const double length = std::max(room.least.height(),
            m_bodyTop + contentLength + carryRoom + laneGap * exitLanes.count + framePadding
                + (mostCarried > 0 ? -4 : 2));
        m_frame.size = m_context.axes(QSizeF(room.least.width(), length));
        m_frame.items.front().rect.setSize(m_frame.size);

        for (std::size_t body = 0; body < m_frame.nested.size(); ++body)
            m_frame.nested[body].corner = m_context.axes(QPointF(m_shift + m_bodyLefts[body], m_bodyTop));
        drawJunctions(m_entries, entryLanes, 0, room.content.y() + 3);
        drawJunctions(m_exits, exitLanes, length, length - laneClearance);
        drawCarriedPairs();
        if (m_node.has(Trait::Generator))
            drawHandOver();
        addLooseEntries(room);
        addLooseExits(room.least.width(), length);
        return std::move(m_frame);
    }

private:
    const ClusterLayout& layoutOf(std::size_t body) const { return *m_frame.nested[body].layout; }
    QSizeF sizeOf(std::size_t body) const { return m_context.axes(layoutOf(body).size); }

    bool anyBodyBundles(std::vector<Port> ClusterLayout::* ports) const
    {
        return std::ranges::any_of(m_frame.nested, [&](const NestedLayout& body) {
            return std::ranges::any_of(
                (*body.layout).*ports, [](const Port& port) { return port.bundle && !port.captured; });
        });
    }

    /// Gives the number of lines back that the body needs.
    std::size_t wireBody(std::size_t body)
    {
        const ClusterLayout& layout = layoutOf(body);
        const Scope& scope = m_context.model[layout.scope];
        const std::vector<Binding> bindings = bindingsOf(m_context.resolved, m_owner, layout.scope);
        std::vector<Binding> byInput(scope.inputs.size());
        std::vector<Binding> byOutput(scope.outputs.size());
        for (const Binding& binding : bindings) {
            const bool unmatched = binding.kind == Binding::Kind::Unmatched;
            if (binding.bodyInput >= 0)
                byInput[binding.bodyInput] = binding;
            else if (unmatched && binding.nodeInput >= 0)
                m_inputUnmatched[binding.nodeInput] = true;
            if (binding.bodyOutput >= 0)
                byOutput[binding.bodyOutput] = binding;
            else if (unmatched && binding.nodeOutput >= 0)
                m_outputUnmatched[binding.nodeOutput] = true;
        }

        std::map<int, double> entryOfSlot;
        for (const Port& port : layout.entries) {
            if (port.captured)
                wireCapture(body, port);
            else
                wireInputs(body, port, byInput);
            for (const int slot : port.bodySlots)
                entryOfSlot[slot] = port.across;
        }
        const std::size_t carriedBefore = m_carried.size();
        for (const Port& port : layout.exits) {
            wireOutputs(body, port, byOutput);
            const auto carried = std::ranges::find_if(port.bodySlots,
                [&](int slot) { return byOutput[slot].carried() && entryOfSlot.contains(byOutput[slot].bodyInput); });
            if (carried != port.bodySlots.end()) {
                const int input = byOutput[*carried].bodyInput;
                m_carried.push_back({body, port.across, entryOfSlot[input],
                    {.kind = Wire::Kind::Carry,
                        .arrow = true,
                        .bundle = port.bundle,
                        .value = scope.inputs[input],
                        .target = m_context.names.output(layout.scope, *carried)}});
            }
        }
        const std::size_t carried = m_carried.size() - carriedBefore;
        return carried > mostCarriedLines ? 1 : carried;
    }

    void wireCapture(std::size_t body, const Port& port)
    {
        Junction& junction = m_entries[{true, port.bundle ? bundleKey - port.channel : port.values.front().index()}];
        junction.captured = true;
        junction.lineless = port.lineless;
        junction.bundle = port.bundle;
        for (const ValueId value : port.values)
            junction.payload.push_back({value, {}});
        Wire wire{.kind = Wire::Kind::Capture,
            .bundle = port.bundle,
            .target = layoutOf(body).scope,
            .hidden = port.lineless};
        if (port.bundle)
            wire.bundled = port.values;
        else
            wire.value = port.values.front();
        junction.branches.push_back({body, m_bodyLefts[body] + port.across, std::move(wire)});
    }

    void wireInputs(std::size_t body, const Port& port, const std::vector<Binding>& byInput)
    {
        Junction* junction = nullptr;
        for (const int bodySlot : port.bodySlots) {
            const int slot = byInput[bodySlot].nodeInput;
            if (slot < 0 || m_node.inputs[slot].empty() || m_context.folding.startsAsConstant(m_owner, slot))
                continue;
            const ReadId read = m_context.names.input(m_owner, slot);
            if (!junction) {
                junction = &m_entries[{false, m_entriesBundled ? bundleKey : slot}];
                junction->bundle = m_entriesBundled;
                junction->branches.push_back({body, m_bodyLefts[body] + port.across,
                    {.kind = Wire::Kind::Binding,
                        .bundle = port.bundle,
                        .value = m_context.model[layoutOf(body).scope].inputs[bodySlot],
                        .target = read}});
            }
            junction->payload.push_back({m_context.names[read].value, read});
            m_inputWired[slot] = true;
        }
    }

    void wireOutputs(std::size_t body, const Port& port, const std::vector<Binding>& byOutput)
    {
        Junction* junction = nullptr;
        for (const int bodySlot : port.bodySlots) {
            const int slot = byOutput[bodySlot].nodeOutput;
            if (slot < 0 || !m_node.outputs[slot])
                continue;
            // State that nothing reads afterwards would leave on a line to nowhere.
            if (byOutput[bodySlot].carried() && m_context.options.foldShapes
                && m_context.names.readsOf(m_node.outputs[slot]).empty())
                continue;
            if (!junction) {
                junction = &m_exits[{false, m_exitsBundled ? bundleKey : slot}];
                junction->bundle = m_exitsBundled;
                junction->branches.push_back({body, m_bodyLefts[body] + port.across,
                    {.kind = Wire::Kind::Binding,
                        .bundle = port.bundle,
                        .value = m_node.outputs[slot],
                        .target = m_context.names.output(layoutOf(body).scope, bodySlot)}});
            }
            junction->payload.push_back({m_node.outputs[slot], {}});
            m_outputWired[slot] = true;
        }
    }

    bool needsNoLine(std::size_t slot) const
    {
        return m_context.folding.passesWeight(m_owner, static_cast<int>(slot))
            || m_context.folding.startsAsConstant(m_owner, static_cast<int>(slot));
    }

    /// The inputs that enter no body, such as a condition. Their lines end above the title.
    std::vector<std::size_t> looseInputs() const
    {
        std::vector<std::size_t> loose;
        for (std::size_t slot = 0; slot < m_node.inputs.size(); ++slot) {
            const bool wanted = m_context.excerpt.whole() || slot == 0 || m_inputUnmatched[slot]
                || m_context.excerpt.has(m_context.names.input(m_owner, slot));
            if (!m_inputWired[slot] && !m_node.inputs[slot].empty() && wanted && !needsNoLine(slot))
                loose.push_back(slot);
        }
        return loose;
    }

    TitleRoom placeTitle(double contentWidth, double contentLength)
    {
        Item title = titleItem(m_context, m_owner);
        const bool closedCall = m_node.callee && !m_frame.nested.back().call;
        const bool swapped = m_context.axes.swapped;
        const bool namesTripCount = !swapped && m_node.is("Loop") && !looseInputs().empty();
        const double looseWidth =
            loosePitch * static_cast<double>(looseInputs().size() + 1) + (namesTripCount ? tripCountRoom : 0);

        std::vector<double> lines;
        for (const auto& [key, junction] : m_entries)
            lines.push_back(junction.across());
        const double wanted = title.rect.width() + (closedCall ? titleHeight : 0);
        TitleRoom room = makeTitleRoom(
            swapped ? wanted : std::max(wanted, looseWidth), lines, contentWidth, framePadding, m_context.axes);
        if (const double missing = looseWidth - room.content.x(); swapped && missing > 0) {
            room.content.rx() += missing;
            room.least.rwidth() += missing;
        }

        title.rect.moveTopLeft(room.title.topLeft());
        if (closedCall)
            title.rect = room.title;
        m_frame.items.push_back({.kind = Item::Kind::Frame, .element = m_owner});
        m_frame.items.push_back(title);

        double& right = swapped ? room.least.rheight() : room.least.rwidth();
        for (Item& piece : conditionItems(m_context, title, (swapped ? contentLength : right) - framePadding / 2)) {
            right = std::max(right, std::ceil(piece.rect.right()) + framePadding / 2);
            m_wordsEnd = piece.rect.right();
            m_frame.items.push_back(std::move(piece));
        }
        m_wordsStart = title.rect.right();
        if (closedCall) {
            const QRectF button(room.title.right() - titleHeight, room.title.top(), titleHeight, titleHeight);
            m_frame.items.push_back({.kind = Item::Kind::CallToggle, .rect = button, .element = m_owner});
        }
        return room;
    }

    /// `border` is where the frame's ports lie along the flow, and `firstLane` the lane nearest to it.
    void drawJunctions(Junctions& junctions, const layout::Lanes& lanes, double border, double firstLane)
    {
        const bool entering = border == 0;
        auto lane = lanes.laneOf.begin();
        for (auto& [key, junction] : junctions) {
            const double x = m_shift + junction.across();
            const double laneY =
                junction.branches.size() > 1 ? firstLane + (entering ? laneGap : -laneGap) * *lane++ : 0;
            for (Junction::Branch& branch : junction.branches) {
                const QPointF atBody(
                    m_shift + branch.across, m_bodyTop + (entering ? 0 : sizeOf(branch.body).height()));
                QPolygonF points({QPointF(x, border), atBody});
                if (atBody.x() != x)
                    points = QPolygonF({QPointF(x, border), QPointF(x, laneY), QPointF(atBody.x(), laneY), atBody});
                if (!entering)
                    std::ranges::reverse(points);
                // From left to right, no line crosses the title's row.
                branch.wire.passesTitle =
                    entering && !m_context.axes.swapped && x > m_wordsStart && x < m_wordsEnd + wordClearance;
                branch.wire.points = m_context.axes(std::move(points));
                m_frame.wires.push_back(std::move(branch.wire));
            }
            addPort(junction, {x, border}, entering);
        }
    }

    void addPort(Junction& junction, QPointF centre, bool entering)
    {
        const auto key = [](const Payload& payload) { return std::pair(payload.read, payload.value); };
        std::ranges::sort(junction.payload, {}, key);
        junction.payload.erase(std::ranges::unique(junction.payload, {}, key).begin(), junction.payload.end());

        const Payload first = junction.payload.front();
        Element element = first.read ? Element(first.read) : Element(first.value);
        if (junction.bundle)
            element = m_owner;
        else if (junction.captured)
            element = m_context.names.firstReadWithin(layoutOf(junction.branches.front().body).scope, first.value);
        m_frame.items.push_back(
            portItem(m_context, centre, element, junction.bundle ? ValueId() : first.value, junction.captured));
        m_frame.items.back().hidden = junction.lineless;
        if (entering) {
            m_frame.entries.push_back({.across = centre.x(),
                .bundle = junction.bundle,
                .payload = std::move(junction.payload),
                .captured = junction.captured,
                .lineless = junction.lineless});
        } else {
            FrameExit& exit = m_frame.exits.emplace_back(FrameExit{centre.x()});
            std::ranges::transform(junction.payload, std::back_inserter(exit.values), &Payload::value);
        }
    }

    /// A search runs its other graphs once, and starts its decoder with what they give. No name in the file says so.
    void drawHandOver()
    {
        for (std::size_t body = 1; body < m_frame.nested.size(); ++body) {
            const double y = m_bodyTop + titleHeight;
            const double from = m_shift + m_bodyLefts[body - 1] + sizeOf(body - 1).width();
            m_frame.wires.push_back({.kind = Wire::Kind::Binding,
                .arrow = true,
                .bundle = true,
                .target = m_owner,
                .points = m_context.axes(QPolygonF({QPointF(from, y), QPointF(m_shift + m_bodyLefts[body], y)}))});
        }
    }

    /// Round the body's right side, the pair with the rightmost exit innermost.
    void drawCarriedPairs()
    {
        std::ranges::sort(m_carried, {}, [](const CarriedPair& pair) { return std::pair(pair.body, -pair.from); });
        for (auto first = m_carried.begin(); first != m_carried.end();) {
            const auto pairs = std::ranges::equal_range(m_carried, first->body, {}, &CarriedPair::body);
            const bool bundled = pairs.size() > mostCarriedLines;
            double margin = laneGap;
            for (CarriedPair& pair : pairs) {
                pair.wire.points = ringOf(pair, margin);
                pair.wire.hidden = bundled;
                m_frame.wires.push_back(pair.wire);
                margin += bundled ? 0 : laneGap;
            }
            if (bundled)
                drawCarriedBundle(pairs);
            first = pairs.end();
        }
    }

    QPolygonF ringOf(const CarriedPair& pair, double margin) const
    {
        const QRectF body(QPointF(m_shift + m_bodyLefts[pair.body], m_bodyTop), sizeOf(pair.body));
        const QRectF ring = body.adjusted(0, -margin - laneGap, margin, margin + laneGap / 2);
        const double from = body.left() + pair.from;
        const double to = body.left() + pair.to;
        return m_context.axes(QPolygonF({QPointF(from, body.bottom()), QPointF(from, ring.bottom()), ring.bottomRight(),
            ring.topRight(), QPointF(to, ring.top()), QPointF(to, body.top() - portSize / 2)}));
    }

    /// One ring for all, and a short branch onto it and off it for each pair. A pair's own ring shows when it is
    /// traced.
    void drawCarriedBundle(std::span<const CarriedPair> pairs)
    {
        const CarriedPair outermost{
            pairs.front().body, pairs.back().from, std::ranges::min(pairs, {}, &CarriedPair::to).to};
        m_frame.wires.push_back({.kind = Wire::Kind::Carry, .target = m_owner, .points = ringOf(outermost, laneGap)});
        for (const CarriedPair& pair : pairs) {
            const QPolygonF& ring = pair.wire.points;
            const QPointF along = m_context.axes(QPointF(laneGap, 0));
            Wire branch{.kind = Wire::Kind::Carry, .value = pair.wire.value, .target = pair.wire.target};
            branch.points = QPolygonF({ring[0], ring[1], ring[1] + along});
            m_frame.wires.push_back(branch);
            branch.points = QPolygonF({ring[4] + along, ring[4], ring[5]});
            branch.arrow = true;
            m_frame.wires.push_back(branch);
        }
    }

    void addLooseEntries(const TitleRoom& room)
    {
        double across = m_context.axes.swapped ? 0 : room.title.left();
        for (const std::size_t slot : looseInputs()) {
            across += loosePitch;
            const ReadId read = m_context.names.input(m_owner, slot);
            m_frame.entries.push_back(
                {.across = across, .last = true, .payload = {{m_context.names[read].value, read}}});
            if (m_inputUnmatched[slot])
                addUnmatchedPort({across, 0}, read);
        }
    }

    void addLooseExits(double width, double length)
    {
        FrameExit loose{std::round(width / 2)};
        const auto isTaken = [&](const FrameExit& exit) { return std::abs(*exit.across - *loose.across) < portSize; };
        if (std::ranges::any_of(m_frame.exits, isTaken))
            loose.across = framePadding;
        for (std::size_t slot = 0; slot < m_node.outputs.size(); ++slot) {
            const ValueId value = m_node.outputs[slot];
            if (!value)
                continue;
            const auto wired = m_exits.find({false, m_exitsBundled ? bundleKey : static_cast<std::int64_t>(slot)});
            if (m_outputUnmatched[slot])
                addUnmatchedPort(
                    {m_outputWired[slot] ? m_shift + wired->second.across() : *loose.across, length}, value);
            if (!m_outputWired[slot])
                loose.values.push_back(value);
        }
        if (!loose.values.empty())
            m_frame.exits.push_back(std::move(loose));
    }

    void addUnmatchedPort(QPointF centre, Element element)
    {
        m_frame.items.emplace_back(portItem(m_context, centre, element, {}, false)).unmatched = true;
    }

    const Context& m_context;
    NodeId m_owner;
    const Node& m_node;
    std::vector<bool> m_inputWired;
    std::vector<bool> m_outputWired;
    std::vector<bool> m_inputUnmatched;
    std::vector<bool> m_outputUnmatched;
    Frame m_frame;
    bool m_entriesBundled = false;
    bool m_exitsBundled = false;
    Junctions m_entries;
    Junctions m_exits;
    std::vector<CarriedPair> m_carried;
    std::vector<double> m_bodyLefts; ///< Before the shift.
    double m_shift = 0;
    double m_bodyTop = 0;
    double m_wordsStart = 0; ///< Of the condition, along the title's row.
    double m_wordsEnd = 0;
};

} // namespace

Frame frameOwner(const Context& context, NodeId owner, std::vector<NestedLayout> bodies)
{
    return FrameBuilder(context, owner, std::move(bodies)).build();
}

Frame frameAlone(NestedLayout body)
{
    const ClusterLayout& layout = *body.layout;
    Frame frame{.element = layout.element(), .size = layout.size};
    const bool isGroup = layout.kind == ClusterKind::Group;
    const auto placeOf = [&](const Port& port) {
        return isGroup && !layout.open ? std::nullopt : std::optional(port.across);
    };
    for (const Port& port : layout.entries) {
        FrameEntry& entry = frame.entries.emplace_back(FrameEntry{.across = placeOf(port),
            .bundle = port.bundle,
            .last = !placeOf(port),
            .captured = port.captured,
            .lineless = port.lineless});
        for (const ValueId value : port.values)
            entry.payload.push_back({value, {}});
    }
    for (const Port& port : layout.exits)
        frame.exits.push_back({placeOf(port), port.values});
    frame.nested.push_back(std::move(body));
    return frame;
}

Item portItem(const Context& context, QPointF centre, Element element, ValueId value, bool captured)
{
    const QPointF corner = context.axes(centre) - QPointF(portSize, portSize) / 2;
    return {.kind = Item::Kind::Port,
        .captured = captured,
        .rect = {corner, QSizeF(portSize, portSize)},
        .element = element,
        .value = value};
}

} // namespace scopelens::compose
