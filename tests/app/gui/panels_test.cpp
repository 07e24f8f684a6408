#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTableView>
#include <QTest>
#include <QTimer>
#include <QTreeView>

using namespace scopelens;
using namespace scopelens::test;

class PanelsTest : public QObject {
    Q_OBJECT

private slots:
    void theModelPageCountsAndHighlightsOperators()
    {
        Driver user(decodingLoop);
        for (const char* fact :
            {"Producer  Scopelens examples", "Opsets  ai.onnx 17", "Size  16 nodes in 6 scopes", "Parameters  73"})
            VERIFY_CONTAINS(user.rows("Details"), fact);
        user.clickLink("Details", "MatMul", "Operators");
        QCOMPARE(user.picture().trace().elements.size(), 2U);
    }

    void aNodeShowsItsAttributesAndDocumentation()
    {
        Driver user(decodingLoop);
        user.click({user.node("best")});
        VERIFY_CONTAINS(user.rows("Details"), "keepdims  0");
        QVERIFY(!user.rows("Details").contains("since opset"));
        user.clickRow("Details", "Documentation");
        VERIFY_CONTAINS(user.rows("Details"), "ArgMax since opset 13");
    }

    void aLongTypeHasItsOwnLine()
    {
        Driver user;
        writeModel({{{{"attention_scores", "float32[batch_size,4,sequence_length,past_sequence_length]"}}, {},
                       {{"Relu", {"attention_scores"}, {"y"}, "relu"}}, {{"y"}}}},
            user.path("long.onnx"));
        user.open(user.path("long.onnx"));
        user.select({user.node("relu")});
        VERIFY_CONTAINS(user.rows("Details"), "attention_scores\nfloat32[batch,4,seq,past]");
    }

    void anInputNamesTheWeightThatItIsMadeOf()
    {
        Driver user;
        writeModel({{.inputs = {{"x"}},
                       .initializers = {{"stored", "float32[4,8]"}},
                       .nodes = {{"Transpose", {"stored"}, {"w"}}, {"Add", {"x", "w"}, {"sum"}},
                           {"MatMul", {"sum", "w"}, {"y"}, "use"}},
                       .outputs = {{"y"}}}},
            user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.click({user.node("use")});
        QCOMPARE(user.rows("Details").count("made of  stored"), 1);
        user.clickLink("Details", "stored");
        VERIFY_CONTAINS(user.label("Trace"), "stored is an initializer");
    }

    void aLongListOfReadsIsAbridgedAndLeadsToEachReader()
    {
        Driver user;
        GraphSpec graph{.inputs = {{"x"}, {"v0"}}, .outputs = {{"v100"}}};
        for (int step = 0; step < 100; ++step) {
            const std::string number = std::to_string(step);
            graph.nodes.push_back({"Add", {"x", "v" + number}, {"v" + std::to_string(step + 1)}, "add" + number});
        }
        writeModel({graph}, user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.click({user.value("x")});
        QVERIFY(!user.rows("Details").contains("add99"));
        user.clickRow("Details", "Show all 100");
        user.clickLink("Details", "Add add99");
        QVERIFY(user.inView({user.node("add99")}));
    }

    void searchRevealsHitsInClosedScopes()
    {
        Driver user(decodingLoop);
        user.press("Ctrl+[");
        user.press("Ctrl+F");
        user.type("less");
        QCOMPARE(user.label("Search summary"), "2 hits");
        VERIFY_CONTAINS(user.rows("Search results"), "main › decode › body › choose › then_branch");
        user.press("Return");
        const Address first = user.picture().selection();
        QVERIFY(user.inView(first));
        user.press("F3");
        QVERIFY(user.picture().selection() != first);
        QVERIFY(user.inView(user.picture().selection()));
        user.clickButton("Highlight all");
        QCOMPARE(user.picture().trace().elements.size(), 2U);
        for (const Element& hit : user.picture().trace().elements)
            QVERIFY(user.inView({hit}));
    }

    void searchTakesPatternsAndFilters()
    {
        Driver user(decodingLoop);
        user.clickButton("Search");
        user.type("^w_(");
        user.clickButton("Regex");
        VERIFY_CONTAINS(user.label("Search summary"), "Not a regular expression");
        user.press("Ctrl+F");
        user.type("^w_|^eos");
        QCOMPARE(user.label("Search summary"), "4 hits");
        user.clickButton("Captured");
        QCOMPARE(user.label("Search summary"), "3 hits");
        user.click({user.node("penalise")});
        user.clickButton("In this scope");
        QCOMPARE(user.label("Search summary"), "1 hit in then_branch");
        user.choose("Role", "output");
        QCOMPARE(user.label("Search summary"), "0 hits in then_branch");
    }

    void outlineAndBreadcrumbKeepStepWithTheCanvas()
    {
        Driver user(decodingLoop);
        user.window().resize(1600, 1000);
        user.clickMenu({"Panels", "Outline"});
        VERIFY_CONTAINS(user.rows("Outline"), "decode › body\t8\t5\t");
        auto& outline = user.find<QTreeView>("Outline");
        user.click({user.node("best")});
        QCOMPARE(outline.currentIndex().data().toString(), "choose › else_branch");
        user.clickButton("decode › body");
        QCOMPARE(user.picture().selection(), Address{user.cluster("main/0.body").scope});
        user.clickIndex("Outline", outline.model()->index(0, 0, outline.currentIndex()));
        QCOMPARE(user.picture().selection(), Address{user.cluster("main/0.body/5.then_branch").scope});
        user.press("Alt+Up");
        QCOMPARE(outline.currentIndex().data().toString(), "decode › body");
    }

    void oneScopeIsViewedAlone()
    {
        Driver user(decodingLoop);
        user.click({user.node("draw")});
        user.press("Ctrl+L");
        QCOMPARE(user.canvas().scene().diagram->clusters.size(), 3U);
        QCOMPARE(user.picture().selection(), Address{user.node("draw")});
        QVERIFY(user.inView({user.node("draw")}));
        user.clickButton("Show whole model");
        QCOMPARE(user.canvas().scene().diagram->clusters.size(), 6U);
        user.press("Alt+Left");
        user.click({user.input("penalise", 1)});
        QVERIFY(user.inView({user.value("eos_penalty")}));
    }

    void clustersOpenAndClose()
    {
        Driver user(decodingLoop);
        user.clickToggle(user.cluster("main/0.body/5.else_branch"));
        QVERIFY(!user.canvas().rectOf({user.node("best")}));
        QVERIFY(user.canvas().rectOf({user.node("draw")}));
        user.press("Ctrl+]");
        QVERIFY(user.canvas().rectOf({user.node("best")}));
        user.click({user.node("choose")});
        user.press("Ctrl+K");
        QVERIFY(!user.canvas().rectOf({user.node("best")}));
        QVERIFY(!user.canvas().rectOf({user.node("draw")}));
    }

    void rolesAreFilteredSortedCopiedAndVisited()
    {
        Driver user(layersAsFunctions);
        user.clickButton("Roles");
        VERIFY_CONTAINS(user.label("Bytes to copy"), "depends on seen");
        user.type("past");
        QCOMPARE(user.rows("Roles").count("inout?"), 2);
        QHeaderView* header = user.find<QTableView>("Placeholders").horizontalHeader();
        for (const char* first : {"past_0", "past_1"}) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {30, 10});
            QVERIFY(user.rows("Roles").startsWith(first));
        }
        user.clickButton("Copy as text");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "past_1\tinout?\npast_0\tinout?");
        user.clickIndex("Roles", user.find<QTableView>("Roles").model()->index(0, 1));
        QCOMPARE(user.picture().selection(), Address{user.value("past_1")});

        const auto diagram = user.canvas().scene().diagram;
        user.clickMenu({"View", "Show", "Guess Roles from Names"});
        QCOMPARE(user.rows("Roles").count("input"), 2);
        QCOMPARE(user.canvas().scene().diagram, diagram);
    }

    void findingsComeUpAndShowAllTheirPlaces()
    {
        Driver user(brokenBranches);
        VERIFY_CONTAINS(user.rows("Findings"), "undefined-name");
        user.press("Ctrl+[");
        user.clickRow("Findings", "shadowing");
        for (const ValueId value : user.model().values.ids()) {
            if (user.model()[value].name == "scale")
                QVERIFY(std::ranges::count(user.picture().trace().elements, Element(value)) > 0);
        }
        QVERIFY(user.inView(user.picture().selection()));
        VERIFY_CONTAINS(user.rows("Details"), "Repair: ");
        user.clickButton("2 errors");
        QVERIFY(!user.rows("Findings").contains("shadowing"));
    }

    void aPastedErrorLeadsToItsPlace()
    {
        Driver user(brokenBranches);
        const auto paste = [&](const QString& message) {
            QApplication::clipboard()->setText(message);
            user.press("Ctrl+Shift+V");
            user.press("Ctrl+V");
        };
        paste("onnx.checker.ValidationError: Nodes in a graph must be topologically sorted, however input 'bias' of "
              "node:\n"
              "name: offset OpType: Add\n is not output of any previous nodes.");
        QCOMPARE(user.picture().selection(), Address{user.input("offset", 1)});
        VERIFY_CONTAINS(user.label("Trace"), "head.bias");
        paste("CUDA out of memory");
        VERIFY_CONTAINS(user.rows("Findings"), "matches nothing");
    }

    void aTensorIsViewedAndSaved()
    {
        Driver user(decodingLoop);
        user.click({user.value("eos_penalty")});
        user.press("Ctrl+T");
        QCOMPARE(user.rows("Values"), "0\t0\t0\t0\t0\t-100\n");
        VERIFY_CONTAINS(
            user.label("Statistics"), "min -100    max 0    mean -16.6667    NaN 0    infinite 0    zero 5");
        QVERIFY(user.shows("Histogram"));
        user.clickButton("Save as .npy…");
        user.chooseFile(user.path("penalty.npy"));
        QVERIFY(readFile(user.path("penalty.npy")).starts_with("\x93NUMPY"));
    }

    void aTensorWithoutItsDataSaysSo()
    {
        Driver user;
        writeModel({{.initializers = {{"w", "float32[40]", {}, "gone.bin"}},
                       .nodes = {{"Relu", {"w"}, {"y"}, "use"}},
                       .outputs = {{"y", ""}}}},
            user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.click({user.node("use")});
        user.clickLink("Details", "View values");
        VERIFY_CONTAINS(user.label("Statistics"), "gone.bin");
    }

    void aLongTensorIsShownPageByPage()
    {
        Driver user;
        writeModel({{.initializers = {{"w", "int8[200003,2]"}}, .outputs = {{"w", ""}}}}, user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.click({user.value("w")});
        user.press("Ctrl+T");
        const QAbstractItemModel& values = *user.find<QTableView>("Values").model();
        QCOMPARE(values.rowCount(), 200'000);
        QTest::keyClick(&user.find<QSpinBox>("Page"), Qt::Key_Up);
        QCOMPARE(user.rows("Values"), "0\t0\n0\t0\n0\t0\n");
        QCOMPARE(values.headerData(2, Qt::Vertical).toString(), "200002");
    }

    void aTensorIsNeverSavedOverTheModel()
    {
        Driver user;
        const std::string weights(8, '\0');
        writeFile(user.path("w.bin"), weights);
        const ModelSpec model{{.initializers = {{"w", "float32[2]", {}, "w.bin"}}, .outputs = {{"w"}}}};
        writeModel(model, user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.click({user.value("w")});
        user.press("Ctrl+T");
        for (const char* file : {"m.onnx", "w.bin"}) {
            user.clickButton("Save as .npy…");
            QTimer::singleShot(0, this, [&] { user.clickButton("Yes"); });
            user.chooseFile(user.path(file));
            VERIFY_CONTAINS(user.label("Save status"), file + QString(" is a part of the model"));
        }
        QVERIFY(readFile(user.path("m.onnx")) == serialize(model) && readFile(user.path("w.bin")) == weights);
    }

    void aNodeShowsItsMetadata()
    {
        Driver user;
        // ONNX 1.12 does not know this field, so it is written by its number.
        const std::string metadata =
            wireField(9, wireField(1, "pkg.torch.onnx.stack_trace") + wireField(2, "File a.py\n  in forward"));
        const std::string node = wireField(2, "y") + wireField(3, "n") + wireField(4, "Relu") + metadata;
        writeFile(user.path("m.onnx"), "\x08\x0a" + wireField(7, wireField(1, node)));
        user.open(user.path("m.onnx"));
        user.click({user.node("n")});
        VERIFY_CONTAINS(user.rows("Details"), "pkg.torch.onnx.stack_trace\nFile a.py\n  in forward");
    }
};

SCOPELENS_SUITE(PanelsTest)
#include "panels_test.moc"
