#include "model/analysis/grouping/scope_grouping.h"

#include "model/analysis/grouping/passes.h"
#include "model/analysis/names/arithmetic.h"
#include "model/ir/model.h"
#include "model/support/background.h"

#include <algorithm>
#include <climits>

namespace scopelens {
namespace grouping {
namespace {

/// A scope of at most this many nodes, Constants aside, is read as it is.
constexpr std::size_t smallScope = 40;
/// Main of a model with more nodes than this must fit a screen, however small it is itself.
constexpr std::size_t smallModel = 80;
constexpr Room mainRoom{8, 600};
/// Bodies stand side by side, within their owner.
constexpr Room bodyRoom{4, 260};
/// An owner that holds most of what is there needs the room itself.
constexpr Room besideOwner{4, 350};
constexpr Room wayToOwner{5, 440};
constexpr Room moduleRoom{64, INT_MAX};
constexpr Room stretchRoom{20, INT_MAX};
/// A module that leaves only this many boxes of its scope outside is the scope.
constexpr std::uint32_t mostBesideWrapper = 3;
constexpr std::size_t mostNamedOperators = 3;
constexpr std::size_t longestTitle = 36;
/// With more nodes, a second thread is worth starting.
constexpr std::size_t largeLevel = 10'000;

/// Replaces the groups that meet the condition by their parts.
template <class Condition> void dissolve(Units& units, const Condition& condition)
{
    const auto meets = [&](const Unit& unit) { return unit.kind && condition(unit); };
    while (std::ranges::any_of(units, meets)) {
        Units result;
        for (Unit& unit : units) {
            if (meets(unit))
                std::ranges::move(unit.parts, std::back_inserter(result));
            else
                result.push_back(std::move(unit));
        }
        units = std::move(result);
    }
}

/// How much an operator tells of what a stretch is for.
int importanceOf(const Node& node)
{
    if (!node.bodies.empty() || node.callee)
        return 4;
    if (node.info.isLayer() || node.is("Softmax"))
        return 3;
    if (node.info.category == OperatorCategory::Layout)
        return 0;
    return node.info.category == OperatorCategory::Arithmetic ? 1 : 2;
}

class ScopeGrouper {
public:
    ScopeGrouper(const Model& model, const Names& names, const Arithmetic& arithmetic, const Motifs& motifs,
        ScopeId scope, Table<GroupId, Group>& groups)
        : m_model(model), m_scope(scope), m_graph(model, names, arithmetic, motifs, scope), m_sequence(m_graph),
          m_motifs(motifs), m_room(model[scope].owner ? bodyRoom : mainRoom), m_groups(groups)
    {}

    void run(bool onlyCalls)
    {
        Units units = gatherModules(m_sequence, ModulePaths(m_model, m_scope, m_graph));
        for (const Unit& unit : units)
            m_boxes += unit.boxes;
        const bool fitsAsItIs = m_graph.size() <= smallScope && m_boxes <= m_room.boxes / 2;
        if (onlyCalls || fitsAsItIs) {
            dissolve(units, [](const Unit& group) { return group.boxes > 1; });
            stackSiblings(m_sequence, units);
            dissolve(units, [](const Unit& group) { return group.kind != GroupKind::Stack; });
        } else {
            dissolve(units, [&](const Unit& group) {
                return group.boxes + mostBesideWrapper >= m_boxes && 2 * group.boxes > m_boxes;
            });
            refine(units, m_room, true);
        }
        for (const Unit& unit : units)
            add(unit, {});
        numberNamesakes();
    }

private:
    /// Turns one level of modules and nodes into what a picture shows there, and then the levels below.
    /// `isNamed` is false in a mere stretch, whose repeats and largest owner have been looked for further out.
    void refine(Units& units, Room room, bool isNamed)
    {
        stackSiblings(m_sequence, units);
        dissolve(units, [](const Unit& group) { return group.boxes < 2; });
        std::size_t weight = 0;
        for (const Unit& unit : units)
            weight += unit.boxes + unit.inner;
        if (std::ranges::any_of(units, [&](const Unit& unit) { return !unit.kind && 2 * unit.inner > weight; }))
            room = besideOwner;
        if (isNamed && !fits(units, room))
            stackRepeats(m_sequence, units);
        gatherStretches(m_sequence, units, room, isNamed);
        forEachIndex(units.size(), isNamed && weight > largeLevel, [&](std::size_t index) {
            Unit& unit = units[index];
            if (unit.kind == GroupKind::Stack)
                forEachIndex(unit.parts.size(), unit.boxes > largeLevel,
                    [&](std::size_t layer) { refineInside(unit.parts[layer], true); });
            else if (unit.kind)
                refineInside(unit, unit.kind == GroupKind::Module);
        });
    }

    void refineInside(Unit& group, bool isNamed)
    {
        dissolve(group.parts, [&](const Unit& part) {
            const std::uint32_t beside = group.boxes - part.boxes;
            return beside <= mostBesideWrapper && beside * smallScope <= part.boxes && part.kind == GroupKind::Module;
        });
        if (group.boxes < 2)
            return;
        // An overview opens a group that is most of its scope, and what lies on the way to an owner.
        const bool isMost = 2 * group.boxes > m_boxes && group.boxes > smallScope;
        const Room plain = group.kind == GroupKind::Module ? moduleRoom : stretchRoom;
        refine(group.parts, group.inner > 0 ? wayToOwner : isMost ? m_room : plain, isNamed);
    }

    std::vector<NodeId> boxesOf(const Unit& group) const
    {
        std::vector<NodeId> nodes;
        for (std::uint32_t position = group.begin; position < group.end; ++position) {
            if (const FlowGraph::Facts& facts = m_graph[m_sequence.at(position)]; !facts.folded)
                nodes.push_back(facts.node);
        }
        return nodes;
    }

    /// Siblings that nothing else tells apart say which of them they are.
    void numberNamesakes()
    {
        for (const auto& [key, groups] : m_namesakes) {
            for (std::size_t index = 0; index < groups.size() && groups.size() > 1; ++index)
                m_groups[groups[index]].name +=
                    " (" + std::to_string(index + 1) + " of " + std::to_string(groups.size()) + ')';
        }
    }

    /// Its modules; else what it does; else its most telling operators in their order, as in "Sub, Exp, Div …".
    std::string describe(const Unit& group, const Work& work, std::span<const NodeId> nodes) const
    {
        std::vector<std::string_view> modules;
        std::uint32_t inModules = 0;
        for (const Unit& part : group.parts) {
            if (!part.name.empty()) {
                modules.push_back(part.name);
                inModules += part.boxes;
            }
        }
        if (2 * inModules > group.boxes)
            return std::string(modules.front())
                + (modules.size() == 1 ? " …" : (modules.size() == 2 ? ", " : " … ") + std::string(modules.back()));

        if (!work.main.empty()) {
            const std::string_view module = m_motifs.sharedWeightPrefix(nodes);
            if (module.find('.') != std::string_view::npos)
                return std::string(module);
            return work.text().size() > longestTitle ? work.main : work.text();
        }
        std::vector<const Node*> operators;
        for (std::uint32_t position = group.begin; position < group.end && operators.size() < smallScope; ++position) {
            const FlowGraph::Facts& facts = m_graph[m_sequence.at(position)];
            const Node& node = m_model[facts.node];
            if (!facts.folded && !contains(operators, node.opType, &Node::opType))
                operators.push_back(&node);
        }
        std::vector<const Node*> telling = operators;
        std::ranges::stable_sort(telling, std::greater(), [](const Node* node) { return importanceOf(*node); });
        telling.erase(std::ranges::next(telling.begin(), mostNamedOperators, telling.end()), telling.end());
        std::string name;
        for (const Node* node : operators) {
            if (contains(telling, node))
                name.append(name.empty() ? "" : ", ").append(node->opType);
        }
        return operators.size() > telling.size() ? name + " …" : name;
    }

    void add(const Unit& unit, GroupId parent, std::size_t layer = 0)
    {
        if (!unit.kind) {
            if (parent)
                m_groups[parent].nodes.push_back(m_graph[m_sequence.at(unit.begin)].node);
            return;
        }
        const bool isStack = unit.kind == GroupKind::Stack;
        const Unit& sample = isStack ? unit.parts.front() : unit;
        const std::vector<NodeId> nodes = boxesOf(sample);
        const Work work = m_motifs.describe(nodes);
        std::string name = unit.name;
        if (name.empty())
            name = layer > 0 ? "repeat " + std::to_string(layer) : describe(sample, work, nodes);
        const GroupId id = m_groups.add({.kind = *unit.kind,
            .scope = m_scope,
            .parent = parent,
            .name = isStack && name == work.main && name.find("→") != std::string::npos ? '(' + name + ')' : name,
            .work = name == work.text() ? ""
                : name == work.main     ? "with " + work.more
                                        : work.text(),
            .category = work.category});
        if (unit.kind != GroupKind::Module && (layer == 0 || !unit.name.empty()))
            m_namesakes[{parent, *unit.kind, m_groups[id].name}].push_back(id);
        for (std::size_t part = 0; part < unit.parts.size(); ++part)
            add(unit.parts[part], id, isStack ? part + 1 : 0);
    }

    const Model& m_model;
    ScopeId m_scope;
    FlowGraph m_graph;
    Sequence m_sequence;
    const Motifs& m_motifs;
    Room m_room;
    Table<GroupId, Group>& m_groups;
    std::uint32_t m_boxes = 0;
    std::map<std::tuple<GroupId, GroupKind, std::string>, std::vector<GroupId>> m_namesakes;
};

} // namespace
} // namespace grouping

void groupScope(const Model& model, const Names& names, const Arithmetic& arithmetic, const grouping::Motifs& motifs,
    ScopeId scope, Table<GroupId, Group>& groups)
{
    using namespace grouping;
    std::size_t nodes = 0;
    std::size_t calls = 0;
    for (const NodeId node : model[scope].nodes) {
        nodes += isConstantNode(model, node) ? 0 : 1;
        calls += model[node].callee ? 1 : 0;
    }
    const bool mustFit = scope == Model::main && model.nodes.size() > smallModel && nodes > mainRoom.boxes / 2;
    const bool isSmall = nodes <= smallScope && !mustFit;
    if (!isSmall || calls > 1)
        ScopeGrouper(model, names, arithmetic, motifs, scope, groups).run(isSmall);
}

} // namespace scopelens
