#include "model/analysis/grouping/group_facts.h"
#include "model/analysis/names/components.h"
#include "model/analysis/tracing/search.h"
#include "tests/support/large_models.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/scrambling.h"
#include "tests/support/suite.h"

#include <QTest>

#include <set>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// Layers of four named nodes in a chain. `change` may alter each layer's Softmax.
ModelSpec layeredModel(int layers, const std::function<void(int, NodeSpec&)>& change = {})
{
    GraphSpec graph{.inputs = {{"h0"}}};
    for (int layer = 0; layer < layers; ++layer) {
        const std::string path = "/net/layers." + std::to_string(layer) + "/";
        const std::string input = "h" + std::to_string(layer);
        graph.initializers.push_back({path + "w"});
        graph.nodes.push_back({"Mul", {input, path + "w"}, {path + "a"}, path + "attn/Mul"});
        graph.nodes.push_back({"Softmax", {path + "a"}, {path + "b"}, path + "attn/Softmax", {{"axis", -1}}});
        if (change)
            change(layer, graph.nodes.back());
        graph.nodes.push_back({"Relu", {path + "b"}, {path + "c"}, path + "Relu"});
        graph.nodes.push_back({"Add", {input, path + "c"}, {"h" + std::to_string(layer + 1)}, path + "Add"});
    }
    graph.outputs = {{"h" + std::to_string(layers)}};
    return {graph};
}

QString outermost(const ResolvedModel& resolved, ScopeId scope = Model::main)
{
    QStringList titles;
    for (const GroupId id : resolved.groups.outermostIn(scope)) {
        const Group& group = resolved.groups[id];
        titles.append(QString::fromStdString(
            group.name + (group.kind == GroupKind::Stack ? " x" + std::to_string(group.children.size()) : "")));
    }
    return titles.join("; ");
}

std::size_t tallestStack(const ResolvedModel& resolved)
{
    std::size_t layers = 0;
    for (const GroupId id : resolved.groups.ids()) {
        if (resolved.groups[id].kind == GroupKind::Stack)
            layers = std::max(layers, resolved.groups[id].children.size());
    }
    return layers;
}

/// With the children of `parent` closed, whether they and its nodes form a cycle.
bool hasCycle(const ResolvedModel& resolved, ScopeId scope, GroupId parent)
{
    const Groups& groups = resolved.groups;
    const std::vector<NodeId> nodes = parent ? groups.nodesWithin(parent) : resolved.model[scope].nodes;
    std::map<Element, std::uint32_t> boxes;
    std::map<NodeId, std::uint32_t> boxOf;
    for (const NodeId node : nodes) {
        Element box = node;
        for (GroupId group = groups.of(node); group != parent; group = groups[group].parent)
            box = group;
        boxOf[node] = boxes.try_emplace(box, boxes.size()).first->second;
    }
    Successors graph(boxes.size());
    for (const NodeId node : nodes) {
        for (const ValueId output : resolved.model[node].outputs) {
            for (const ReadId read : output ? resolved.names.readsOf(output) : std::span<const ReadId>()) {
                if (const auto reader = boxOf.find(readerIn(resolved.model, resolved.names[read], scope));
                    reader != boxOf.end())
                    graph[boxOf[node]].push_back(reader->second);
            }
        }
    }
    const std::vector<std::uint32_t> components = strongComponents(graph);
    return std::set(components.begin(), components.end()).size() != boxes.size();
}

QString faultOf(const ResolvedModel& resolved)
{
    const Groups& groups = resolved.groups;
    std::set<NodeId> seen;
    for (const GroupId id : groups.ids()) {
        const Group& group = groups[id];
        const auto belongs = [&](NodeId node) {
            return resolved.model[node].scope == group.scope && groups.of(node) == id && seen.insert(node).second;
        };
        if (group.size == 0 || !std::ranges::all_of(group.nodes, belongs))
            return "a group is empty, or holds a node that is not its own";
        if (group.kind == GroupKind::Stack && (!group.nodes.empty() || group.children.size() < 2))
            return "a stack holds other things than layers";
        if (hasCycle(resolved, group.scope, id))
            return "the children of a group form a cycle";
    }
    const auto isCyclic = [&](ScopeId scope) { return hasCycle(resolved, scope, {}); };
    return std::ranges::any_of(resolved.model.scopes.ids(), isCyclic) ? "the groups of a scope form a cycle" : "";
}

} // namespace

class GroupsTest : public QObject {
    Q_OBJECT

private slots:
    void groupsPartitionEachScopeWithoutCycles()
    {
        std::size_t groups = 0;
        for (unsigned seed = 0; seed < 60; ++seed) {
            const ModelSpec model =
                randomModel(seed, {.nodes = 300, .ownerPercent = seed % 2 == 0 ? 3 : 15, .largestBody = 120});
            const auto resolved = resolve(seed % 3 == 0 ? model : withRandomModules(model, seed));
            QVERIFY2(faultOf(*resolved).isEmpty(), qPrintable(QString::number(seed) + ": " + faultOf(*resolved)));
            groups += resolved->groups.size();
        }
        QCOMPARE_GT(groups, 600U);
        for (const ModelSpec& model :
            {decoderModel(6, true), irregularModel(1500), wideModel(2000), siblingIfsModel(100)})
            QCOMPARE(faultOf(*resolve(model)), "");
    }

    void aSmallScopeIsLeftAlone() { QVERIFY(resolve(layeredModel(10))->groups.empty()); }

    void equalLayersAreOneStack()
    {
        const auto resolved = resolve(layeredModel(20));
        QCOMPARE(outermost(*resolved), "layers.0–19 x20");
        QCOMPARE(resolved->groups.modulePath(resolved->groups.of(NodeId(4 * 17))), "layers.17/attn");
        const GroupFacts facts = factsOf(*resolved, {resolved->groups, GroupId(0)});
        QCOMPARE(std::pair(facts.nodes, facts.parameters), std::pair(std::size_t{80}, std::uint64_t{40}));
    }

    void aLayerThatDiffersStandsApart_data()
    {
        QTest::addColumn<QString>("difference");
        QTest::newRow("operator") << "Only here: LogSoftmax. Only there: Softmax.";
        QTest::newRow("attribute") << "Only here: Softmax (axis = 0). Only there: Softmax (axis = -1).";
        QTest::newRow("wiring") << "The same nodes, but connected otherwise.";
    }

    void aLayerThatDiffersStandsApart()
    {
        QFETCH(QString, difference);
        const std::string_view what = QTest::currentDataTag();
        const auto resolved = resolve(layeredModel(20, [&](int layer, NodeSpec& softmax) {
            if (layer == 7 && what == "operator")
                softmax.opType = "LogSoftmax";
            else if (layer == 7 && what == "attribute")
                softmax.attributes = {{"axis", 0}};
            else if (layer == 7)
                softmax.inputs = {"h7"};
        }));
        QCOMPARE(outermost(*resolved), "layers.0–6 x7; layers.7; layers.8–19 x12");
        QCOMPARE(differenceFromStack(*resolved, resolved->groups.outermostIn(Model::main)[1])->text, difference);
    }

    void layersAreFoundWithoutNames()
    {
        for (unsigned seed = 0; seed < 3; ++seed) {
            QCOMPARE(tallestStack(*scrambled(*resolve(layeredModel(20)), seed)), 20U);
            QCOMPARE_GE(tallestStack(*scrambled(*resolve(decoderModel(12, true)), seed)), 11U);
        }
    }

    void aChainOfEqualCallsStacks()
    {
        ModelSpec model{{.inputs = {{"v0"}}, .outputs = {{"v6"}}},
            {{"F", {.inputs = {{"a"}}, .nodes = {{"Neg", {"a"}, {"b"}}}, .outputs = {{"b"}}}}}};
        for (int call = 0; call < 6; ++call)
            model.graph.nodes.push_back(
                {"F", {"v" + std::to_string(call)}, {"v" + std::to_string(call + 1)}, "", {}, "local"});
        QCOMPARE(outermost(*resolve(model)), "F x6");
    }

    void pathsComeFromPyTorchsMetadata()
    {
        for (const bool asList : {true, false}) {
            const auto nameless = scrambled(*resolve(layeredModel(12)), 1);
            const auto copy = std::make_shared<Model>(nameless->model);
            for (const NodeId node : copy->nodes.ids()) {
                const std::string layer = "layers." + std::to_string(node.index() / 4);
                copy->nodes[node].metadata = {asList
                        ? Property{"pkg.torch.onnx.name_scopes", "['', 'm', 'm." + layer + "', 'op']"}
                        : Property{"namespace", ": Net/" + layer + ": Layer/op: aten.op"}};
            }
            QCOMPARE(outermost(ResolvedModel(copy)), "layers.0–11 x12");
        }
    }

    void arithmeticFoldsIntoItsReader()
    {
        const auto resolved = resolve(ModelSpec{{.inputs = {{"x"}},
            .initializers = {{"zero", "int64[]"}},
            .nodes = {{"Reshape", {"x", "n"}, {"y"}}, {"Gather", {"s", "zero"}, {"n"}}, {"Shape", {"x"}, {"s"}},
                {"Size", {"x"}, {"size"}}, {"RandomNormalLike", {"zero"}, {"noise"}}, {"Add", {"y", "noise"}, {"z"}}},
            .outputs = {{"z"}, {"size"}}}});
        std::vector<ReadId> rows;
        for (const NodeId node : resolved->model.nodes.ids())
            rows.push_back(resolved->arithmetic.rowOf(node));
        const ReadId shape = resolved->names.input(NodeId(0), 1);
        QCOMPARE(rows, (std::vector<ReadId>{{}, shape, shape, {}, {}, {}}));
    }

    void severalWordsFindANodeByItsModule()
    {
        const auto report = makeReport(resolve(layeredModel(20)), {.infer = false});
        const SearchIndex index(*report->resolved);
        for (const int layer : {1, 17}) {
            const SearchResult found = index.find(report->roles, {QStringLiteral("layers.%1 softmax").arg(layer)});
            QCOMPARE(found.hits.size(), 1U);
            QCOMPARE(found.hits.front().element, Element(NodeId(4 * layer + 1)));
        }
    }

    void realExports_data()
    {
        QTest::addColumn<unsigned>("layers");
        QTest::newRow("llama_80l_flat_with_past") << 79U;
        QTest::newRow("gpt2_12l_decoder_model_merged") << 11U;
        QTest::newRow("torchscript_moe_12l_96_ifs") << 12U;
        QTest::newRow("llama_32l_modules_as_functions") << 31U;
        QTest::newRow("t5_6l_scripted_greedy_loop") << 5U;
    }

    void realExports()
    {
        SKIP_WITHOUT_CORPUS();
        QFETCH(unsigned, layers);
        const auto resolved = resolve(corpusPath(QStringLiteral("exported/%1.onnx").arg(QTest::currentDataTag())));
        for (const auto& model : {resolved, scrambled(*resolved, 1)}) {
            QCOMPARE(faultOf(*model), "");
            QCOMPARE_GE(tallestStack(*model), layers);
        }
    }
};

SCOPELENS_SUITE(GroupsTest)
#include "groups_test.moc"
