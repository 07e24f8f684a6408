#include "tests/app/gui/driver.h"
#include "tests/support/large_models.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"

#include <QAction>
#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QTest>
#include <QThreadPool>

using namespace scopelens;
using namespace scopelens::test;

namespace {

QAction& actionCalled(const Driver& user, const QString& text)
{
    for (QAction* action : user.window().findChildren<QAction*>()) {
        if (action->text().remove(u'&') == text)
            return *action;
    }
    throw std::runtime_error("There is no action " + text.toStdString());
}

} // namespace

// No event is processed between the start of a job and what interrupts it, so the job cannot have been delivered.
class InterruptionsTest : public QObject {
    Q_OBJECT

private slots:
    void aClickWhileTheModelLoadsDoesNothing()
    {
        Driver user;
        user.window().open(decodingLoop);
        for (QWidget* widget : user.window().centralWidget()->findChildren<QWidget*>()) {
            if (widget->isVisible() && !widget->inherits("QAbstractButton"))
                QTest::mouseClick(widget, Qt::LeftButton);
        }
        Driver::settle();
        VERIFY_CONTAINS(user.rows("Details"), "decoding_loop");
    }

    void whatAPanelRemembersStaysWithItsModel()
    {
        Driver user;
        writeModel(wideModel(20), user.path("flat.onnx"));
        writeModel(siblingIfsModel(400), user.path("ifs.onnx"));
        user.open(user.path("flat.onnx"));
        user.open(user.path("ifs.onnx"));
        user.select({ScopeId(user.model().scopes.size() - 1)});
        user.press("Ctrl+F");
        user.type("e");
        user.clickButton("In this scope");
        const QString summary = user.label("Search summary");

        user.press("Ctrl+PgUp");
        QCOMPARE(user.find<QLineEdit>("Search").text(), "");
        user.press("Ctrl+PgDown");
        QCOMPARE(user.find<QLineEdit>("Search").text(), "e");
        QCOMPARE(user.label("Search summary"), summary);
    }

    void aSecondExportLetsTheFirstFinish()
    {
        Driver user;
        writeModel(irregularModel(3000), user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.press("Ctrl+]");
        user.window().exportSvg();
        user.window().exportSvg();
        const QList<QFileDialog*> dialogs = user.window().findChildren<QFileDialog*>();
        emit dialogs.at(0)->fileSelected(user.path("first.svg"));
        emit dialogs.at(1)->fileSelected(user.path("second.svg"));
        Driver::settle();
        QVERIFY(QFile::exists(user.path("first.svg")) && QFile::exists(user.path("second.svg")));
        VERIFY_CONTAINS(user.messages(), "first.svg");
        VERIFY_CONTAINS(user.messages(), "second.svg");
    }

    void aFailedLayoutLeavesTheChecksRunning()
    {
        Driver user;
        user.window().open(brokenBranches);
        connect(&user.tab(), &ModelTab::opened, this,
            [&] { emit user.picture().layingOut().failed("No memory.", {Error::Code::Unexpected, {}}); });
        Driver::settle();
        VERIFY_CONTAINS(user.messages(), "could not be changed");
        QVERIFY(user.document().checked());
    }

    void cancellingALayoutTakesItsSwitchBack()
    {
        Driver user(decodingLoop);
        QAction& sideways = actionCalled(user, "Left to Right");
        sideways.trigger();
        QTest::keyClick(&user.window(), Qt::Key_Escape);
        Driver::settle();
        QVERIFY(!sideways.isChecked());
        user.click({user.node("draw")});
        QVERIFY(!user.canvas().scene().diagram->axes.swapped);
    }
};

SCOPELENS_SUITE(InterruptionsTest)
#include "interruptions_test.moc"
