#include "model/analysis/tracing/trace.h"
#include "tests/app/gui/driver.h"
#include "tests/support/large_models.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"
#include "views/diagram/framing.h"
#include "views/widgets/rows/row_list.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// Two branches, far below the weight that both read.
ModelSpec longWayModel()
{
    GraphSpec graph{.inputs = {{"flag", "bool[]"}, {"x"}}, .nodes = {{"Neg", {"x"}, {"v0"}, "source"}}};
    constexpr int length = 60;
    for (int step = 0; step < length; ++step)
        graph.nodes.push_back(
            {"Relu", {"v" + std::to_string(step)}, {"v" + std::to_string(step + 1)}, "n" + std::to_string(step)});
    const auto branch = [](const std::string& name) {
        return GraphSpec{.nodes = {{"Add", {"v0", "v" + std::to_string(length)}, {name + "_out"}, name}},
            .outputs = {{name + "_out"}}};
    };
    graph.nodes.push_back(ifNode("flag", {"y"}, branch("left"), branch("right"), "pick"));
    graph.outputs = {{"y"}};
    return {graph};
}

void openFlat(Driver& user, const ModelSpec& model)
{
    writeModel(model, user.path("m.onnx"));
    user.open(user.path("m.onnx"));
    user.press("Alt+9");
    user.press("Ctrl+]");
}

bool isSeenWhole(const Driver& user, ReadId id)
{
    const Read& read = user.document().resolved().names[id];
    return user.inView({read.value}) && user.inView({id}) && (!read.node || user.inView({read.node}))
        && user.canvas().camera().zoom >= 0.55;
}

} // namespace

class FramingTest : public QObject {
    Q_OBJECT

private slots:
    void whatLiesBetweenIsClosedAndBackRestoresIt()
    {
        Driver user;
        openFlat(user, longWayModel());
        const auto before = user.canvas().scene().diagram;
        user.click({user.input("left", 0)});
        QVERIFY(isSeenWhole(user, user.input("left", 0)));
        QVERIFY(
            user.canvas().visibleRect().contains(*boundsOf(*user.canvas().scene().diagram, user.picture().trace())));
        QVERIFY(!user.canvas().rectOf({user.node("n30")}));
        user.press("Alt+Left");
        QVERIFY(user.picture().view() == before->view);
        QVERIFY(user.inView({user.input("left", 0)}));

        user.press("Alt+Right");
        user.press("Esc");
        QVERIFY(user.canvas().rectOf({user.node("n30")}));
    }

    void aToggleInAFramedPictureDoesWhatItShows()
    {
        Driver user;
        openFlat(user, longWayModel());
        user.click({user.input("left", 0)});
        const ClusterKey other{user.model()[user.node("right")].scope};
        QVERIFY(!user.canvas().rectOf({user.node("right")}));
        user.clickToggle(other);
        QVERIFY(user.inView({user.node("right")}));
    }

    void nextAndPreviousGoThroughTheReads()
    {
        Driver user;
        openFlat(user, longWayModel());
        user.click({user.node("source")});
        user.press("Ctrl+D");
        QCOMPARE(user.label("Read"), "3 reads");
        VERIFY_CONTAINS(user.rows("Details"), "main\nRelu n0");
        const std::vector<ReadId> reads = readsByScope(user.document().resolved(), user.value("v0"));
        for (std::size_t index = 0; index < reads.size(); ++index) {
            user.clickButton("Next Read");
            QCOMPARE(user.label("Read"), QStringLiteral("Read %1 of 3").arg(index + 1));
            QVERIFY(isSeenWhole(user, reads[index]));
        }
        user.press("F4");
        user.press("Shift+F4");
        QCOMPARE(user.picture().selection(), Address{reads.back()});
    }

    void theFocusGrowsAStepAtATimeAcrossBorders()
    {
        Driver user;
        openFlat(user, longWayModel());
        const auto isDrawn = [&](const char* name) { return user.canvas().rectOf({user.node(name)}).has_value(); };
        user.click({user.node("left")});
        user.press("Ctrl+Shift+F");
        QVERIFY(isDrawn("n59") && isDrawn("source") && !isDrawn("n58") && !isDrawn("right"));
        user.clickButton("More upstream");
        QVERIFY(isDrawn("n58") && !isDrawn("n57"));
        user.press("Ctrl+Up");
        QVERIFY(user.inView({user.node("n57")}));
        user.press("Ctrl+R");
        QVERIFY(isDrawn("n57") && !isDrawn("n56"));
        user.clickButton("Show whole model");
        QVERIFY(isDrawn("n30"));
    }

    void theArrowKeysFollowWhatIsHighlighted()
    {
        Driver user(decodingLoop);
        user.click({user.input("penalise", 1)});
        const ElementSet traced = user.picture().trace().elements;
        for (int step = 0; step < 8 && user.picture().selection().element != Element(user.value("eos_penalty")); ++step)
            user.press("Up");
        QCOMPARE(user.picture().selection(), Address{user.value("eos_penalty")});
        QCOMPARE(user.picture().trace().elements, traced);
    }

    void detailsNameTheNearestInputsAndWeights()
    {
        Driver user;
        openFlat(user,
            {{.inputs = {{"x"}, {"other"}},
                .initializers = {{"w", "float32[16,2]"}},
                .nodes = {{"Mul", {"x", "w"}, {"a"}}, {"Relu", {"a"}, {"b"}}, {"Add", {"b", "other"}, {"y"}, "last"}},
                .outputs = {{"y"}}}});
        user.click({user.node("last")});
        VERIFY_CONTAINS(user.rows("Details"), "nearest input  x\nnearest weight  w\nB  other");
        QVERIFY(!user.rows("Details").contains("nearest input  other"));
    }

    void everyCapturedReadIsSeenWhole_data()
    {
        QTest::addColumn<QString>("path");
        QTest::newRow("random") << "";
        for (const char* path : {"public/silero/silero_vad.onnx", "exported/t5_6l_scripted_greedy_loop.onnx",
                 "exported/dynamo_nested_cond.onnx"})
            QTest::newRow(path) << path;
    }

    void everyCapturedReadIsSeenWhole()
    {
        QFETCH(QString, path);
        if (!path.isEmpty())
            SKIP_WITHOUT_CORPUS();
        Driver user;
        user.window().resize(1600, 1000);
        writeModel(randomModel(3, {.nodes = 200}), user.path("m.onnx"));
        user.open(path.isEmpty() ? user.path("m.onnx") : corpusPath(path));
        const ResolvedModel& resolved = user.document().resolved();
        int traced = 0;
        for (const ReadId id : resolved.names.reads().ids()) {
            const Read& read = resolved.names[id];
            // Details lists only the first inputs by itself.
            if (!read.captured() || !read.node || read.slot > 5)
                continue;
            user.picture().select({read.node}, RevealPolicy::Never);
            auto& details = user.find<RowList>("Details");
            int row = 0;
            while (!details.rowAt(row).text().startsWith("Inputs"))
                ++row;

            user.clickIndex("Details", details.model()->index(row + 1 + read.slot, 0));
            QVERIFY(user.picture().trace().caption.startsWith(traceText(resolved, id)));
            QVERIFY2(isSeenWhole(user, id), qPrintable(user.picture().trace().caption));
            user.press("Alt+Left");
            ++traced;
        }
        QVERIFY(traced > 0);
    }
};

SCOPELENS_SUITE(FramingTest)
#include "framing_test.moc"
