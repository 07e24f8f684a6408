#include "model/analysis/address/address.h"
#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "views/export/export.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QLabel>
#include <QMimeData>

#include <QTabWidget>
#include <QTest>
#include <QTimer>

using namespace scopelens;
using namespace scopelens::test;

namespace {

QString copyOfExample(const Driver& user)
{
    writeFile(user.path("m.txtpb"), readFile(sourcePath("resources/examples/decoding_loop.txtpb")));
    return user.path("m.txtpb");
}

void writeNote(Driver& user, const Address& address, const QString& text)
{
    user.click(address);
    user.press("Ctrl+N");
    user.type(text);
    user.press("Return");
}

QString textOf(const QString& path)
{
    return QString::fromStdString(readFile(path));
}

} // namespace

class AnnotatingTest : public QObject {
    Q_OBJECT

private slots:
    void notesAreSavedAtOnceAndUndone()
    {
        Driver user;
        const QString model = copyOfExample(user);
        const auto saved = [&] { return readNotes(notesPathOf(model)).notes; };
        user.open(model);
        writeNote(user, {user.node("draw")}, "needs a seed");
        QCOMPARE(saved().at(0).text, "needs a seed");
        QCOMPARE(user.canvas().scene().notes.at(0).element, Element(user.node("draw")));
        user.press("Ctrl+Z");
        QVERIFY(saved().empty());
        user.press("Ctrl+Shift+Z");
        user.clickLink("Notes", "Edit");
        user.type(" too");
        user.clickButton("Save");
        QCOMPARE(saved().size(), 1U);

        user.restart();
        user.open(model);
        VERIFY_CONTAINS(user.rows("Notes"), "needs a seed too");
        user.clickLink("Notes", "draw");
        QVERIFY(user.inView({user.node("draw")}));
        user.clickLink("Notes", "Remove");
        QVERIFY(saved().empty());
    }

    void aPinnedTraceStaysHighlighted()
    {
        Driver user(decodingLoop);
        user.click({user.input("penalise", 1)});
        user.clickButton("Pin Trace");
        user.restart();
        user.open(decodingLoop);
        VERIFY_CONTAINS(user.canvas().scene().traces.at(0).caption, "eos_penalty");
        VERIFY_CONTAINS(user.label("Trace"), "1 pinned trace");
        user.clickMenu({"Panels", "Notes"});
        user.clickLink("Notes", "Unpin");
        QVERIFY(user.canvas().scene().traces.empty());
    }

    void aNoteWithoutItsAnchorIsKeptAsDetached()
    {
        Driver user;
        const QString model = copyOfExample(user);
        writeNotes(notesPathOf(model), {{{{Anchor::Kind::Node, "removed"}, "still here"}}});
        user.open(model);
        writeNote(user, {user.node("draw")}, "another");
        VERIFY_CONTAINS(user.rows("Notes"), "detached  removed");
        QCOMPARE(readNotes(notesPathOf(model)).notes.size(), 2U);
    }

    void aDamagedNotesFileIsLeftAlone()
    {
        Driver user;
        const QString model = copyOfExample(user);
        writeFile(notesPathOf(model), "{ half");
        user.open(model);
        VERIFY_CONTAINS(user.messages(), "is damaged");
        writeNote(user, {user.node("draw")}, "kept elsewhere");
        QCOMPARE(textOf(notesPathOf(model)), "{ half");
        user.restart();
        user.open(model);
        VERIFY_CONTAINS(user.rows("Notes"), "kept elsewhere");
    }

    void notesThatCannotBeSavedAreNotLostUnasked()
    {
        Driver user;
        const QString model = copyOfExample(user);
        QVERIFY(QDir().mkdir(notesPathOf(model)));
        writeFile(user.path("data"), "A file, where the spare folder would be");
        user.open(model);
        writeNote(user, {user.node("draw")}, "precious");
        VERIFY_CONTAINS(user.messages(), "not saved");

        QTimer::singleShot(0, this, [&] { user.clickButton("Cancel"); });
        user.window().close();
        VERIFY_CONTAINS(user.rows("Notes"), "precious");

        QVERIFY(QDir().rmdir(notesPathOf(model)));
        writeNote(user, {user.node("best")}, "another");
        QCOMPARE(readNotes(notesPathOf(model)).notes.size(), 2U);
        user.press("Ctrl+W");
        QCOMPARE(user.window().tabs().count(), 0);
    }

    void changesInQuickSuccessionAreAllSaved()
    {
        Driver user;
        const QString model = copyOfExample(user);
        user.open(model);
        for (int note = 0; note < 20; ++note)
            user.document().notes().add(user.node("draw"), QString::number(note));
        user.document().undoStack().undo();
        user.restart();
        const Notes saved = readNotes(notesPathOf(model));
        QCOMPARE(saved.notes.size(), 19U);
        QCOMPARE(saved.notes.back().text, "18");
    }

    void changesFromOutsideAreMerged()
    {
        Driver user;
        const QString model = copyOfExample(user);
        user.open(model);
        for (const char* text : {"to remove", "to edit", "to keep"})
            writeNote(user, {user.node("draw")}, text);
        Notes theirs = readNotes(notesPathOf(model));
        theirs.notes.erase(theirs.notes.begin());
        theirs.notes.front().text = "edited";
        writeNotes(notesPathOf(model), theirs);

        writeNote(user, {user.node("best")}, "new");
        QStringList texts;
        for (const Note& note : readNotes(notesPathOf(model)).notes)
            texts.append(note.text);
        QCOMPARE(texts, (QStringList{"edited", "to keep", "new"}));
    }

    void aChangeFromOutsideShowsByItself()
    {
        Driver user;
        const QString model = copyOfExample(user);
        user.open(model);
        writeNote(user, {user.node("draw")}, "mine");
        Notes theirs = readNotes(notesPathOf(model));
        theirs.notes.front().text = "reworded";
        writeNotes(notesPathOf(model), theirs);
        QVERIFY(Driver::eventually([&] { return user.rows("Notes").contains("reworded"); }));
        QVERIFY(!user.rows("Notes").contains("mine"));
    }

    void eachModelOfAnArchiveHasItsOwnNotes()
    {
        Driver user;
        const QString archive = user.path("both.zip");
        const std::string text = readFile(decodingLoop);
        writeFile(archive, zipped({{"one.txtpb", text}, {"two.txtpb", text}}));
        writeNotes(notesPathOf(archive), {{{{Anchor::Kind::Node, "best"}, "stored without a member"}}});
        const auto open = [&](const char* member) {
            user.window().open(archive, {.member = member});
            Driver::settle();
        };
        open("one.txtpb");
        writeNote(user, {user.node("draw")}, "about the first");
        open("two.txtpb");
        writeNote(user, {user.node("draw")}, "about the second");
        VERIFY_CONTAINS(user.rows("Notes"), "stored without a member");
        QVERIFY(!user.rows("Notes").contains("about the first"));

        user.restart();
        open("one.txtpb");
        VERIFY_CONTAINS(user.rows("Notes"), "stored without a member");
        VERIFY_CONTAINS(user.rows("Notes"), "about the first");
        QCOMPARE(user.canvas().scene().notes.size(), 2U);
    }

    void findingsAndNotesShowInsideAnOpenedCall()
    {
        Driver user;
        const FunctionSpec faulty{
            "F", {.inputs = {{"a"}}, .nodes = {{"Add", {"a", "lost"}, {"b"}, "add"}}, .outputs = {{"b"}}}};
        writeModel(
            {{.inputs = {{"x"}}, .nodes = {{"F", {"x"}, {"y"}, "call", {}, "local"}}, .outputs = {{"y"}}}, {faulty}},
            user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        writeNote(user, {user.node("add")}, "inside");
        user.select(user.cluster("main/0.call").address());
        user.press("Ctrl+L");
        const QByteArray svg = sceneAsSvg(user.canvas().scene());
        QVERIFY(svg.contains("data-code=\"undefined-name\"") && svg.contains("class=\"note\""));
    }

    void detailsShowTheSelectionsNotes()
    {
        Driver user(decodingLoop);
        writeNote(user, {user.value("eos_penalty")}, "keeps it talking");
        user.click({user.node("draw")});
        QVERIFY(!user.rows("Details").contains("keeps it talking"));
        user.click({user.input("penalise", 1)});
        VERIFY_CONTAINS(user.rows("Details"), "keeps it talking");
    }

    void exportSvgWritesWhatIsShown()
    {
        Driver user(decodingLoop);
        user.clickToggle(user.cluster("main/0.body/5.else_branch"));
        user.click({user.input("penalise", 1)});
        user.clickMenu({"File", "Export SVG…"});
        user.chooseFile(user.path("shown"));
        const QString svg = textOf(user.path("shown.svg"));
        QVERIFY(svg.contains("class=\"legend\"") && svg.contains("class=\"trace\"")
            && svg.contains("data-op=\"Multinomial\""));
        QVERIFY(!svg.contains("data-op=\"ArgMax\""));
        VERIFY_CONTAINS(user.messages(), "Exported");
    }

    void theDialogExportsAnAnnotatedNeighbourhood()
    {
        Driver user(decodingLoop);
        writeNote(user, {user.node("penalise")}, "look here");
        user.click({user.input("penalise", 1)});
        user.clickButton("Export");
        const QImage whole = user.find<QLabel>("Preview").pixmap().toImage();
        QVERIFY(!whole.isNull());
        user.choose("Extent", "Around");
        user.clickButton("Legend");
        QVERIFY(user.find<QLabel>("Preview").pixmap().toImage() != whole);
        user.clickButton("Copy");
        QVERIFY(!QApplication::clipboard()->image().isNull());
        const QByteArray copied = QApplication::clipboard()->mimeData()->data("image/svg+xml");

        user.clickButton("Save…");
        user.chooseFile(user.path("near.svg"));
        const QString svg = textOf(user.path("near.svg"));
        QCOMPARE(svg, QString::fromUtf8(copied));
        QVERIFY(svg.contains("look here") && svg.contains("decoding_loop.txtpb"));
        QVERIFY(!svg.contains("data-op=\"Tanh\"") && !svg.contains("class=\"legend\""));
    }

    void theDialogWritesEveryFormat_data()
    {
        QTest::addColumn<QString>("start");
        QTest::newRow("PNG") << "PNG";
        QTest::newRow("PDF") << "%PDF";
        QTest::newRow("DOT") << "digraph";
    }

    void theDialogWritesEveryFormat()
    {
        QFETCH(QString, start);
        const QString format = QTest::currentDataTag();
        Driver user(brokenBranches);
        user.click({user.node("cool")});
        user.press("Ctrl+E");
        user.choose("Extent", "Only");
        user.choose("Format", format);
        user.clickButton("Save…");
        user.chooseFile(user.path("picture"));
        VERIFY_CONTAINS(textOf(user.path("picture." + format.toLower())).left(200), start);
    }

    void aFailedExportSaysWhy()
    {
        Driver user(decodingLoop);
        user.press("Ctrl+E");
        user.clickButton("Save…");
        user.chooseFile(user.path("picture.bmp"));
        VERIFY_CONTAINS(user.label("Export status"), "picture.bmp");
    }
};

SCOPELENS_SUITE(AnnotatingTest)
#include "annotating_test.moc"
