#pragma once

#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/grouping/groups.h"
#include "views/diagram/rect_index.h"

#include <QPolygonF>
#include <QRectF>
#include <QString>

#include <memory>
#include <optional>
#include <vector>

namespace scopelens {

using ItemIndex = std::uint32_t;

/// One shape with its text.
struct Item {
    enum class Kind : std::uint8_t {
        // Backdrops, on which other items and wires lie.
        Frame, ///< A node with bodies, or an opened call.
        Grid,  ///< Many placeholders or weights in a grid, joined to the graph by one bundle.
        // Boxes.
        Node,
        Input,
        Output,
        Constant,   ///< The definition of a weight or a Constant.
        Captured,   ///< A name from an outer scope, in the scope that reads it.
        Alias,      ///< Stands for a value whose line is not drawn.
        Unresolved, ///< A name that is defined nowhere in sight.
        Bundle,     ///< Stands for many values that cross a border as one.
        Rest,       ///< Counts the cells that a short grid leaves out. They follow it.
        List,       ///< One pill for a whole grid, whose cells follow it.
                    // Rows within a node.
        Folded,     ///< A constant, in place of its definition.
        Tag,        ///< A value whose line is not drawn.
        More,       ///< The folded constants for which there is no room.
        Arithmetic, ///< Stands for the nodes that compute an operand from shapes or constants.
        InRow,      ///< One of those nodes, or a captured read of one. It lies hidden under that row.
        Attributes,
        // The rest.
        ResultType,       ///< The room for a value's type, to the right of where its line starts.
        ResultTypeBefore, ///< The same to the left.
        OperandRole,      ///< Says what a line into a Loop is for.
        FrameTitle,
        Condition, ///< A piece of an If's or a Loop's condition, after its title: words, a name, or the node's own
                   ///< name.
        CallToggle,
        Port,
        // The buttons of an open stack.
        PreviousLayer,
        ChooseLayer,
        NextLayer,
        SpreadLayers,
        GatherLayers,
    };

    Kind kind = Kind::Node;
    bool captured = false;      ///< It stands for, or lets in, names from an outer scope.
    bool unmatched = false;     ///< A slot that the other side of its binding lacks.
    bool hidden = false;        ///< Drawn only when it is highlighted, as a cell that its list leaves out is.
    bool showsType = false;     ///< Its detail is a declared type, which gives way to the inferred one.
    std::uint16_t typeRoom = 0; ///< The width that is kept for that.
    int rank = 0;
    QRectF rect;
    Element element; ///< What a click on it picks.
    ValueId value;
    QString text;
    QString detail;

    bool isOneOf(std::initializer_list<Kind> kinds) const { return contains(kinds, kind); }
    /// Wires are drawn over it.
    bool isBackdrop() const { return isOneOf({Kind::Frame, Kind::Grid}); }
    bool isRow() const
    {
        return isOneOf({Kind::Folded, Kind::Tag, Kind::More, Kind::Arithmetic, Kind::InRow, Kind::Attributes});
    }
    bool isType() const { return isOneOf({Kind::ResultType, Kind::ResultTypeBefore}); }
    bool isTitle() const { return isOneOf({Kind::FrameTitle, Kind::Condition}); }
    bool isButton() const
    {
        return isOneOf(
            {Kind::PreviousLayer, Kind::ChooseLayer, Kind::NextLayer, Kind::SpreadLayers, Kind::GatherLayers});
    }
    /// It belongs to another item or to a line, and stands for nothing of its own.
    bool isDecoration() const
    {
        return isType() || isTitle() || isButton()
            || isOneOf({Kind::Attributes, Kind::OperandRole, Kind::CallToggle, Kind::Port});
    }
    bool isBox() const { return !isBackdrop() && !isRow() && !isDecoration(); }
    bool hidesCells() const { return kind == Kind::Rest || kind == Kind::List; }
};

/// One leg of a line. The legs of a capture join at the ports.
struct Wire {
    enum class Kind : std::uint8_t { Data, Capture, Binding, Carry };

    Kind kind = Kind::Data;
    bool arrow = false;
    bool bundle = false;
    bool passesTitle = false;     ///< It starts down through an owner's condition, and is broken there for the words.
    ValueId value;                ///< What it carries, if that is one value.
    std::vector<ValueId> bundled; ///< Otherwise.
    Element target;               ///< The read that it ends in; or the owner, cluster or definition that it leads into.
    /// Where two neighbours differ in both x and y, the line swings from one to the other in an S.
    QPolygonF points;
    /// Up to here along the flow, it runs under a longer wire of the same value and need not be drawn.
    std::optional<double> fork;
    bool hidden = false; ///< Drawn only when it is highlighted.

    /// Never empty, since the bare bounds of a straight line would meet nothing.
    QRectF bounds() const { return points.boundingRect().adjusted(0, 0, 1, 1); }
};

/// Where lines cross a cluster's border.
struct Port {
    double across = 0; ///< From the cluster's left side; from its top in a left-to-right diagram.
    bool bundle = false;
    bool captured = false;
    std::vector<ValueId> values; ///< That are captured, or shared between groups.
    std::vector<int> bodySlots;  ///< Or else the inputs or outputs that are bound here.
    int channel = 0;       ///< Tells the bundles of one border apart, and is the same for their like on other borders.
    bool lineless = false; ///< Its values are shown where they are read, and have lines inside only when traced.
};

struct ClusterLayout;

struct NestedLayout {
    std::shared_ptr<const ClusterLayout> layout;
    QPointF corner;
    NodeId call; ///< Where it is a function opened in place.
};

/// A line that is not drawn until it is traced.
struct HiddenLine {
    ItemIndex to = 0;
    ItemIndex from = 0;
    std::optional<double> fromAcross; ///< Where it leaves at a port and not in the middle.
    ValueId value;
    Element target;
    std::optional<double> toAcross;
};

/// The geometry of one cluster, from its own top left corner. It has no colours and never changes,
/// so diagrams share the layouts that a change of view did not touch.
struct ClusterLayout {
    ScopeId scope;
    GroupId group;
    ClusterKind kind = ClusterKind::Scope;
    bool open = true;
    std::size_t repeat = 1; ///< The layers of a stack, or those from `group` on that this one box stands for.
    QSizeF size;
    QString title;
    QString summary;  ///< Beside the title, or below it when closed.
    QString captures; ///< The end of a closed group's summary.
    QString work;     ///< These two are further lines of a closed scope.
    QString carried;
    QRectF titleRect;

    std::vector<Item> items; ///< Each after what it lies on.
    std::vector<Wire> wires;
    std::vector<NestedLayout> nested;
    std::vector<Port> entries;
    std::vector<Port> exits;

    std::vector<HiddenLine> hiddenLines;
    std::vector<QRectF> bands;                          ///< What each rank takes, on the flow's axes.
    std::vector<std::pair<Element, ItemIndex>> anchors; ///< Sorted: where each element is drawn.
    RectIndex itemIndex;
    RectIndex wireIndex;

    Element element() const { return group ? Element(group) : Element(scope); }
    QRectF toggleRect() const { return {titleRect.topLeft(), QSizeF(titleRect.height(), titleRect.height())}; }
};

/// Layout thinks from top to bottom. For a left-to-right diagram, this swaps the axes, either way.
struct Axes {
    bool swapped = false;

    QPointF operator()(QPointF point) const { return swapped ? point.transposed() : point; }
    QSizeF operator()(QSizeF size) const { return swapped ? size.transposed() : size; }
    QRectF operator()(const QRectF& rect) const { return {(*this)(rect.topLeft()), (*this)(rect.size())}; }
    QPolygonF operator()(QPolygonF points) const
    {
        for (QPointF& point : points)
            point = (*this)(point);
        return points;
    }
};

/// The cluster's group, with the layers after it that share its box; none for a scope.
inline std::vector<GroupId> groupsInBox(const Groups& groups, const ClusterLayout& layout)
{
    std::vector<GroupId> boxed(layout.group ? 1 : 0, layout.group);
    while (layout.group && boxed.size() < layout.repeat && groups[layout.group].kind != GroupKind::Stack)
        boxed.emplace_back(groups[boxed.back()].last.index() + 1);
    return boxed;
}

} // namespace scopelens
