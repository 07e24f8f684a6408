#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/tracing/trace.h"
#include "model/onnx/reader.h"
#include "tests/support/large_models.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"
#include "tests/views/scenes.h"
#include "views/diagram/diagram_builder.h"

#include <QDirIterator>
#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// Also traces a few values, so that the lines of tags are checked.
QString faultsOf(const std::shared_ptr<const ResolvedModel>& resolved, const ViewState& view = {},
    const DrawingOptions& options = {})
{
    Scene scene = sceneOf(resolved, view, options);
    const std::size_t values = resolved->model.values.size();
    for (std::size_t value = 0; value < values; value += values / 20 + 1)
        scene.traces.push_back({elementsOf(*resolved, ValueId(value))});
    return (scene.diagram->notices + geometryFaults(scene)).mid(0, 5).join(u'\n');
}

} // namespace

class GeometryTest : public QObject {
    Q_OBJECT

private slots:
    void randomModelsInRandomViews()
    {
        for (unsigned seed = 0; seed < 60; ++seed) {
            const auto resolved = resolve(
                randomModel(seed, {.nodes = seed % 10 == 0 ? 900 : 70, .largestBody = seed % 20 == 0 ? 500 : 30}));
            std::mt19937 random(seed);
            const auto sometimes = [&] { return random() % 4 == 0; };
            const DrawingOptions options{.foldConstants = !sometimes(),
                .showNames = sometimes(),
                .showTypes = sometimes(),
                .leftToRight = sometimes()};
            ViewState view{.shortLists = seed % 3 == 0};
            for (const ScopeId scope : resolved->model.scopes.ids())
                view.chosen[{scope}] = !sometimes() || seed % 2 == 0;
            for (const NodeId node : resolved->model.nodes.ids()) {
                if (const auto call = clusterOfCall(*resolved, node, {}))
                    view.chosen[*call] = sometimes();
            }
            const QString faults = faultsOf(resolved, view, options);
            QVERIFY2(faults.isEmpty(), qPrintable(QString("seed %1: ").arg(seed) + faults));
        }
    }

    void excerptsAndSingleScopes()
    {
        for (unsigned seed = 0; seed < 25; ++seed) {
            const auto resolved = resolve(randomModel(seed));
            const Model& model = resolved->model;
            const ValueId value(seed * 7 % model.values.size());
            const ViewState around{.excerpt = {elementsOf(*resolved, value)}};
            QCOMPARE(faultsOf(resolved, around), "");
            const Scene scene = sceneOf(resolved, around);
            for (const Element& element : around.excerpt.around)
                QVERIFY(scene.diagram->locate({element}).value_or(Location{.exact = false}).exact);
            QCOMPARE(faultsOf(resolved, {.root = ClusterKey{ScopeId(seed % model.scopes.size())}}), "");
        }
    }

    void shapesThatAreHardToLayOut()
    {
        for (const bool leftToRight : {false, true}) {
            for (const ModelSpec& model : {decoderModel(10, true), reordered(decoderModel(10, false), 1),
                     irregularModel(1500), wideModel(2000), siblingIfsModel(400), manyCapturesModel(500)})
                QCOMPARE(faultsOf(resolve(model), {}, {.leftToRight = leftToRight}), "");
            QCOMPARE(faultsOf(resolve(decoderModel(20, true)), {.openDepth = 0, .shortLists = true},
                         {.leftToRight = leftToRight}),
                "");
        }
    }

    // Else the layers of a model make unequal pieces, each of which goes through Graphviz.
    void namesThatDifferOnlyInDigitsGetEqualBoxes()
    {
        for (std::string stem = "w"; stem.size() < 12; stem += 'i') {
            for (const auto& [one, other] :
                {std::pair(stem + "111111", stem + "404040"), {stem + ".1.key", stem + ".40.key"}}) {
                const Scene scene = sceneOf(resolve(ModelSpec{{.inputs = {{one, ""}, {other, ""}},
                    .nodes = {{"Add", {one, other}, {"y"}}},
                    .outputs = {{"y"}}}}));
                QCOMPARE(
                    scene.diagram->locate({ValueId(0)})->rect.size(), scene.diagram->locate({ValueId(1)})->rect.size());
            }
        }
    }

    void twoHundredLevels()
    {
        const Scene scene = sceneOf(resolve(deepModel(200)));
        QCOMPARE(scene.diagram->clusters.size(), 401U);
        QCOMPARE(geometryFaults(scene), QStringList());
    }

    void casesWithAndWithoutFaults() { checkFolder(sourcePath("tests/cases")); }

    void corpus()
    {
        SKIP_WITHOUT_CORPUS();
        checkFolder(corpusPath());
    }

    void togglingRedoesOnlyTheClusterAndItsAncestors()
    {
        const auto resolved = resolve(randomModel(3, {.nodes = 150}));
        DiagramBuilder builder(resolved);
        const auto before = builder.build({});
        const Cluster& deepest = *std::ranges::max_element(before->clusters, {}, &Cluster::depth);
        QVERIFY(deepest.depth > 1);
        const auto after = builder.build({.chosen = {{deepest.key, false}}});
        const auto isNew = [&](const Cluster& cluster) {
            return cluster.layout != before->clusters[before->clusterByKey.at(cluster.key)].layout;
        };
        QCOMPARE(std::ranges::count_if(after->clusters, isNew), deepest.depth + 1);
    }

    void aClosedClusterKeepsItsPorts()
    {
        const auto resolved = resolve(manyCapturesModel(3));
        const Scene scene = sceneOf(resolved, {.openDepth = 0});
        const ClusterLayout& branch = *scene.diagram->clusters[ClusterId(1)].layout;
        QVERIFY(!branch.open);
        QCOMPARE(branch.title, "then_branch");
        QCOMPARE(branch.summary, "3 nodes, 4 captures");
        QCOMPARE(std::ranges::count(branch.entries, true, &Port::captured), 4);
    }

    void unmatchedSlotsAreMarked()
    {
        GraphSpec two = returning("x");
        two.outputs.push_back({"r"});
        two.inputs.push_back({"spare"});
        const Scene scene = sceneOf(resolve(ModelSpec{{.inputs = {{"flag", "bool[]"}, {"x"}},
            .nodes = {ifNode("flag", {"y", "z"}, two, returning("x"))},
            .outputs = {{"y"}, {"z"}}}}));
        const auto marked = [&](unsigned cluster) {
            return std::ranges::count(
                scene.diagram->clusters[ClusterId(cluster)].layout->items, true, &Item::unmatched);
        };
        QCOMPARE(marked(0), 1); // The owner's second output, which the else branch lacks.
        QCOMPARE(marked(1), 1); // The input that nothing feeds.
    }

    void foldedConstantsSayWhichOperandTheyAre()
    {
        const AttributeSpec many{"value_ints", std::vector<std::int64_t>{1000001, 1000002, 1000003, 4}};
        const Scene scene = sceneOf(resolve(ModelSpec{{.inputs = {{"x"}},
            .initializers = {{"w", "float32[]"}},
            .nodes = {{"Constant", {}, {"c"}, "", {many}}, {"Div", {"w", "x"}, {"a"}}, {"Reshape", {"a", "c"}, {"b"}},
                {"Sum", {"b", "w", "c"}, {"y"}}}}}));
        QStringList rows;
        for (const Item& item : scene.diagram->clusters.begin()->layout->items) {
            if (item.kind == Item::Kind::Folded)
                rows.append(item.text + u' ' + item.detail);
        }
        QCOMPARE(rows.join("; "), "A = 0; shape = [1000001, 1000002, …]; w = 0; #2 = [1000001, 1000002, …]");
    }

    void aPillIsAsWideAsTheShortNamesThatItShows()
    {
        const auto widthWith = [](const char* type) {
            const Scene scene =
                sceneOf(resolve(ModelSpec{{.inputs = {{"x", type}}, .nodes = {{"Relu", {"x"}, {"y"}}}}}), {},
                    {.showTypes = true});
            return std::ranges::find(scene.diagram->clusters.begin()->layout->items, Item::Kind::Input, &Item::kind)
                ->rect.width();
        };
        QCOMPARE(widthWith("int64[batch_size,sequence_length]"), widthWith("int64[batch,seq]"));
        // Two names with one short form both stay whole.
        QVERIFY(widthWith("int64[batch_size,batch_count]") > widthWith("int64[batch,seq]"));
    }

    void aConstantIsShortenedByItsElements_data()
    {
        QTest::addColumn<QString>("attribute");
        QTest::addColumn<QString>("shown");
        const auto row = [](const char* attribute, const char* shown) {
            QTest::newRow(attribute) << attribute << shown;
        };
        row("name: 'value_float' type: FLOAT f: 0.35355338", "= 0.35355");
        row("name: 'value_float' type: FLOAT f: 16777216", "= 16777216");
        row("name: 'value_ints' type: INTS ints: [9223372036854775807, -9223372036854775807]", "= [max, -max]");
        row("name: 'value_string' type: STRING s: 'v1.23456789'", R"(= "v1.23456789")");
        row("name: 'value_string' type: STRING s: '9223372036854775807'", R"(= "9223372036854775807")");
        row("name: 'value_strings' type: STRINGS strings: ['one', 'two, three, four, five']", R"(= ["one", …])");
    }

    void aConstantIsShortenedByItsElements()
    {
        QFETCH(const QString, attribute);
        const Scene scene = sceneOf(std::make_shared<ResolvedModel>(
            readModelBytes("ir_version: 8 graph { node { op_type: 'Constant' output: 'c' attribute { "
                    + attribute.toStdString() + " } } node { op_type: 'Identity' input: 'c' output: 'y' } }",
                "constant.txtpb")));
        const std::vector<Item>& items = scene.diagram->clusters.begin()->layout->items;
        const auto row = std::ranges::find(items, Item::Kind::Folded, &Item::kind);
        QVERIFY(row != items.end());
        QTEST(row->detail, "shown");
    }

    void trainingOutputsNameTheirWeights()
    {
        const Scene scene = sceneOf(resolve(sourcePath("tests/cases/ok_training.txtpb")));
        QStringList details;
        for (const Cluster& cluster : scene.diagram->clusters)
            std::ranges::transform(cluster.layout->items, std::back_inserter(details), &Item::detail);
        QVERIFY(details.contains("updates w") && details.contains("initializes w"));
    }

    void shortNamesKeepTheNumbersInTheirMiddle()
    {
        const std::string name = "decoder.block.3.sublayer.1.self_attention.norm.weight";
        const auto resolved = resolve(ModelSpec{{.inputs = {{name}}}});
        QCOMPARE(sceneOf(resolved).diagram->clusters.begin()->layout->items.front().text, "decoder…3…1…norm.weight");
    }

    void shortNamesKeepTheLayerNumber()
    {
        const auto resolved = resolve(decoderModel(12, true));
        const Scene scene = sceneOf(resolved, {.openDepth = 0});
        const auto location = scene.diagram->locate({valueNamed(resolved->model, "model.layers.11.post_norm.weight")});
        QCOMPARE(
            scene.diagram->clusters[location->cluster].layout->items[*location->item].text, "…11.post_norm.weight");
    }

    void clusterIdsLeadBackToTheirClusters()
    {
        const auto resolved = resolve(randomModel(5, {.nodes = 120, .functions = 3}));
        ViewState view;
        for (const NodeId node : resolved->model.nodes.ids()) {
            if (const auto call = clusterOfCall(*resolved, node, {}))
                view.chosen[*call] = true;
        }
        QVERIFY(!view.chosen.empty());
        const Scene scene = sceneOf(resolved, view);
        for (const Cluster& cluster : scene.diagram->clusters)
            QVERIFY(findCluster(*resolved, clusterPath(*resolved, cluster.key)) == cluster.key);
        QVERIFY(!findCluster(*resolved, "main/9999.call"));
    }

private:
    static void checkFolder(const QString& folder)
    {
        int checked = 0;
        for (QDirIterator files(
                 folder, {"*.onnx", "*.onnxtxt", "*.textproto", "*.txtpb"}, QDir::Files, QDirIterator::Subdirectories);
            files.hasNext(); ++checked) {
            const QString faults = faultsOf(resolve(files.next()));
            QVERIFY2(faults.isEmpty(), qPrintable(files.fileName() + ": " + faults));
        }
        QVERIFY(checked > 0);
    }
};

SCOPELENS_SUITE(GeometryTest)
#include "geometry_test.moc"
