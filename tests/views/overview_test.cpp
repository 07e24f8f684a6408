#include "model/analysis/tracing/trace.h"
#include "tests/support/large_models.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/scrambling.h"
#include "tests/support/suite.h"
#include "tests/views/scenes.h"
#include "views/diagram/overview.h"
#include "views/diagram/paint/highlight.h"
#include "views/export/export.h"
#include "views/export/export_page.h"

#include <QDirIterator>
#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

Scene overviewOf(const std::shared_ptr<const ResolvedModel>& resolved)
{
    DiagramBuilder builder(resolved);
    return {builder.build(overview(builder, overviewOptions), overviewOptions), makeReport(resolved, {.infer = false})};
}

QString faultOfOverview(const std::shared_ptr<const ResolvedModel>& resolved)
{
    const Scene scene = overviewOf(resolved);
    const QSizeF size = scene.diagram->size;
    std::size_t boxes = 0;
    for (const Cluster& cluster : scene.diagram->clusters)
        boxes +=
            std::ranges::count(cluster.layout->items, Item::Kind::Node, &Item::kind) + (cluster.layout->open ? 0 : 1);
    if (size != size.boundedTo(overviewSize) || boxes + scene.diagram->clusters.size() < 4)
        return QStringLiteral("%1 boxes in %2 by %3").arg(boxes).arg(size.width()).arg(size.height());
    return geometryFaults(scene).value(0);
}

ViewState randomView(const ResolvedModel& resolved, std::mt19937& random)
{
    ViewState view{.shortLists = random() % 4 != 0};
    const auto sometimes = [&] { return random() % 3 == 0; };
    for (const ScopeId scope : resolved.model.scopes.ids())
        view.chosen[{scope}] = !sometimes();
    for (const GroupId group : resolved.groups.ids()) {
        const ClusterKey key{resolved.groups[group].scope, {}, group};
        view.chosen[key] = !sometimes();
        if (sometimes())
            view.spread.insert(key);
    }
    for (const NodeId node : resolved.model.nodes.ids()) {
        if (const auto call = clusterOfCall(resolved, node, {}))
            view.chosen[*call] = sometimes();
        if (random() % 20 == 0)
            view.unfolded.insert(node);
    }
    return view;
}

/// With shape arithmetic and constants, some of them captured.
std::shared_ptr<const ResolvedModel> noisyModel(unsigned seed)
{
    if (seed % 8 == 0)
        return resolve(decoderModel(5, seed % 16 == 0));
    ModelSpec model = randomModel(seed, {.nodes = 220, .ownerPercent = seed % 2 == 0 ? 4 : 15, .largestBody = 90});
    std::mt19937 random(seed);
    for (GraphSpec* graph : graphsOf(model)) {
        for (NodeSpec& node : graph->nodes) {
            if (node.inputs.size() == 1 && node.attributes.empty() && node.domain.empty() && random() % 3 == 0)
                node.opType = random() % 3 == 0 ? "Identity" : "Shape";
        }
    }
    return resolve(seed % 3 == 0 ? model : withRandomModules(model, seed));
}

QStringList textsOf(const Scene& scene, Item::Kind kind)
{
    QStringList texts;
    for (const Cluster& cluster : scene.diagram->clusters) {
        for (const Item& item : cluster.layout->items) {
            if (item.kind == kind)
                texts.append((item.text + u' ' + item.detail).trimmed());
        }
    }
    return texts;
}

} // namespace

class OverviewTest : public QObject {
    Q_OBJECT

private slots:
    void randomViewsWithGroupsAndFolds()
    {
        for (unsigned seed = 0; seed < 48; ++seed) {
            const auto resolved = noisyModel(seed);
            std::mt19937 random(seed);
            const DrawingOptions options{.foldConstants = seed % 7 != 0,
                .leftToRight = seed % 5 == 0,
                .groups = seed % 6 != 1,
                .foldShapes = seed % 6 != 2,
                .showAttributes = true};
            ViewState view = randomView(*resolved, random);
            if (seed % 9 == 4 && !resolved->groups.empty())
                view.root = clusterOf(*resolved, {GroupId(random() % resolved->groups.size())});
            Scene scene = sceneOf(resolved, view, options);
            for (std::size_t value = 0; value < resolved->model.values.size(); value += 11)
                scene.traces.push_back({elementsOf(*resolved, ValueId(value))});
            const QStringList faults = geometryFaults(scene);
            QVERIFY2(faults.isEmpty(), qPrintable(QString::number(seed) + ": " + faults.mid(0, 4).join(u'\n')));
            QVERIFY(sceneAsSvg(scene).endsWith("</svg>\n"));
        }
    }

    void everyCapturedReadCanBeTracedWhateverIsClosed()
    {
        std::size_t traced = 0;
        for (unsigned seed = 1; seed < 10; ++seed) {
            const auto resolved = noisyModel(seed);
            std::mt19937 random(seed);
            const ViewState view = randomView(*resolved, random);
            DiagramBuilder builder(resolved);
            for (const ReadId id : resolved->names.reads().ids()) {
                const Read& read = resolved->names[id];
                if (!read.captured() || random() % 6 != 0)
                    continue;
                const auto diagram = builder.build(revealing(*resolved, view, {id}), overviewOptions);
                const Highlight highlight(*diagram, std::array{Trace{{id}}});
                for (const Element& end : {Element(id), Element(read.value)}) {
                    const auto place = diagram->locate({end});
                    QVERIFY2(place && place->item, qPrintable(QString::number(seed) + ": " + traceText(*resolved, id)));
                    QVERIFY(highlight.on(*diagram->clusters[place->cluster].layout)->items[*place->item]);
                }
                // Each border between them has its leg of the line.
                const ClusterId home = diagram->locate({read.value})->cluster;
                for (ClusterId cluster = diagram->locate({id})->cluster; cluster && cluster != home;
                    cluster = diagram->clusters[cluster].parent) {
                    const Cluster& crossed = diagram->clusters[cluster];
                    const Highlight::Parts* parts = highlight.on(*crossed.layout);
                    if (resolved->model[crossed.key.scope].depth
                        > resolved->model[resolved->model[read.value].scope].depth)
                        QVERIFY(parts && (std::ranges::count(parts->wires, true) > 0 || !parts->drawnLines.empty()));
                }
                ++traced;
            }
        }
        QCOMPARE_GT(traced, 100U);
    }

    void anyShapeOfModelFitsOneScreen()
    {
        for (const ModelSpec& model :
            {decoderModel(30, false), decoderModel(10, true), irregularModel(3000), wideModel(2000),
                siblingIfsModel(300), manyCapturesModel(500), deepModel(40), randomModel(1, {.nodes = 900})}) {
            const auto resolved = resolve(model);
            QCOMPARE(faultOfOverview(resolved), "");
            QCOMPARE(faultOfOverview(scrambled(*resolved, 1)), "");
        }
    }

    void everyLargeRealModelFitsOneScreen()
    {
        SKIP_WITHOUT_CORPUS();
        int checked = 0;
        for (const char* folder : {"exported", "public/silero", "wild", "rewritten"}) {
            for (QDirIterator files(corpusPath(folder), {"*.onnx"}); files.hasNext();) {
                const auto resolved = resolve(files.next());
                if (resolved->model.nodes.size() <= 150)
                    continue;
                const QString faults = faultOfOverview(resolved) + faultOfOverview(scrambled(*resolved, 1));
                QVERIFY2(faults.isEmpty(), qPrintable(files.fileName() + ": " + faults));
                ++checked;
            }
        }
        QCOMPARE_GT(checked, 25);
    }

    void controlFlowIsSeenFirst()
    {
        SKIP_WITHOUT_CORPUS();
        for (const auto& [name, opType] :
            {std::pair("t5_6l_scripted_greedy_loop", "Loop"), {"torchscript_moe_12l_96_ifs", "If"}}) {
            const auto resolved = resolve(corpusPath(QStringLiteral("exported/%1.onnx").arg(name)));
            for (const auto& model : {resolved, scrambled(*resolved, 1)})
                QVERIFY(!textsOf(overviewOf(model), Item::Kind::FrameTitle).filter(opType).isEmpty());
        }
    }

    void foldingHalvesThePicture()
    {
        SKIP_WITHOUT_CORPUS();
        for (const auto& [name, most] :
            {std::pair("public/silero/silero_vad.onnx", 26e6), {"exported/torchscript_rnnt_nested_loops.onnx", 9e6}}) {
            const Scene scene = sceneOf(resolve(corpusPath(name)), {.shortLists = true}, {.foldShapes = true});
            const QSizeF size = ExportPage(scene, {}).size();
            QCOMPARE_LT(size.width() * size.height(), most);
        }
    }

    void aCapturedConstantShowsItsValueAndStaysACapture()
    {
        const GraphSpec adds{.nodes = {{"Add", {"x", "zero"}, {"r"}}}, .outputs = {{"r"}}};
        const auto resolved = resolve(ModelSpec{{.inputs = {{"c", "bool[]"}, {"x"}},
            .initializers = {{"zero", "float32[]"}},
            .nodes = {ifNode("c", {"y"}, adds, returning("x"))},
            .outputs = {{"y"}}}});
        const Scene scene = sceneOf(resolved, {}, {.foldShapes = true});
        QCOMPARE(textsOf(scene, Item::Kind::Tag), QStringList{"zero = 0 ↑1"});
        QCOMPARE(textsOf(scene, Item::Kind::Node), QStringList{"Add"}); // The branch that passes x on has no box.
        QCOMPARE(sceneAsSvg(scene).count("class=\"capture\""), 3);
    }

    void aChainOfCallsRunsStraightDown()
    {
        ModelSpec model{{.inputs = {{"v0"}}, .outputs = {{"v3"}}},
            {{"F", {.inputs = {{"a"}, {"w"}}, .nodes = {{"Mul", {"a", "w"}, {"b"}}}, .outputs = {{"b"}}}}}};
        FunctionSpec outer{"G", {.inputs = {{"v0"}}, .outputs = {{"v3"}}}};
        NodeSpec call{"G", {"v0"}, {"v3"}, "", {}, "local"};
        for (const std::string step : {"0", "1", "2"}) {
            model.graph.initializers.push_back({"w" + step, "float32[64]"});
            call.inputs.push_back("w" + step);
            outer.body.inputs.push_back({"p" + step});
            outer.body.nodes.push_back(
                {"F", {"v" + step, "p" + step}, {"v" + std::to_string(std::stoi(step) + 1)}, "", {}, "local"});
        }
        model.graph.nodes = {call};
        model.functions.push_back(outer);
        const auto resolved = resolve(model);
        const Scene scene = sceneOf(resolved, {.shortLists = true}, {.foldShapes = true});
        std::set<double> centres;
        for (const NodeId node : resolved->model[resolved->model[FunctionId(1)].body].nodes)
            centres.insert(std::round(scene.diagram->locate({node})->rect.center().x()));
        QCOMPARE(centres.size(), 1U);
    }

    void labelsSayWhatMatters()
    {
        const std::vector<std::int64_t> threeByThree{3, 3};
        const auto resolved =
            resolve(ModelSpec{{.inputs = {{"x", "float32[unsqueezed_batch_size,unsqueezed_sequence,8]"}},
                .nodes = {{"Cast", {"x"}, {"a"}, "", {{"to", 10}}},
                    {"MaxPool", {"a"}, {"b"}, "",
                        {{"kernel_shape", threeByThree}, {"strides", std::vector<std::int64_t>{1, 1}}}}}}});
        const Scene scene = sceneOf(resolved, {}, {.showAttributes = true});
        QCOMPARE(textsOf(scene, Item::Kind::Attributes), (QStringList{"to float16", "kernel 3×3"}));
        QCOMPARE(textsOf(scene, Item::Kind::Input), QStringList{"x float32[…,unsqueezed_sequence,8]"});
        QVERIFY(sceneAsSvg(scene).contains(">#1<"));
    }

    void aPartitionSaysWhereItRuns()
    {
        SKIP_WITHOUT_CORPUS();
        QDirIterator files(
            corpusPath("public"), {"glow_custom_dag_multi_op.onnxtxt"}, QDir::Files, QDirIterator::Subdirectories);
        const Scene scene = sceneOf(resolve(files.next()));
        QVERIFY(scene.diagram->clusters[ClusterId(1)].layout->summary.startsWith("on Interpreter, device "));
        QVERIFY(std::ranges::all_of(
            textsOf(scene, Item::Kind::Input), [](const QString& text) { return text.endsWith(u']'); }));
    }
};

SCOPELENS_SUITE(OverviewTest)
#include "overview_test.moc"
