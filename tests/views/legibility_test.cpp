// What a stranger needs of a picture: titles that tell, marks that explain themselves, and no line to nowhere.
#include "model/report/report.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "tests/views/scenes.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/overview.h"
#include "views/diagram/paint/scene_renderer.h"
#include "views/export/export.h"
#include "views/widgets/canvas/canvas.h"

#include <QDirIterator>
#include <QFontInfo>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

const QSizeF laptopRoom = Canvas::firstViewRoom({928, 572});

std::shared_ptr<const Diagram> firstViewOf(const std::shared_ptr<const ResolvedModel>& resolved)
{
    DiagramBuilder builder(resolved);
    return builder.build(overview(builder, overviewOptions, {}, {}, laptopRoom), overviewOptions);
}

/// As seen with one kind of cone missing, by the matrices of Machado, Oliveira and Fernandes; and then in CIELAB.
std::array<double, 3> seenAs(const QColor& colour, const std::array<double, 9>& eye)
{
    const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
    const auto times = [](const std::array<double, 9>& m, const std::array<double, 3>& v) {
        return std::array{m[0] * v[0] + m[1] * v[1] + m[2] * v[2], m[3] * v[0] + m[4] * v[1] + m[5] * v[2],
            m[6] * v[0] + m[7] * v[1] + m[8] * v[2]};
    };
    const auto [x, y, z] = times({0.434, 0.376, 0.190, 0.213, 0.715, 0.072, 0.018, 0.109, 0.873},
        times(eye, {linear(colour.redF()), linear(colour.greenF()), linear(colour.blueF())}));
    return {116 * std::cbrt(y) - 16, 500 * (std::cbrt(x) - std::cbrt(y)), 200 * (std::cbrt(y) - std::cbrt(z))};
}

} // namespace

class LegibilityTest : public QObject {
    Q_OBJECT

private slots:
    void theTypefaceIsThere() { QCOMPARE(QFontInfo(fontOf(Face::Name)).family().section(u' ', 0, 0), typeface); }

    void categoriesDifferForColourBlindReaders()
    {
        using Eye = std::array<double, 9>;
        for (const Eye& eye :
            {Eye{1, 0, 0, 0, 1, 0, 0, 0, 1}, Eye{0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052},
                Eye{0.367, 0.861, -0.228, 0.280, 0.673, 0.047, -0.012, 0.043, 0.969}}) {
            for (const bool dark : {false, true}) {
                for (int first = 1; first <= static_cast<int>(OperatorCategory::Quantization); ++first) {
                    for (int second = 1; second < first; ++second) {
                        const auto a = seenAs(Theme{dark}.category(static_cast<OperatorCategory>(first)).fill, eye);
                        const auto b = seenAs(Theme{dark}.category(static_cast<OperatorCategory>(second)).fill, eye);
                        QVERIFY2(std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]) > 10,
                            qPrintable(QString("%1 and %2").arg(first).arg(second)));
                    }
                }
            }
        }
    }

    void motifsAreNamedByTheirWiring_data()
    {
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("work");
        QTest::newRow("attention") << "s = MatMul(x, x) t = Div(s, x) p = Softmax(t) y = MatMul(p, x)" << "attention";
        QTest::newRow("a classifier is none")
            << "s = MatMul(x, w) p = Softmax(s) y = MatMul(p, w)" << "2 matrix products, Softmax";
        QTest::newRow("MLP") << "s = MatMul(x, w) p = Relu(s) y = MatMul(p, w)" << "MLP";
        QTest::newRow("residual") << "s = MatMul(x, w) p = Relu(s) q = MatMul(p, w) y = Add(x, q)" << "residual MLP";
        QTest::newRow("layer norm")
            << "m = ReduceMean(x) c = Sub(x, m) s = Mul(c, c) v = ReduceMean(s) r = Sqrt(v) y = Div(c, r)"
            << "layer norm";
        QTest::newRow("RMS norm") << "s = Pow(x, w) v = ReduceMean(s) r = Sqrt(v) y = Div(x, r)" << "RMS norm";
        QTest::newRow("Conv") << "c = Conv<strides=[2,2]>(x, k) y = Relu(c)" << "Conv 1×2 /2, 1 → 2";
        QTest::newRow("depthwise") << "y = Conv<group=2>(x, k)" << "depthwise Conv 1×2, 2 → 2";
        QTest::newRow("gate")
            << "p = GlobalAveragePool(x) a = Conv(p, k) r = Relu(a) b = Conv(r, k) g = HardSigmoid(b) y = Mul(x, g)"
            << "squeeze and excite";
        QTest::newRow("nothing") << "y = Neg(x)" << "";
    }

    void motifsAreNamedByTheirWiring()
    {
        QFETCH(const QString, nodes);
        QFETCH(const QString, work);
        const auto resolved = resolveText(
            "g (bool b, float[2,2] x) => (float[2,2] out) <float[2,2] w = {1,2,3,4}, float[2,1,1,2] k = {1,2,3,4}> {"
            "out = If(b) <then_branch = t () => (float[2,2] y) {"
            + nodes.toStdString() + "}, else_branch = e () => (float[2,2] z) { z = Neg(x) }> }");
        QCOMPARE(plainText(resolved->groups.workOf(scopeAt(*resolved, "main/0.then_branch"))), work);
    }

    void aBadgeIsAWord()
    {
        const Scene scene = sceneOf(resolveCase("bad_capture_renamed"), {.openDepth = 0});
        const std::vector<Mark> marks = SceneRenderer(scene).marks();
        QVERIFY(!marks.empty());
        for (const Mark& mark : marks)
            QVERIFY(
                QRegularExpression(R"(^(error|\d errors)$)").match(markText(mark, *scene.report, false)).hasMatch());
    }

    void anExcerptNamesItsEndsAndItsOriginAndNoHint()
    {
        const auto resolved = resolve(
            ModelSpec{.graph = {.inputs = {{"c", "bool[]"}, {"x"}},
                          .initializers = {{"idle"}},
                          .nodes = {{"Relu", {"x"}, {"mid"}, "the_maker"},
                              ifNode("c", {"y"}, {.nodes = {{"Neg", {"mid"}, {"r"}, "the_reader"}}, .outputs = {{"r"}}},
                                  returning("x"))},
                          .outputs = {{"y"}}},
                .producer = "a tool"});
        const Trace trace = traceOf(*resolved, {valueNamed(resolved->model, "mid")});
        ViewState view;
        view.excerpt.around = trace.elements;
        view.excerpt.around.emplace_back(valueNamed(resolved->model, "idle"));
        Scene scene = sceneOf(resolved, view);
        scene.traces = {trace};
        const QString svg = sceneAsSvg(scene);
        for (const char* text : {">the_maker</text>", ">the_reader</text>", "Made by a tool · opset 17"})
            QVERIFY2(svg.contains(text), text);
        QCOMPARE(scene.report->findings.size(), 1U);
        QVERIFY(!svg.contains("class=\"finding\""));
    }

    void realFirstViewsFitALaptopAndSayWhatTheyShow()
    {
        SKIP_WITHOUT_CORPUS();
        for (const char* folder : {"exported", "public/silero", "wild"}) {
            for (QDirIterator files(corpusPath(folder), {"*.onnx"}); files.hasNext();) {
                const auto diagram = firstViewOf(resolve(files.next()));
                std::map<QString, int> titles;
                for (const Cluster& cluster : diagram->clusters) {
                    if (cluster.key.group && !cluster.layout->open)
                        QVERIFY2(++titles[cluster.layout->title] < 3,
                            qPrintable(files.fileName() + ": " + cluster.layout->title));
                    for (const Item& item : cluster.layout->items)
                        QVERIFY2(!item.isBox() || item.hidden
                                || !QRegularExpression(R"(^[\d.]+$|^=)").match(item.text).hasMatch(),
                            qPrintable(files.fileName() + ": " + item.text));
                }
            }
        }
        for (const char* name : {"exported/t5_6l_scripted_greedy_loop.onnx",
                 "exported/torchscript_rnnt_nested_loops.onnx", "public/silero/silero_vad.onnx"}) {
            const auto diagram = firstViewOf(resolve(corpusPath(name)));
            QCOMPARE(diagram->size.boundedTo(laptopRoom * 1.15), diagram->size);
            QVERIFY2(std::ranges::any_of(diagram->clusters,
                         [](const Cluster& cluster) {
                             return cluster.parent && !cluster.key.group && cluster.layout->open;
                         }),
                name);
        }
    }
};

SCOPELENS_SUITE(LegibilityTest)
#include "legibility_test.moc"
