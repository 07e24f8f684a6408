#include "model/analysis/tracing/trace.h"
#include "tests/support/large_models.h"
#include "tests/support/suite.h"
#include "tests/views/scenes.h"
#include "views/diagram/compose/cluster_layout_builder.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/overview.h"
#include "views/diagram/paint/highlight.h"
#include "views/widgets/canvas/canvas.h"
#include "views/widgets/canvas/canvas_picture.h"
#include "views/widgets/canvas/legend_strip.h"
#include "views/widgets/canvas/minimap.h"

#include <QApplication>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

/// A canvas with the least that a window does for it.
struct Stage {
    explicit Stage(const ModelSpec& model) : resolved(resolve(model)), builder(resolved), scene(sceneOf(resolved))
    {
        QObject::connect(&canvas, &Canvas::picked, [this](const Address& address) {
            scene.selection = address;
            canvas.setScene(scene);
        });
        QObject::connect(&canvas, &Canvas::toggleRequested, [this](const ClusterKey& cluster) {
            view.chosen[cluster] = !isOpen(*resolved, view, cluster);
            scene.diagram = builder.build(view);
            canvas.setScene(scene);
        });
        canvas.resize(900, 700);
        canvas.show();
        canvas.setScene(scene);
    }

    void click(const QRectF& rect)
    {
        QTest::mouseClick(canvas.viewport(), Qt::LeftButton, {}, rect.center().toPoint());
    }

    std::shared_ptr<const ResolvedModel> resolved;
    DiagramBuilder builder;
    ViewState view;
    Scene scene;
    Canvas canvas;
};

namespace {

bool near(QPointF first, QPointF second)
{
    return (first - second).manhattanLength() < 1;
}

} // namespace

class CanvasTest : public QObject {
    Q_OBJECT

private slots:
    void clickingACapturedNamePicksItsRead_data()
    {
        QTest::addColumn<int>("captures");
        QTest::newRow("lines") << 3;
        QTest::newRow("tags") << 400;
    }

    void clickingACapturedNamePicksItsRead()
    {
        QFETCH(int, captures);
        Stage stage(manyCapturesModel(captures));
        const ValueId weight = valueNamed(stage.resolved->model, "w2");
        for (const ReadId read : stage.resolved->names.readsOf(weight)) {
            stage.canvas.reveal({}, {read});
            stage.click(*stage.canvas.rectOf({read}));
            QVERIFY(stage.scene.selection == Address{read});
        }
    }

    void aTraceHighlightsItsOwnPathOnly()
    {
        Stage stage(manyCapturesModel(400));
        const ReadId read = stage.resolved->names.readsOf(valueNamed(stage.resolved->model, "w200")).front();
        stage.scene.traces = {{{read}}};
        stage.canvas.setScene(stage.scene);
        for (const Cluster& cluster : stage.scene.diagram->clusters) {
            const Highlight::Parts* highlighted = stage.canvas.picture()->renderer().highlight().on(*cluster.layout);
            QCOMPARE(highlighted != nullptr, !cluster.parent || cluster.key.scope == stage.resolved->names[read].scope);
            // One line from the weight's cell to the bundle, and one from the bundle to the tag.
            QVERIFY(!highlighted || highlighted->drawnLines.size() == 1);
        }
    }

    void aTracedLineTakesTheNearestFreeLane()
    {
        ClusterLayout layout{.size = {600, 300}, .bands = {{20, 0, 560, 20}, {20, 100, 560, 20}, {20, 200, 560, 20}}};
        layout.items = {{.rank = 0, .rect = {400, 0, 40, 20}}, {.rank = 2, .rect = {400, 200, 40, 20}},
            {.rank = 1, .rect = {20, 100, 300, 20}}};
        const auto route = [&] {
            compose::indexLayout(layout);
            return routeOf(layout, {.to = 1, .from = 0}, {}).boundingRect();
        };
        QCOMPARE(route().width(), 0);
        QRectF& obstacle = layout.items.back().rect;
        obstacle.setRight(430);
        QVERIFY(route().right() > obstacle.right() && route().width() < 30);
        obstacle.setRight(600);
        QCOMPARE_LT(route().left(), obstacle.left());
    }

    void aFoldedConstantIsHighlightedAsADefinition()
    {
        Stage stage(ModelSpec{
            {.inputs = {{"x"}}, .initializers = {{"w"}}, .nodes = {{"Add", {"x", "w"}, {"y"}}}, .outputs = {{"y"}}}});
        const Diagram& diagram = *stage.scene.diagram;
        const ValueId weight = valueNamed(stage.resolved->model, "w");
        const Highlight highlight(diagram, std::array{Trace{{weight}}});
        QVERIFY(highlight.on(*diagram.clusters.begin()->layout)->items[*diagram.locate({weight})->item]);
    }

    void theNameOfAFarClusterCanBeClicked()
    {
        Stage stage(decoderModel(4, true));
        const Cluster& branch = stage.scene.diagram->clusters[ClusterId(2)];
        stage.canvas.setCamera({branch.corner, 0.2});
        QTest::mouseClick(
            stage.canvas.viewport(), Qt::LeftButton, {}, stage.canvas.viewport()->rect().center() + QPoint(60, -4));
        QVERIFY(stage.scene.selection == Address{branch.key.scope});
    }

    void theWheelZoomsToTheCursor()
    {
        Stage stage(manyCapturesModel(3));
        const Address weight{valueNamed(stage.resolved->model, "w1")};
        const QRectF before = *stage.canvas.rectOf(weight);
        QWheelEvent wheel(before.center(), before.center(), {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(stage.canvas.viewport(), &wheel);
        QVERIFY(stage.canvas.rectOf(weight)->width() > before.width());
        QVERIFY(near(stage.canvas.rectOf(weight)->center(), before.center()));
        stage.canvas.fit();
        QVERIFY(stage.canvas.visibleRect().contains(QRectF(QPointF(), stage.scene.diagram->size)));
    }

    void draggingPansAndPicksNothing()
    {
        Stage stage(manyCapturesModel(3));
        const Address weight{valueNamed(stage.resolved->model, "w1")};
        const QPointF before = stage.canvas.rectOf(weight)->center();
        const QPoint step(60, 40);
        QTest::mousePress(stage.canvas.viewport(), Qt::LeftButton, {}, before.toPoint());
        QTest::mouseMove(stage.canvas.viewport(), before.toPoint() + step);
        QTest::mouseRelease(stage.canvas.viewport(), Qt::LeftButton, {}, before.toPoint() + step);
        QVERIFY(near(stage.canvas.rectOf(weight)->center(), before + step));
        QVERIFY(stage.scene.selection == Address());
    }

    void aToggledClusterStaysUnderTheCursor()
    {
        Stage stage(manyCapturesModel(2));
        const ClusterKey branch = stage.scene.diagram->clusters[ClusterId(2)].key;
        stage.canvas.setCamera({stage.scene.diagram->clusters[ClusterId(2)].rect().center(), 1});
        const QRectF toggle = *stage.canvas.toggleRectOf(branch);
        for (const bool open : {false, true}) {
            stage.click(toggle);
            QCOMPARE(stage.scene.diagram->clusters[ClusterId(2)].layout->open, open);
            QVERIFY(near(stage.canvas.toggleRectOf(branch)->center(), toggle.center()));
        }
    }

    void theArrowKeysWalkThroughTheGraph()
    {
        Stage stage(manyCapturesModel(3));
        const Address start{valueNamed(stage.resolved->model, "flag")};
        stage.click(*stage.canvas.rectOf(start));
        for (int step = 0; step < 30; ++step)
            QTest::keyClick(&stage.canvas, Qt::Key_Down);
        QVERIFY(stage.scene.selection == Address{stage.resolved->names.output(Model::main, 0)});
    }

    void theMinimapMovesTheCanvas()
    {
        Stage stage(decoderModel(20, false));
        QTest::mouseClick(stage.canvas.findChild<Minimap*>(), Qt::LeftButton);
        const double height = stage.scene.diagram->size.height();
        QVERIFY(std::abs(stage.canvas.camera().centre.y() - height / 2) < height / 50);
    }

    void theLegendAndTheMinimapCoverNothing()
    {
        for (const ModelSpec& model : {decoderModel(20, false), siblingIfsModel(60)}) {
            Stage stage(model);
            const auto* legend = stage.canvas.findChild<LegendStrip*>();
            const auto* minimap = stage.canvas.findChild<Minimap*>();
            QVERIFY(legend->isVisible() && minimap->isVisible());
            const QRect viewport = stage.canvas.viewport()->geometry();
            QVERIFY(!viewport.intersects(legend->geometry()) && !viewport.intersects(minimap->geometry()));
            QVERIFY(!legend->geometry().intersects(minimap->geometry()));

            stage.canvas.zoomBy(1.1);
            const QPointF corner = stage.canvas.visibleRect().topLeft();
            stage.canvas.setAidsWanted(false, false);
            QVERIFY(stage.canvas.viewport()->height() > viewport.height());
            QVERIFY(near(stage.canvas.visibleRect().topLeft(), corner));
        }
    }

    void theLegendListsOnlyWhatIsDrawn()
    {
        const Stage plain(ModelSpec{{.inputs = {{"x"}}, .nodes = {{"Neg", {"x"}, {"y"}}}, .outputs = {{"y"}}}});
        QCOMPARE(plain.canvas.findChild<LegendStrip*>()->accessibleDescription(), "input; output");
        const Stage faulty(
            ModelSpec{{.inputs = {{"x"}}, .nodes = {{"Add", {"x", "lost"}, {"y"}}}, .outputs = {{"y"}}}});
        QCOMPARE(faulty.canvas.findChild<LegendStrip*>()->accessibleDescription(),
            "input; output; name without a definition");
        const Stage nested(manyCapturesModel(3));
        QVERIFY(nested.canvas.findChild<LegendStrip*>()->accessibleDescription().contains("to a capture"));

        Stage family(decoderModel(12, false));
        family.scene.diagram = family.builder.build(overview(family.builder, overviewOptions), overviewOptions);
        family.canvas.setScene(family.scene);
        QVERIFY(family.canvas.findChild<LegendStrip*>()->accessibleDescription().contains("state, guessed"));
    }

    void dimmedTextCanBeRead()
    {
        const auto luminance = [](const QColor& colour) {
            const auto linear = [](double part) {
                return part <= 0.04045 ? part / 12.92 : std::pow((part + 0.055) / 1.055, 2.4);
            };
            return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF())
                + 0.05;
        };
        for (const Theme theme : {Theme{false}, Theme{true}}) {
            for (const Swatch& swatch : {theme.role(Role::Input), theme.role(Role::Output), theme.role(Role::Inout),
                     theme.constant(), theme.group(), theme.category(OperatorCategory::Linear),
                     theme.category(OperatorCategory::Other), theme.severity(Severity::Error)}) {
                const Swatch dimmed = theme.dimmed(swatch);
                const double ratio = luminance(dimmed.text) / luminance(dimmed.fill);
                QVERIFY2(std::max(ratio, 1 / ratio) >= 4.5, qPrintable(dimmed.fill.name()));
            }
        }
    }

    void theSelectionIsNeverDimmed()
    {
        Stage stage(manyCapturesModel(3));
        const Address flag{valueNamed(stage.resolved->model, "flag")};
        const auto look = [&] {
            stage.canvas.setScene(stage.scene);
            return stage.canvas.viewport()
                ->grab(stage.canvas.rectOf(flag)->toRect().adjusted(12, 3, -12, -3))
                .toImage();
        };
        stage.canvas.reveal({}, flag);
        const QImage plain = look();
        stage.scene.traces = {{.elements = {valueNamed(stage.resolved->model, "w1")}, .colour = 0}};
        QVERIFY(look() != plain);
        stage.scene.selection = flag;
        QVERIFY(look() == plain);
    }

    void aGlideStartsFromTheOldPictureAndEndsInTheNew()
    {
        Stage stage(manyCapturesModel(3));
        const auto look = [&] { return stage.canvas.viewport()->grab().toImage(); };
        const Canvas::Camera start = stage.canvas.camera();
        const Canvas::Camera end{start.centre + QPointF(90, 40), start.zoom};
        stage.canvas.setCamera(end);
        const QImage last = look();
        stage.canvas.setCamera(start);
        stage.canvas.glide([&] { stage.canvas.setCamera(end); });
        QCOMPARE(stage.canvas.camera().centre, end.centre);
        QVERIFY(look() != last);
        QTRY_VERIFY(look() == last);
    }

    void aTitleThatHasScrolledAwayStaysInTheCorner()
    {
        Stage stage(decoderModel(4, true));
        const Cluster& branch = stage.scene.diagram->clusters[ClusterId(2)];
        const QPointF halfView = QRectF(stage.canvas.viewport()->rect()).center();
        stage.canvas.setCamera({branch.corner + QPointF(10, 500) + halfView, 1});
        stage.click({10, 8, 4, 4});
        QVERIFY(stage.scene.selection == Address{branch.key.scope});
    }
};

SCOPELENS_SUITE(CanvasTest)
#include "canvas_test.moc"
