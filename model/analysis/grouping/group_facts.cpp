#include "model/analysis/grouping/group_facts.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/grouping/likeness.h"
#include "model/ir/attribute_text.h"
#include "model/support/plain_text.h"

#include <QStringList>

#include <map>
#include <unordered_set>

namespace scopelens {
namespace {

constexpr qsizetype mostListed = 8;

/// Visits a node and all those in its bodies.
template <class Visit> void visitDeeply(const Model& model, NodeId node, const Visit& visit)
{
    visit(node);
    for (const ScopeId body : model[node].bodies) {
        for (const NodeId inner : model[body].nodes)
            visitDeeply(model, inner, visit);
    }
}

std::uint64_t parametersOf(const Model& model, const Value& value)
{
    const Type& type = model[value.tensor].type;
    const std::uint64_t count = elementCount(type).value_or(0);
    const bool isSetting = type.element == ElementType::Int64 || type.element == ElementType::Bool || count == 1;
    return isSetting && !model[value.tensor].preview.empty() ? 0 : count;
}

/// The operator with its attributes and constant operands.
QString settingsOf(const ResolvedModel& resolved, NodeId id)
{
    const Model& model = resolved.model;
    QStringList settings;
    for (const Attribute& attribute : model[id].attributes) {
        if (!attribute.first<ScopeId>())
            settings.append(plainText(attribute.name) + " = " + attributeText(model, attribute, mostListed));
    }
    for (const ValueId value : resolved.names.operands(id)) {
        if (!value || !model[value].tensor)
            continue;
        const TensorRef& tensor = model[model[value].tensor];
        settings.append(plainText(grouping::isSetting(model, model[value]) ? tensor.preview : typeText(tensor.type)));
    }
    return plainText(model[id].opType) + (settings.isEmpty() ? QString() : " (" + settings.join(", ") + ")");
}

/// Empty where both have the same.
QString compare(
    const ResolvedModel& resolved, GroupId here, GroupId there, const std::function<QString(NodeId)>& describe)
{
    std::map<QString, int> surplus;
    for (const GroupId group : {here, there}) {
        for (const NodeId outer : resolved.groups.nodesWithin(group)) {
            visitDeeply(resolved.model, outer, [&](NodeId node) {
                if (!isConstantNode(resolved.model, node))
                    surplus[describe(node)] += group == here ? 1 : -1;
            });
        }
    }
    QStringList sentences;
    for (const int side : {1, -1}) {
        QStringList items;
        for (const auto& [text, count] : surplus) {
            if (count * side > 0)
                items.append(count * side == 1 ? text : QString::number(count * side) + u' ' + text);
        }
        if (!items.isEmpty()) {
            sentences.append((side > 0 ? "Only here: " : "Only there: ") + items.mid(0, mostListed).join(", ")
                + (items.size() > mostListed ? " and " + counted(items.size() - mostListed, "other") : QString())
                + u'.');
        }
    }
    return sentences.join(u' ');
}

GroupId referenceFor(const Groups& groups, GroupId id)
{
    const Group& group = groups[id];
    if (group.kind == GroupKind::Stack || (group.parent && groups[group.parent].kind == GroupKind::Stack))
        return {};
    const std::vector<GroupId>& siblings =
        group.parent ? groups[group.parent].children : groups.outermostIn(group.scope);
    const auto own = std::ranges::find(siblings, id) - siblings.begin();
    GroupId nearest;
    std::ptrdiff_t least = std::ssize(siblings);
    for (std::ptrdiff_t index = 0; index < std::ssize(siblings); ++index) {
        const Group& stack = groups[siblings[index]];
        if (stack.kind != GroupKind::Stack || std::abs(index - own) >= least)
            continue;
        const GroupId layer = index < own ? stack.children.back() : stack.children.front();
        const bool isLike = group.kind == GroupKind::Module
            ? withoutNumber(group.name) == withoutNumber(groups[layer].name)
            : std::abs(index - own) == 1 && 4 * group.size > 3 * groups[layer].size
                && 3 * group.size < 4 * groups[layer].size;
        if (isLike) {
            nearest = layer;
            least = std::abs(index - own);
        }
    }
    return nearest;
}

} // namespace

GroupFacts factsOf(const ResolvedModel& resolved, const GroupRange& range)
{
    const Model& model = resolved.model;
    const Names& names = resolved.names;
    const Groups& groups = resolved.groups;
    const Scope& scope = model[groups[range.first].scope];
    const auto isOutside = [&](ValueId value) {
        return model[model[value].scope].depth <= scope.depth && !range.holds(groups.of(value));
    };
    GroupFacts facts;
    std::unordered_set<ValueId> weights;
    std::unordered_set<ValueId> captured;
    const auto noteRead = [&](ReadId id) {
        const Read& read = names[id];
        if (read.captured() && isOutside(read.value) && captured.insert(read.value).second)
            facts.captures.push_back(id);
        const std::uint64_t parameters =
            read.value && model[read.value].tensor ? parametersOf(model, model[read.value]) : 0;
        if (parameters > 0 && weights.insert(read.value).second)
            facts.parameters += parameters;
    };
    const auto noteNode = [&](NodeId node) {
        ++facts.nodes;
        facts.scopes += model[node].bodies.size();
        for (const ReadId read : names.inputs(node))
            noteRead(read);
        for (const ScopeId body : model[node].bodies) {
            for (const ReadId read : names.outputs(body))
                noteRead(read);
        }
    };
    range.forEachNode([&](NodeId node) { visitDeeply(model, node, noteNode); });
    return facts;
}

std::optional<LayerDifference> differenceFromStack(const ResolvedModel& resolved, GroupId group)
{
    const GroupId reference = referenceFor(resolved.groups, group);
    if (!reference)
        return std::nullopt;
    QString text =
        compare(resolved, group, reference, [&](NodeId node) { return plainText(resolved.model[node].opType); });
    if (text.isEmpty())
        text = compare(resolved, group, reference, [&](NodeId node) { return settingsOf(resolved, node); });
    if (!text.isEmpty())
        return LayerDifference{reference, text};
    // Without this it may well be equal, and only not next to the stack.
    const GroupId stack = resolved.groups[reference].parent;
    const bool isNext = resolved.groups[group].last.index() + 1 == stack.index()
        || resolved.groups[stack].last.index() + 1 == group.index();
    return LayerDifference{
        reference, isNext ? "The same nodes, but connected otherwise." : "The same nodes, but not next to that stack."};
}

} // namespace scopelens
