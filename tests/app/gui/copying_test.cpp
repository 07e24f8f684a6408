#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "views/widgets/rows/row_list.h"

#include <QFileDialog>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

class CopyingTest : public QObject {
    Q_OBJECT

private slots:
    void aRepairIsComparedThenSavedAndOpened()
    {
        Driver user;
        const std::string original = asBinary(readFile(sourcePath("tests/cases/bad_capture_renamed.txtpb")));
        writeFile(user.path("broken.onnx"), original);
        user.open(user.path("broken.onnx"));
        user.clickLink("Findings", "Repair 4 of these in a copy…");
        user.enterComparison(After).resize(1280, 720);
        Driver::settle();
        VERIFY_CONTAINS(user.rows("What was done"), "No error or warning is left");
        const auto& summary = user.find<RowList>("What was done");
        const QModelIndex lowest = summary.indexAt(summary.viewport()->rect().bottomLeft());
        QVERIFY(lowest.row() > 0);
        QCOMPARE(summary.visualRect(lowest).bottom(), summary.viewport()->rect().bottom());
        VERIFY_CONTAINS(user.rows("Changes"), "now have a value");
        QVERIFY(!user.shows("Details before") && !user.shows("Details after"));
        const Canvas& before = user.find<Canvas>("Before");
        QVERIFY(before.visibleRect().contains(QRectF(QPointF(), before.scene().diagram->size)));
        QVERIFY(!QFile::exists(user.path("broken.fixed.onnx")));

        user.clickButton("Save Copy…");
        user.chooseFile(user.path("wrong.json"));
        VERIFY_CONTAINS(user.messages(), "Let it end in .onnx");
        user.clickButton("Save Copy…");
        user.chooseFile(user.path("good.onnx"));
        VERIFY_CONTAINS(user.messages(), "Saved");
        user.clickButton("Open It");
        QCOMPARE(user.document().path(), user.path("good.onnx"));
        QVERIFY(std::ranges::none_of(user.document().report()->findings, &Finding::safeRepair));
        QCOMPARE(readFile(user.path("broken.onnx")), original);
    }

    void quittingWaitsForTheSave()
    {
        Driver user(sourcePath("tests/cases/bad_capture_renamed.txtpb"));
        user.clickLink("Findings", "Repair 4 of these in a copy…");
        const CompareWindow& window = user.enterComparison(After);
        user.clickButton("Save Copy…");
        bool closedAtOnce = true;
        connect(window.findChild<QFileDialog*>(), &QFileDialog::fileSelected, this,
            [&] { closedAtOnce = user.window().close(); });
        user.chooseFile(user.path("good.onnx"));
        QVERIFY(!closedAtOnce);
        QVERIFY(QFile::exists(user.path("good.onnx")));
        QVERIFY(!user.window().isVisible());
    }

    void aFindingOffersItsChoices()
    {
        Driver user(sourcePath("tests/cases/bad_duplicate_body_initializer.txtpb"));
        user.clickLink("Findings", "Or: …");
        user.enterComparison(After);
        VERIFY_CONTAINS(user.rows("What was done"), "No error or warning is left");
    }

    void aBodyIsShownBesideItsModel()
    {
        Driver user(decodingLoop);
        const ScopeId body(1);
        user.select({body});
        user.clickLink("Details", "Extract…");
        const CompareWindow& window = user.enterComparison(Before);
        QCOMPARE(user.picture().view().root, ClusterKey{body});
        QCOMPARE(window.comparison()->pairing->scopes.of(Before, body), Model::main);
        VERIFY_CONTAINS(user.rows("What was done"), "A model of");
    }

    void whatLiesOutsideAnExtractedGroupIsNotCalledRemoved()
    {
        GraphSpec graph{.inputs = {{"v0"}}, .outputs = {{"v300"}}};
        for (int node = 0; node < 300; ++node) {
            const std::string module = node < 100 ? "/first" : node < 200 ? "/second" : "/third";
            graph.nodes.push_back({node % 7 == node / 100 ? "Neg" : "Relu", {"v" + std::to_string(node)},
                {"v" + std::to_string(node + 1)}, module + "/n" + std::to_string(node)});
        }
        Driver user;
        writeModel({graph}, user.path("chain.onnx"));
        user.open(user.path("chain.onnx"));
        user.select({user.document().resolved().groups.of(user.node("/second/n150"))});
        user.clickLink("Details", "Extract…");
        const Comparison& comparison = *user.enterComparison(After).comparison();
        QVERIFY(user.model().nodes.size() <= 100);
        QCOMPARE(std::ranges::count(comparison.changes, ChangeKind::NodeRemoved, &Change::kind), 0);
        QVERIFY(!comparison.littleInCommon);
    }

    void theDecidedIfsAreRemovedFromTheFlowPanel()
    {
        Driver user;
        writeModel({{{{"c", "bool[]"}, {"x"}}, {}, {ifNode("c", {"y"}, returning("x"), returning("x"))}, {{"y"}}}},
            user.path("if.onnx"));
        user.open(user.path("if.onnx"));
        user.press("Ctrl+7");
        QVERIFY(!user.rows("Ifs and Loops").contains("Remove"));
        user.type("true");
        user.press("Return");
        user.clickLink("Ifs and Loops", "Remove the decided Ifs…");
        user.enterComparison(After);
        QCOMPARE(user.model().scopes.size(), 1U);
        VERIFY_CONTAINS(user.rows("What was done"), "only if c = true");
    }

    void aCopyThatCannotBeMadeSaysWhy()
    {
        Driver user;
        writeModel({{{{"x", ""}}, {}, {{"Relu", {"x"}, {"y"}}}, {{"y"}}}}, user.path("untyped.onnx"));
        user.open(user.path("untyped.onnx"));
        user.select({Model::main});
        user.clickMenu({"File", "Make a Copy", "Extract as a Model…"});
        VERIFY_CONTAINS(user.messages(), "is unknown");
        QVERIFY(!user.window().findChild<CompareWindow*>());
    }
};

} // namespace

SCOPELENS_SUITE(CopyingTest)
#include "copying_test.moc"
