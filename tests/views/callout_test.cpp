#include "model/analysis/address/address.h"
#include "model/analysis/address/element_path.h"
#include "model/analysis/tracing/trace.h"
#include "tests/support/large_models.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"
#include "tests/views/scenes.h"
#include "views/diagram/framing.h"
#include "views/diagram/overview.h"
#include "views/diagram/wire_path.h"
#include "views/export/export_page.h"

#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// What a rectangle of the diagram lies on; empty for nothing.
QString coveredBy(const Diagram& diagram, const QRectF& rect)
{
    for (const Cluster& cluster : diagram.clusters) {
        const QRectF local = rect.translated(-cluster.corner);
        if (cluster.rect().intersects(rect)
            && (!cluster.layout->open || !cluster.rect().contains(rect) || cluster.layout->titleRect.intersects(local)))
            return "the cluster " + cluster.layout->title;
        for (const Item& item : cluster.layout->items) {
            if (item.rect.intersects(local) && !(item.kind == Item::Kind::Frame && item.rect.contains(local)))
                return "the box " + item.text;
        }
        for (const Wire& wire : cluster.layout->wires) {
            QPainterPath path;
            traceWire(wire.points, diagram.axes, path);
            if (!wire.hidden && path.boundingRect().adjusted(0, 0, 1, 1).intersects(local)
                && QPainterPathStroker().createStroke(path).intersects(local))
                return "a line";
        }
    }
    return {};
}

} // namespace

class CalloutTest : public QObject {
    Q_OBJECT

private slots:
    void aFaultOfOneCallIsMarkedThere()
    {
        const auto resolved =
            resolveText("g (float[2,3] a, float[3,4] b, float[5,4] c) => (float[2,4] y, float[2,4] z) { y = local.f(a, "
                        "b) z = local.f(a, c) } "
                        "<domain: \"local\", opset_import: [\"\": 17]> f (p, q) => (r) { r = MatMul(p, q) }");
        Scene scene = sceneOf(resolved);
        scene.report = makeReport(resolved);
        const std::vector<NodeId>& calls = resolved->model[Model::main].nodes;
        QCOMPARE(scene.report->findings.at(0).place.calls, CallPath{calls[1]});
        const std::vector<Mark> marks = SceneRenderer(scene).marks();
        QCOMPARE(marks.size(), 1U);
        QCOMPARE(marks[0].target, scene.diagram->locate({calls[1]})->rect);
    }

    void calloutsCoverNothing()
    {
        for (unsigned seed = 0; seed < 8; ++seed) {
            const auto resolved = resolve(randomModel(seed));
            Scene scene = sceneOf(resolved, {}, {.leftToRight = seed % 2 == 0});
            std::mt19937 random(seed);
            for (int note = 0; note < 5; ++note)
                scene.notes.push_back(
                    {NodeId(random() % resolved->model.nodes.size()), QString("a few words ").repeated(1 + 3 * note)});
            const ExportPage page(scene, {.title = "Title"});
            std::vector<QRectF> taken;
            for (const ExportPage::Block& block : page.blocks()) {
                QVERIFY(block.isCallout && !block.leader.empty());
                QVERIFY(QRectF(QPointF(), page.size()).contains(block.rect));
                QCOMPARE(coveredBy(*scene.diagram, block.rect.translated(-page.diagramCorner())), "");
                QVERIFY(std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(block.rect); }));
                taken.push_back(block.rect);
            }
            QCOMPARE(taken.size(), scene.notes.size());
        }
    }

    void textGrowsWithThePicture()
    {
        Scene scene = sceneOf(resolve(siblingIfsModel(40)));
        scene.notes = {{NodeId(0), "one line"}};
        const ExportPage page(scene, {});
        QVERIFY(page.size().width() > 4000);
        // Seen 1,000 px wide, it is still as tall as a line of text.
        QVERIFY(page.blocks().at(0).rect.height() * 1000 / page.size().width() > 16);
    }

    void whatIsLeftOutIsNamed()
    {
        const auto resolved = resolve(sourcePath("resources/examples/decoding_loop.txtpb"));
        Scene scene = sceneOf(resolved, {.root = findCluster(*resolved, "main/0.body/5.else_branch")});
        scene.notes = {{valueNamed(resolved->model, "context"), "outside"}};
        scene.traces = {traceOf(*resolved, Address{valueNamed(resolved->model, "eos_penalty")})};
        const QStringList omissions{
            "Outside this picture: 1 note on context.", "Outside this picture: 1 trace of eos_penalty."};
        QCOMPARE(ExportPage(scene, {}).omissions(), omissions);
        const QByteArray svg = sceneAsSvg(scene);
        QVERIFY(svg.contains(omissions[1].toUtf8()) && !svg.contains("class=\"trace\""));
    }

    void aCropHoldsOnlyItsPart()
    {
        const Scene scene = sceneOf(resolve(decoderModel(4, false)));
        const ExportOptions options{.legend = false, .findings = false, .crop = QRect(0, 500, 600, 400)};
        QVERIFY(ExportPage(scene, options).size().height() < 500);
        const qsizetype nodes = sceneAsSvg(scene, options).count("class=\"node\"");
        QVERIFY(nodes > 0 && nodes < sceneAsSvg(scene).count("class=\"node\"") / 4);
    }

    void pinsHaveColoursOfTheirOwnAndNoBacktickIsPrinted()
    {
        const auto resolved = resolve(sourcePath("resources/examples/broken_branches.txtpb"));
        const Scene plain = sceneOf(resolved);
        const SceneRequest request{.traces = {traceOf(*plain.report, plain.report->findings.at(0))},
            .notes = {.pins = {ValueId(0), ValueId(1), ValueId(2)}}};
        const Scene scene = makeScene(request, plain.diagram, plain.report);
        const QByteArray svg = sceneAsSvg(scene);
        QVERIFY(!svg.contains('`'));
        QSet<QString> colours;
        for (const Trace& trace : scene.traces | std::views::drop(1)) {
            colours.insert(Theme().trace(trace.colour.value()).name());
            QVERIFY(svg.contains("stroke:" + Theme().trace(*trace.colour).name().toUtf8()));
        }
        QCOMPARE(colours.size(), 3);
    }

    void everyElementIsFoundByItsId()
    {
        const auto resolved = resolve(withRandomModules(randomModel(5, {.nodes = 200}), 5));
        const auto check = [&](const auto& ids) {
            for (const Element element : ids)
                QVERIFY2(findElement(*resolved, elementPath(*resolved, {element})) == Address{element},
                    elementPath(*resolved, {element}).c_str());
        };
        check(resolved->model.scopes.ids());
        check(resolved->model.nodes.ids());
        check(resolved->model.values.ids());
        check(resolved->names.reads().ids());
        for (const char* id : {"main:99999", "main:0:in99", "main:input99", "nowhere:0", ""})
            QVERIFY2(!findElement(*resolved, id), id);
    }

    void aTracedOverviewFitsOnePage_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("random") << "";
        for (const char* path : {"public/silero/silero_vad.onnx", "exported/t5_6l_scripted_greedy_loop.onnx",
                 "exported/dynamo_nested_cond.onnx"})
            QTest::newRow(path) << path;
    }

    void aTracedOverviewFitsOnePage()
    {
        QFETCH(QString, path);
        if (!path.isEmpty())
            SKIP_WITHOUT_CORPUS();
        const auto resolved = path.isEmpty() ? resolve(randomModel(3, {.nodes = 200})) : resolve(corpusPath(path));
        DiagramBuilder builder(resolved);
        const ViewState first = overview(builder, overviewOptions);
        Scene scene = sceneOf(resolved, first, overviewOptions);
        int traced = 0;
        for (const ValueId value : resolved->model.values.ids()) {
            const auto reads = resolved->names.readsOf(value);
            if (reads.size() > 2
                || std::ranges::none_of(reads, [&](ReadId read) { return resolved->names[read].captured(); }))
                continue;
            scene.traces = {traceOf(*resolved, Address{value})};
            scene.diagram = builder.build(
                framing(builder, overviewOptions, first, scene.traces.front(), usualRoom), overviewOptions);
            const QSizeF size = ExportPage(scene, {}).size();
            QVERIFY2(boundsOf(*scene.diagram, scene.traces.front()), qPrintable(scene.traces.front().caption));
            QVERIFY2(size == size.boundedTo({1800, 1400}),
                qPrintable(scene.traces.front().caption + QDebug::toString(size)));
            ++traced;
        }
        QVERIFY(traced > 0);
    }
};

SCOPELENS_SUITE(CalloutTest)
#include "callout_test.moc"
