// A new size is followed through the model in rounds. Each round infers the copy, and compares the operand of every
// Reshape, Expand and Resize with what it was in the original. Where a size of the operand has changed, and a stored
// one stands for the same axis, that is stored anew. The next round then sees further.
#include "model/rewrite/input_shapes.h"

#include "model/analysis/tracing/trace.h"
#include "model/checks/codes.h"
#include "model/ir/formula.h"
#include "model/ir/labels.h"
#include "model/rewrite/copy.h"
#include "model/rewrite/stale_declarations.h"

namespace scopelens {
namespace {

using Dimensions = std::vector<Dimension>;

/// How many elements the axes before `end` span.
Formula productBefore(const Dimensions& shape, std::size_t end)
{
    Formula product = 1;
    for (const Dimension& dimension : std::span(shape).first(end))
        product = product
            * (dimension.size                                      ? Formula(*dimension.size)
                    : dimension.symbol.empty()                     ? Formula()
                    : dimension.kind == Dimension::Symbol::Formula ? Formula::parse(dimension.symbol, Formula::named)
                                                                   : Formula::named(dimension.symbol));
    return product;
}

/// The axes of that size which begin at this element.
std::vector<std::size_t> axesAt(const Dimensions& shape, const Formula& start, const Dimension& size)
{
    std::vector<std::size_t> axes;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == size && productBefore(shape, axis) == start)
            axes.push_back(axis);
    }
    return axes;
}

/// The axis of a Reshape's result that is this axis of its operand, or has it as a factor.
std::optional<std::size_t> axisAfterReshape(const Dimensions& in, const Dimensions& out, std::size_t axis)
{
    const Formula start = productBefore(in, axis);
    const std::vector<std::size_t> own = axesAt(in, start, in[axis]);
    const std::vector<std::size_t> theirs = axesAt(out, start, in[axis]);
    // Axes of size 1 can only be told apart by their order.
    if (!theirs.empty() && (own.size() == theirs.size() || axis == 0))
        return theirs[std::ranges::find(own, axis) - own.begin()];
    for (std::size_t other = 0; in[axis].size > 1 && other < out.size(); ++other) {
        if (exactQuotient(start, productBefore(out, other)).known()
            && exactQuotient(productBefore(out, other + 1), productBefore(in, axis + 1)).known())
            return other;
    }
    return std::nullopt;
}

/// One node that takes a list of sizes, in the original and in the copy.
class StoredShape {
public:
    StoredShape(const Copy& copy, NodeId original) : m_copy(copy), m_original(original) {}

    /// Absent where the node needs no change.
    std::optional<edit::StoreShape> edit() const
    {
        const std::size_t slot = m_node.is("Resize") ? 3 : 1;
        if (slot >= m_node.inputs.size() || m_node.outputs.empty() || !m_node.outputs.front())
            return std::nullopt;
        const auto& was = entryOf(*m_copy.original, m_original, 0).type.shape;
        const auto& is = entryOf(*m_copy.report, m_id, 0).type.shape;
        const auto& result =
            m_copy.original->inference.at(m_copy.original->model()[m_original].outputs.front()).type.shape;
        const SmallValue& former = entryOf(*m_copy.original, m_original, slot).value;
        if (!was || !is || !result || was->size() != is->size() || !former.known()
            || std::ranges::any_of(
                former.items, [](const auto& item) { return !std::holds_alternative<Dimension>(item); }))
            return std::nullopt;

        const SmallValue& current = entryOf(*m_copy.report, m_id, slot).value;
        edit::StoreShape edit{m_copy.report->names().input(m_id, slot)};
        std::map<std::size_t, std::vector<std::size_t>> changes; // From a position to the changed axes that it holds.
        for (std::size_t axis = 0; axis < was->size(); ++axis) {
            if (!(*was)[axis].size || (*was)[axis] == (*is)[axis])
                continue;
            const auto position = positionOf(axis, *was, *result, former.items.size());
            if (!position && m_node.is("Reshape") && former == current && !leavesRoomFor(former, (*was)[axis]))
                throw cannotFollow(former);
            if (position && std::get<Dimension>(former.items[*position]).size > (m_node.is("Expand") ? 1 : 0))
                changes[*position].push_back(axis);
        }
        // A list that the model computes from shapes has followed by itself.
        const auto hasFollowed = [&](const auto& change) {
            return current.items.size() != former.items.size()
                || current.items[change.first] != former.items[change.first];
        };
        if (std::ranges::all_of(changes, hasFollowed))
            return std::nullopt;

        for (std::size_t position = 0; position < former.items.size(); ++position) {
            const auto& stored = std::get<Dimension>(current.items[position]);
            const auto change = changes.find(position);
            const auto same = stored.symbol.empty() ? is->end() : std::ranges::find(*is, stored);
            edit.sizes.push_back(stored.size.value_or(-1));
            if (change != changes.end())
                follow(edit, std::get<Dimension>(former.items[position]).size.value_or(0), change->second, *was, *is);
            else if (same != is->end())
                edit.copied[position] = same - is->begin();
        }
        const auto open = std::ranges::count(edit.sizes, -1) - std::ssize(edit.copied);
        if (open > (m_node.is("Reshape") ? 1 : 0))
            throw cannotFollow(former);
        if (m_node.is("Reshape"))
            simplify(edit, open == 0);
        return edit;
    }

private:
    static const Inference::Entry& entryOf(const Report& report, NodeId node, std::size_t slot)
    {
        const ValueId value = report.names().operand(node, slot);
        return value ? report.inference.at(value) : report.inference.entries.front();
    }

    /// Whether a -1 takes up the change. A stored size before it may as well be the one that was meant.
    static bool leavesRoomFor(const SmallValue& sizes, const Dimension& old)
    {
        const auto open = std::ranges::find(sizes.items, SmallValue::Item(Dimension{-1}));
        return open != sizes.items.end() && std::find(sizes.items.begin(), open, SmallValue::Item(old)) == open;
    }

    std::optional<std::size_t> positionOf(
        std::size_t axis, const Dimensions& in, const Dimensions& out, std::size_t count) const
    {
        if (m_node.is("Reshape"))
            return out.size() == count ? axisAfterReshape(in, out, axis) : std::nullopt;
        if (m_node.attribute("axes")) {
            for (std::size_t position = 0; position < count && out.size() == in.size(); ++position) {
                if (axisIndex(m_node.integer("axes", 0, position), in.size()) == axis && out[axis] == in[axis])
                    return position;
            }
            return std::nullopt;
        }
        const std::size_t fromEnd = in.size() - axis;
        return fromEnd <= count && fromEnd <= out.size() && out[out.size() - fromEnd] == in[axis]
            ? std::optional(count - fromEnd)
            : std::nullopt;
    }

    /// Sets the last size of the edit.
    void follow(edit::StoreShape& edit, std::int64_t stored, const std::vector<std::size_t>& axes,
        const Dimensions& was, const Dimensions& is) const
    {
        Formula size = stored;
        for (const std::size_t axis : axes)
            size =
                exactQuotient(size, was[axis].size.value_or(0)) * (is[axis].size ? Formula(*is[axis].size) : Formula());
        edit.sizes.back() = m_node.is("Expand") ? 1 : size.number().value_or(-1);
        if (edit.sizes.back() < 0 && axes.size() == 1 && was[axes.front()].size == stored)
            edit.copied[edit.sizes.size() - 1] = static_cast<std::int64_t>(axes.front());
    }

    /// A Reshape copies a size for 0, and works one out for -1.
    void simplify(edit::StoreShape& edit, bool mayOpenOne) const
    {
        std::erase_if(edit.copied, [&](const auto& entry) {
            const bool staysInPlace = std::cmp_equal(entry.first, entry.second) && m_node.integer("allowzero", 0) == 0;
            edit.sizes[entry.first] = staysInPlace ? 0 : -1;
            return staysInPlace || std::exchange(mayOpenOne, false);
        });
    }

    Error cannotFollow(const SmallValue& sizes) const
    {
        const Model& model = m_copy.report->model();
        return noCopy(model,
            Text("%1 in %2 stores the shape %3, and which of its sizes follows the input cannot be shown.")
                .arg(nodeText(model, m_id), scopeText(model, m_node.scope), plainText(sizes.text())));
    }

    const Copy& m_copy;
    const NodeId m_original;
    const NodeId m_id = m_copy.ids[m_original];
    const Node& m_node = m_copy.report->model()[m_id];
};

/// Where no rule reaches, only the declarations tell of a size, and they may hold the old one.
std::vector<Edit> declarationsOf(const Report& report, const InputShapes& shapes)
{
    const Model& model = report.model();
    std::vector<Edit> edits;
    std::vector<ValueId> inputs;
    std::vector<std::pair<std::size_t, Dimension>> gone;
    for (const auto& [input, shape] : shapes) {
        Type type = model[input].declared;
        for (std::size_t axis = 0; type.shape && axis < type.shape->size(); ++axis) {
            if (axis >= shape.size() || shape[axis] != (*type.shape)[axis])
                gone.emplace_back(axis, (*type.shape)[axis]);
        }
        type.shape = shape;
        edits.emplace_back(edit::Declare{Model::main, std::string(model[input].name), type});
        inputs.push_back(input);
    }
    for (const ValueId id : followersOf(report, inputs)) {
        Type type = model[id].declared;
        if (report.inference.at(id).certainty != Certainty::Declared || !type.shape || shapes.contains(id))
            continue;
        for (std::size_t axis = 0; Dimension& dimension : *type.shape) {
            const auto isGone = [&](const auto& old) {
                return old.second == dimension && (old.first == axis || dimension.size != 1);
            };
            dimension = std::ranges::any_of(gone, isGone) ? Dimension() : dimension;
            ++axis;
        }
        edits.emplace_back(edit::Declare{model[id].scope, std::string(model[id].name), type});
    }
    return edits;
}

/// An open size fits anything, so the copy is tried with a number that the model has not had there.
void tryOtherSizes(const Copy& copy, const InputShapes& shapes, const Progress& progress)
{
    const Model& model = copy.original->model();
    std::map<std::string, std::int64_t> numbers;
    Assumptions trial;
    for (const auto& [input, shape] : shapes) {
        const std::optional<Dimensions>& old = model[input].declared.shape;
        std::string sizes;
        for (std::size_t axis = 0; old && old->size() == shape.size() && axis < shape.size(); ++axis) {
            Dimension size = shape[axis];
            if (!size.size && (*old)[axis].size > 0)
                size = {size.symbol.empty() ? 2 * *(*old)[axis].size
                                            : numbers.try_emplace(size.symbol, 2 * *(*old)[axis].size).first->second};
            sizes += (size.size ? dimensionText(size) : "?") + ',';
        }
        if (!sizes.empty() && std::ranges::any_of(shape, [](const Dimension& size) { return !size.size; }))
            trial.push_back({Assumption::Kind::Shape, std::string(model[input].name), sizes});
    }
    if (!trial.empty())
        requireShapesToFit(
            {copy.original, makeReport(copy.report->resolved, {.progress = progress, .assumptions = trial}), copy.ids});
}

/// State that used to keep its shape, and now starts with another than its body returns, did not follow the input.
void requireStateToFollow(const Copy& copy)
{
    const auto isChange = [](const Finding& finding) { return finding.code == code::stateChangesShape.name; };
    std::set<NodeId> changing;
    for (const Finding& finding : copy.original->findings | std::views::filter(isChange))
        changing.insert(copy.ids[finding.place.node]);
    for (const Finding& finding : copy.report->findings | std::views::filter(isChange)) {
        if (finding.severity != Severity::Note && !changing.contains(finding.place.node))
            throw noCopy(copy.original->model(), finding.message.brief());
    }
}

} // namespace

void requireShapesToFit(const Copy& copy)
{
    std::set<NodeId> excused;
    for (const Inference::Fault& fault : copy.original->inference.faults)
        excused.insert(fault.violation.kind == Violation::Kind::Shapes ? copy.ids[fault.node] : NodeId());
    for (const Inference::Fault& fault : copy.report->inference.faults) {
        if (fault.branch && !fault.refused)
            excused.insert(fault.node);
    }
    for (const Finding* finding : shapeFailures(copy.report->findings)) {
        if (!excused.contains(finding->place.node))
            throw noCopy(copy.original->model(),
                (copy.report->assumed.empty() ? Text() : "Where " + copy.report->assumed.text() + ", ")
                    + finding->message.brief());
    }
}

Copy withInputShapes(
    const std::shared_ptr<const Report>& original, const InputShapes& shapes, const CopyOptions& options)
{
    const Model& model = original->model();
    Copy copy = applyEdits(original, declarationsOf(*original, shapes), options);
    copy.summary.clear();
    std::vector<NodeId> waiting = filtered(model.nodes.ids(),
        [&](NodeId id) { return model[id].is("Reshape") || model[id].is("Expand") || model[id].is("Resize"); });
    for (bool hasChanged = true; hasChanged;) {
        std::vector<Edit> edits;
        std::erase_if(waiting, [&](NodeId id) {
            const auto edit = copy.ids[id] ? StoredShape(copy, id).edit() : std::nullopt;
            if (edit) {
                edits.emplace_back(*edit);
                copy.summary.append(nodeText(model, id));
            }
            return edit.has_value();
        });
        hasChanged = !edits.empty();
        extendCopy(copy, edits, options);
    }
    extendCopy(copy, followShapes(copy), options);
    requireShapesToFit(copy);
    requireStateToFollow(copy);
    tryOtherSizes(copy, shapes, options.progress);
    return copy;
}

} // namespace scopelens
