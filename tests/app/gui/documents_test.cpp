#include "app/gui/view/document_view.h"
#include "app/gui/window/start_page.h"
#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"
#include "views/widgets/rows/row_list.h"

#include <QApplication>
#include <QLabel>
#include <QSignalSpy>
#include <QTabWidget>
#include <QTest>

#include <set>

using namespace scopelens;
using namespace scopelens::test;

namespace {

ModelSpec chain(const std::vector<std::string>& names)
{
    GraphSpec branch = returning("x");
    GraphSpec graph{.inputs = {{"x"}, {"c", "bool[]"}}};
    for (const std::string& name : names)
        graph.nodes.push_back({"Relu", {"x"}, {name + "_out"}, name});
    graph.nodes.push_back(ifNode("c", {"y"}, branch, branch, "pick"));
    graph.outputs = {{"y"}};
    return {graph};
}

qint64 residentKilobytes()
{
    QFile status("/proc/self/status");
    return status.open(QIODevice::ReadOnly)
        ? QString(status.readAll()).section("VmRSS:", 1).simplified().section(u' ', 0, 0).toLongLong()
        : 0;
}

} // namespace

class DocumentsTest : public QObject {
    Q_OBJECT

private slots:
    void closingAModelKeepsTheMessagesOfOthers()
    {
        Driver user;
        writeFile(user.path("m.onnx"), readFile(decodingLoop));
        writeFile(user.path("m.onnx.gz"), "no model");
        user.open(user.path("m.onnx"));
        user.open(user.path("m.onnx.gz"));
        user.press("Ctrl+W");
        VERIFY_CONTAINS(user.messages(), "m.onnx.gz");
    }

    void theStartPageOpensEveryExample()
    {
        Driver user;
        for (const Example& example : bundledExamples()) {
            user.clickLink("Examples", example.title);
            QVERIFY(user.document().checked());
            QCOMPARE(user.document().report()->findings.empty(), example.path != brokenBranches);
            QCOMPARE(user.document().report()->profile != nullptr, !example.profile.isEmpty());
            if (!example.compareWith.isEmpty()) {
                user.enterComparison(After);
                VERIFY_CONTAINS(
                    user.rows("Changes"), example.path == decodingLoop ? "became FusedGemm" : "QuantizeLinear");
                user.press("Ctrl+W");
            }
            user.press("Ctrl+W");
            QVERIFY(!user.shows("Details"));
        }
    }

    void filesAreOpenedDroppedAndRemembered()
    {
        Driver user;
        writeModel(chain({"a"}), user.path("first.onnx"));
        writeModel(chain({"b"}), user.path("second.onnx"));
        user.clickButton("Open a model…");
        user.chooseFile(user.path("first.onnx"));
        user.click({user.node("a")});

        user.drop({user.path("second.onnx")});
        VERIFY_CONTAINS(user.rows("Details"), "second.onnx");
        user.press("Ctrl+PgUp");
        VERIFY_CONTAINS(user.rows("Details"), "Name  a");
        user.open(user.path("second.onnx"));
        QCOMPARE(user.window().tabs().count(), 2);
        user.clickButton("Close second.onnx");
        VERIFY_CONTAINS(user.window().windowTitle(), "first.onnx");

        user.restart();
        QVERIFY(user.rows("Recent files").startsWith("second.onnx"));
        user.clickLink("Recent files", "first.onnx");
        VERIFY_CONTAINS(user.window().windowTitle(), "first.onnx");
    }

    void anUnreadableFileLeavesTheOpenModel()
    {
        Driver user(decodingLoop);
        user.click({user.node("draw")});
        writeFile(user.path("empty.onnx"), "");
        user.open(user.path("empty.onnx"));
        VERIFY_CONTAINS(user.messages(), "empty.onnx");
        QCOMPARE(user.window().tabs().count(), 1);
        QCOMPARE(user.picture().selection(), Address{user.node("draw")});
        user.clickButton("Dismiss");
        QCOMPARE(user.messages(), "");
    }

    void anArchiveOfSeveralModelsAsks()
    {
        Driver user;
        writeFile(user.path("both.zip"),
            zipped({{"one.onnx", serialize(chain({"a"}))}, {"two.onnx", serialize(chain({"b"}))}}));
        user.open(user.path("both.zip"));
        user.clickButton("Cancel");
        QCOMPARE(user.window().tabs().count(), 0);
        user.open(user.path("both.zip"));
        QTest::keyClicks(QApplication::activeModalWidget()->findChild<QListView*>(), "t");
        user.clickButton("OK");
        QCOMPARE(user.model()[NodeId(0)].name, "b");
    }

    void aChangedFileIsReloadedInPlace()
    {
        Driver user;
        const QString path = user.path("m.onnx");
        writeModel(chain({"a"}), path);
        user.open(path);
        user.clickToggle(user.cluster("main/1.else_branch"));
        user.click({user.node("a")});
        const Canvas::Camera camera = user.canvas().camera();

        const std::string next = serialize(chain({"new", "a"}));
        QSignalSpy failed(&user.tab().file(), &ModelFile::failed);
        writeFile(path, next.substr(0, next.size() / 2));
        QVERIFY(failed.wait(30000));
        VERIFY_CONTAINS(user.messages(), "stays open");
        QCOMPARE(user.picture().selection(), Address{user.node("a")});

        QSignalSpy read(&user.tab().file(), &ModelFile::loaded);
        QFile::remove(path);
        writeFile(path, next);
        QVERIFY(read.wait(30000));
        Driver::settle();
        QCOMPARE(user.model()[user.node("a")].position, 1);
        QCOMPARE(user.picture().selection(), Address{user.node("a")});
        QVERIFY(!isOpen(user.document().resolved(), user.picture().view(), user.cluster("main/2.else_branch")));
        QCOMPARE(user.canvas().camera().zoom, camera.zoom);
        QVERIFY(user.inView({user.node("a")}));
        QVERIFY(!user.messages().contains("stays open"));

        user.press("Alt+Left");
        QCOMPARE(user.picture().selection(), Address());
        user.press("Alt+Right");
        QCOMPARE(user.picture().selection(), Address{user.node("a")});
    }

    void theFullReportKeepsThePicture()
    {
        Driver user;
        user.window().open(brokenBranches);
        std::set<std::shared_ptr<const Diagram>> diagrams;
        connect(&user.tab(), &ModelTab::opened, this, [&] {
            QVERIFY(!user.document().checked());
            diagrams.insert(user.canvas().scene().diagram);
        });
        Driver::settle();
        QVERIFY(!user.canvas().scene().report->findings.empty());
        diagrams.insert(user.canvas().scene().diagram);
        QCOMPARE(diagrams.size(), 1U);
    }

    void loadingAndLayoutCanBeInterrupted()
    {
        Driver user;
        const QString large = user.path("large.onnx");
        writeModel(randomModel(1, {.nodes = 3000}), large);

        // No event is processed between a start and its interruption, so the work cannot have been delivered.
        user.window().open(large);
        QCOMPARE(user.tab().activity(), "Reading…");
        QTest::keyClick(&user.window(), Qt::Key_Escape);
        Driver::settle();
        QCOMPARE(user.window().tabs().count(), 0);

        user.window().open(large);
        user.open(decodingLoop);
        VERIFY_CONTAINS(user.rows("Details"), "decoding_loop");
        user.press("Ctrl+W");
        user.press("Ctrl+[");
        const auto closed = user.canvas().scene().diagram;
        user.picture().setAllOpen(true);
        QVERIFY(user.picture().layingOut().running());
        user.tab().cancel();
        Driver::settle();
        QCOMPARE(user.canvas().scene().diagram, closed);
        QCOMPARE(user.picture().view().openDepth, 0);

        const std::weak_ptr<const ResolvedModel> resolved = user.document().report()->resolved;
        user.picture().setAllOpen(true);
        user.window().open(brokenBranches);
        user.restart();
        QVERIFY(resolved.use_count() <= 1); // Only the diagram that this test still holds.
    }

    void fiftyRoundsLeaveMemoryFlat()
    {
        Driver user;
        const QString large = user.path("large.onnx");
        writeModel(randomModel(2, {.nodes = 800, .ownerPercent = 3}), large);
        qint64 warm = 0;
        for (int round = 0; round < 50; ++round) {
            user.open(large);
            user.press(round % 2 ? "Ctrl+2" : "Ctrl+5");
            const std::weak_ptr<const Model> model = user.document().resolved().owned;
            user.press("Ctrl+W");
            QVERIFY(model.expired());
            if (round == 14)
                warm = residentKilobytes();
        }
#ifndef __SANITIZE_ADDRESS__ // It holds freed memory back on purpose.
        QCOMPARE_LT(residentKilobytes() - warm, 12 * 1024);
#endif
        qInfo("Resident after 15 rounds: %lld kB; after 50: %lld kB", warm, residentKilobytes());
    }

    void namesStayPlainText()
    {
        Driver user;
        const std::string name = "<b>&amp;%1</b>\x1b[31m\xff" + std::string(100000, 'n');
        writeModel(chain({name}), user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.click({user.node(name)});
        user.clickRow("Details", "_out", "Outputs");
        VERIFY_CONTAINS(user.label("Trace"), "<b>&amp;%1</b>\\x1");
        QCOMPARE(user.find<QLabel>("Trace").textFormat(), Qt::PlainText);
        QVERIFY(user.find<QLabel>("Trace").height() < 100);
        QCOMPARE(user.window().size(), QSize(1280, 800));
    }

    void everyPageOfEveryCaseCanBeShown()
    {
        Driver user;
        for (const QString& path : casePaths()) {
            user.open(path);
            const ResolvedModel& resolved = user.document().resolved();
            ElementSet elements;
            const auto add = [&](const auto& ids) { std::ranges::copy(ids, std::back_inserter(elements)); };
            add(resolved.model.scopes.ids());
            add(resolved.model.nodes.ids());
            add(resolved.model.values.ids());
            add(resolved.names.reads().ids());
            for (const Element& element : elements) {
                user.picture().select({element}, RevealPolicy::Never);
                QVERIFY2(user.rows("Details").count(u'\n') > 1, qPrintable(path));
            }
            user.press("Ctrl+W");
        }
    }
};

SCOPELENS_SUITE(DocumentsTest)
#include "documents_test.moc"
