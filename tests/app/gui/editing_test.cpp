#include "tests/app/cli/program.h"
#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QMessageBox>
#include <QTest>
#include <QTimer>
#include <QToolButton>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

void answer(Driver& user, const QString& text)
{
    user.type(text);
    user.press("Return");
}

void rename(Driver& user, const char* from, const QString& to)
{
    user.select({user.value(from)});
    user.press("F2");
    answer(user, to);
}

Result runCopiedCommand(const Driver& user)
{
    return runShell(
        "cd " + user.path("") + "; scopelens() { \"$SCOPELENS\" \"$@\"; }; " + QApplication::clipboard()->text());
}

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void aRenameShowsAtOnceAndIsUndone()
    {
        Driver user(decodingLoop);
        rename(user, "eos_penalty", "penalty");
        QCOMPARE(user.picture().selection(), Address{user.value("penalty")});
        QCOMPARE(user.document().resolved().names[user.input("penalise", 1)].value, user.value("penalty"));
        QCOMPARE(user.find<QToolButton>("Edits").text(), "1 unsaved edit");
        user.press("Ctrl+Z");
        QCOMPARE(user.picture().selection(), Address{user.value("eos_penalty")});
        QVERIFY(!user.shows("Edits"));
        user.press("Ctrl+Shift+Z");
        VERIFY_CONTAINS(user.rows("Details"), "penalty");
        QVERIFY(user.shows("Edits"));
    }

    void aRefusalStaysInItsDialog()
    {
        Driver user(decodingLoop);
        rename(user, "logits", "context");
        VERIFY_CONTAINS(user.label("Refusal"), "would shadow");
        user.press("Esc");
        QVERIFY(!user.shows("Edits"));
    }

    void theSavedCopyIsWhatTheCommandWrites()
    {
        Driver user;
        const std::string original = asBinary(readFile(decodingLoop));
        writeFile(user.path("loop.onnx"), original);
        user.open(user.path("loop.onnx"));
        rename(user, "hidden", "it's state");
        user.select({user.value("logits")});
        user.clickMenu({"Edit", "Edit the Model", "Expose as an Output"});
        user.select({user.value("max_length")});
        user.clickMenu({"Edit", "Edit the Model", "Set Value…"});
        answer(user, "4");
        QCOMPARE(user.find<QToolButton>("Edits").text(), "3 unsaved edits");

        user.clickMenu({"Edit", "Edit the Model", "Copy as Command"});
        const Result command = runCopiedCommand(user);
        QVERIFY2(command.status == 0, qPrintable(command.complaints));
        user.press("Ctrl+S");
        user.enterComparison(After);
        user.chooseFile(user.path("saved.onnx"));
        QCOMPARE(readFile(user.path("saved.onnx")), readFile(user.path("loop.edited.onnx")));
        QCOMPARE(readFile(user.path("loop.onnx")), original);
        QVERIFY(!user.window().currentView()->picture().document().edits().hasUnsaved());
    }

    void anExportedCommandIncludesTheEdits()
    {
        Driver user;
        writeFile(user.path("loop.txtpb"), readFile(decodingLoop));
        user.open(user.path("loop.txtpb"));
        rename(user, "eos_penalty", "brake");
        user.press("Ctrl+E");
        user.clickButton("Copy as Command");
        QCOMPARE(runCopiedCommand(user).status, 0);
        QVERIFY(QByteArray::fromStdString(readFile(user.path("loop.svg"))).contains("brake"));
    }

    void closingAndReloadingAskFirst()
    {
        Driver user;
        writeFile(user.path("loop.txtpb"), readFile(decodingLoop));
        user.open(user.path("loop.txtpb"));
        rename(user, "logits", "ranking");
        int questions = 0;
        QTimer refuser;
        refuser.callOnTimeout([&] {
            if (auto* question = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                ++questions;
                question->reject();
            }
        });
        refuser.start(50);
        user.press("Ctrl+W");
        QCOMPARE(questions, 1);
        user.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window()));
        user.press("Ctrl+R");
        QTRY_COMPARE(questions, 2);
        QVERIFY(user.shows("Edits") && user.value("ranking"));
    }

    void undoingAllGivesTheOriginalsBytes()
    {
        for (int seed = 0; seed < seedCount(2); ++seed) {
            Driver user;
            writeModel(randomModel(seed, {.functions = 0, .runnable = true}), user.path("m.onnx"));
            user.open(user.path("m.onnx"));
            std::mt19937 random(seed);
            for (int step = 0; step < 6; ++step) {
                const ValueId value(random() % user.model().values.size());
                user.select({value});
                user.press("F2");
                answer(user, "name" + QString::number(step));
                user.tab().edit({step % 2 == 0 ? UserEdit::Kind::Expose : UserEdit::Kind::Bypass,
                    {user.model()[ScopeId(random() % user.model().scopes.size())].nodes.back()}});
                Driver::settle();
            }
            QVERIFY(user.shows("Edits"));
            for (int step = 0; step < 12; ++step)
                user.press("Ctrl+Z");
            saveCopy(Copy::of(user.document().report()), user.path("again.onnx").toStdString());
            QCOMPARE(readFile(user.path("again.onnx")), readFile(user.path("m.onnx")));
        }
    }
};

} // namespace

SCOPELENS_SUITE(EditingTest)
#include "editing_test.moc"
