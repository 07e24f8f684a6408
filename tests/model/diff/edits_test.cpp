#include "model/diff/comparison.h"
#include "tests/support/large_models.h"
#include "tests/support/random_model.h"
#include "tests/support/scrambling.h"
#include "tests/support/suite.h"

#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

enum class Edit : std::uint8_t { Operator, Attribute, Weight, Capture, AddNode, RemoveNode };

/// A random model and the same with one edit. The edited node or weight is the only one with its name.
struct EditedModel {
    Both<ModelSpec> specs;
    std::string name;
    ChangeKind kind = ChangeKind::NodeChanged;
};

ModelSpec distinctModel(unsigned seed)
{
    ModelSpec model = randomModel(seed, {.nodes = 40 + static_cast<int>(seed % 5) * 30});
    int count = 0;
    for (GraphSpec* graph : graphsOf(model)) {
        for (ValueSpec& weight : graph->initializers)
            weight.lastBytes = std::to_string(++count);
        for (NodeSpec& node : graph->nodes) {
            node.name = "n" + std::to_string(++count);
            if (node.opType == "Tanh")
                node = {"Softmax", node.inputs, node.outputs, node.name, {{"axis", 0}}};
        }
    }
    return model;
}

void renameReads(GraphSpec& graph, const std::string& from, const std::string& to)
{
    for (NodeSpec& node : graph.nodes) {
        std::ranges::replace(node.inputs, from, to);
        for (AttributeSpec& attribute : node.attributes) {
            if (auto* body = std::get_if<GraphSpec>(&attribute.value))
                renameReads(*body, from, to);
            if (auto* bodies = std::get_if<std::vector<GraphSpec>>(&attribute.value))
                std::ranges::for_each(*bodies, [&](GraphSpec& each) { renameReads(each, from, to); });
        }
    }
}

/// Returns false where the edit does not suit the node.
bool apply(Edit edit, const ResolvedModel& before, NodeId id, EditedModel& edited)
{
    const Node& node = before.model[id];
    GraphSpec& graph = *graphsOf(edited.specs[After])[node.scope.index()];
    NodeSpec& spec = graph.nodes[node.position];
    if (!node.bodies.empty() || node.callee || node.is("Identity"))
        return false;
    const Read& read = before.names[before.names.input(id, 0)];
    edited.name = spec.name;
    switch (edit) {
    case Edit::Operator:
        spec.opType = spec.inputs.size() == 1 ? "Abs" : "Min";
        return spec.attributes.empty();
    case Edit::Attribute:
        spec.attributes = {{"axis", 1}};
        return node.is("Softmax");
    case Edit::Weight:
        edited.kind = ChangeKind::WeightChanged;
        if (before.model[read.value].tensor)
            graphsOf(edited.specs[After])[before.model[read.value].scope.index()]
                ->initializers[before.model[read.value].slot]
                .lastBytes = "other";
        return static_cast<bool>(before.model[read.value].tensor);
    case Edit::Capture:
        edited.kind = ChangeKind::ReadRetargeted;
        spec.inputs[0] = spec.inputs[0] == "x0_0" ? "x0_1" : "x0_0";
        return read.captured();
    case Edit::AddNode: {
        edited = {edited.specs, "added", ChangeKind::NodeAdded};
        GraphSpec& same = *graphsOf(edited.specs[After])[node.scope.index()];
        const std::string source = std::exchange(same.nodes[node.position].inputs[0], "added_result");
        same.nodes.insert(same.nodes.begin() + node.position, {"Floor", {source}, {"added_result"}, "added"});
        return true;
    }
    case Edit::RemoveNode:
        break;
    }
    edited.kind = ChangeKind::NodeRemoved;
    const NodeSpec gone = spec;
    graph.nodes.erase(graph.nodes.begin() + node.position);
    renameReads(graph, gone.outputs[0], gone.inputs[0]);
    return gone.inputs.size() == 1 && std::ranges::count(graph.outputs, gone.outputs[0], &ValueSpec::name) == 0;
}

/// Whether nothing but names tells the two apart, so that either is a right answer.
bool areTwins(const ResolvedModel& resolved, NodeId left, NodeId right)
{
    const Node& first = resolved.model[left];
    const Node& second = resolved.model[right];
    return first.scope == second.scope && first.opType == second.opType
        && (std::ranges::equal(first.inputs, second.inputs) || first.inputs[0] == resolved.model[second.outputs[0]].name
            || second.inputs[0] == resolved.model[first.outputs[0]].name);
}

NodeId nodeNamed(const Model& model, std::string_view name)
{
    const auto found = std::ranges::find(model.nodes, name, &Node::name);
    return NodeId(found - model.nodes.begin());
}

class EditsTest : public QObject {
    Q_OBJECT

private slots:
    void scramblingAloneGivesOnlyRenames()
    {
        for (unsigned seed = 0; seed < 100; ++seed) {
            const auto model = resolve(seed % 2 == 0 ? distinctModel(seed) : randomModel(seed));
            const auto comparison = compareModels(pairModels({model, scrambled(*model, seed)}));
            QVERIFY2(comparison->changes.front().kind == ChangeKind::Renamed,
                qUtf8Printable(QString::number(seed) + ": " + comparison->changes.front().text.plain()));
            QCOMPARE(comparison->pairing->nodes.all().size(), model->model.nodes.size());
        }
    }

    void manyRenamesAreListedOnceAndInOrder()
    {
        const auto model = resolve(irregularModel(3001));
        const auto comparison = compareModels(pairModels({model, scrambled(*model, 1)}));
        std::vector<NodeId> renamed;
        for (const Change& change : comparison->changes) {
            if (const auto* node = std::get_if<NodeId>(&change.elements[Before].front()))
                renamed.push_back(*node);
        }
        QVERIFY(std::ranges::equal(renamed, model->model.nodes.ids()));
    }

    void oneEditIsOneChangeAtItsPlace()
    {
        const unsigned seeds = seedCount(600);
        QStringList failures;
        for (unsigned seed = 0; seed < seeds; ++seed) {
            const auto edit = static_cast<Edit>(seed % 6);
            const ModelSpec spec = distinctModel(seed);
            const auto before = resolve(spec);
            std::mt19937 random(seed);
            EditedModel edited;
            NodeId node;
            for (int trial = 0; trial < 200 && !node; ++trial) {
                edited = {{spec, spec}};
                const NodeId candidate(random() % before->model.nodes.size());
                node = apply(edit, *before, candidate, edited) ? candidate : NodeId();
            }
            if (!node)
                continue;
            const auto after = resolve(edited.specs[After]);
            std::deque<Change> changes = compareModels(pairModels({before, scrambled(*after, seed)}))->changes;
            std::erase_if(changes, [](const Change& change) { return change.kind == ChangeKind::Renamed; });

            const auto isAtItsPlace = [&](const Change& change) {
                if (edit == Edit::Weight)
                    return change.places[Before]->element == Element(before->names[before->names.input(node, 0)].value);
                if (edit == Edit::AddNode)
                    return change.places[After]->node == nodeNamed(after->model, edited.name);
                return change.places[Before]->node == node || areTwins(*before, change.places[Before]->node, node);
            };
            if (changes.size() == 1 && changes[0].kind == edited.kind && isAtItsPlace(changes[0]))
                continue;
            failures.append(QStringLiteral("Seed %1, edit %2 of %3:").arg(seed).arg(seed % 6).arg(edited.name.c_str()));
            for (const Change& change : changes | std::views::take(4))
                failures.back() += u' ' + change.text.plain() + u';';
        }
        for (const QString& failure : failures)
            qWarning().noquote() << failure;
        QCOMPARE(failures.size(), 0);
    }
};

} // namespace

SCOPELENS_SUITE(EditsTest)
#include "edits_test.moc"
