#include "tests/app/gui/driver.h"
#include "tests/support/large_models.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"
#include "views/widgets/canvas/canvas_picture.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QScreen>
#include <QStyleHints>
#include <QTabBar>
#include <QTabWidget>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// The classes of the controls in view that a screen reader could not name.
QStringList unnamedControls(const QWidget& window)
{
    QStringList unnamed;
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        const bool isControl = (widget->focusPolicy() & Qt::TabFocus) || qobject_cast<QAbstractButton*>(widget);
        if (!isControl || !widget->isEnabled() || widget->visibleRegion().isEmpty() || widget->focusProxy()
            || !widget->accessibleName().isEmpty())
            continue;
        const QAccessibleInterface* control = QAccessible::queryAccessibleInterface(widget);
        if (!control || control->text(QAccessible::Name).isEmpty())
            unnamed.append(widget->metaObject()->className() + (" in " + widget->parentWidget()->accessibleName()));
    }
    return unnamed;
}

QDockWidget* dockOf(const Driver& user, const QString& title)
{
    return user.window().findChild<QDockWidget*>(title);
}

} // namespace

class DesktopTest : public QObject {
    Q_OBJECT

private slots:
    void theThemeFollowsTheSystemUntilOneIsChosen()
    {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
        Driver user(decodingLoop);
        const auto darkAfter = [&](Qt::ColorScheme scheme) {
            emit QGuiApplication::styleHints() -> colorSchemeChanged(scheme);
            Driver::settle();
            return std::pair(user.canvas().scene().dark, QApplication::palette().window().color().lightness() < 128);
        };
        QCOMPARE(darkAfter(Qt::ColorScheme::Dark), std::pair(true, true));
        QCOMPARE(darkAfter(Qt::ColorScheme::Light), std::pair(false, false));
        user.clickMenu({"View", "Theme", "Light"});
        QCOMPARE(darkAfter(Qt::ColorScheme::Dark), std::pair(false, false));
#else
        QSKIP("This Qt does not report a change of the system's theme.");
#endif
    }

    void aDraggedPanelStaysWhereItWasPut()
    {
        Driver user(decodingLoop);
        QDockWidget* dock = dockOf(user, "Details");
        const QPoint from = dock->titleBarWidget()->mapToGlobal(QPoint(100, 8));
        const QPoint to = user.window().mapToGlobal(QPoint(4, 400));
        const auto send = [&](QEvent::Type type, QPoint global, Qt::MouseButton button, Qt::MouseButtons held) {
            QMouseEvent event(type, dock->mapFromGlobal(global), global, button, held, {});
            QApplication::sendEvent(dock, &event);
            Driver::settle();
        };
        send(QEvent::MouseButtonPress, from, Qt::LeftButton, Qt::LeftButton);
        for (int step = 1; step <= 10; ++step)
            send(QEvent::MouseMove, from + (to - from) * step / 10, Qt::NoButton, Qt::LeftButton);
        send(QEvent::MouseButtonRelease, to, Qt::LeftButton, Qt::NoButton);
        QCOMPARE(user.window().dockWidgetArea(dock), Qt::LeftDockWidgetArea);

        user.restart();
        user.open(decodingLoop);
        QCOMPARE(user.window().dockWidgetArea(dockOf(user, "Details")), Qt::LeftDockWidgetArea);
        QVERIFY(!dockOf(user, "Details")->isFloating() && user.shows("Details"));
    }

    void everyControlHasAnAccessibleName()
    {
        Driver user;
        QCOMPARE(unnamedControls(user.window()).join(", "), "");
        user.open(layersAsFunctions);
        user.open(decodingLoop);
        user.click({user.value("eos_penalty")});
        for (const char* keys : {"Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+T"}) {
            user.press(keys);
            QCOMPARE(unnamedControls(user.window()).join(", "), "");
        }
        user.clickButton("Close");
        user.clickButton("Export");
        QVERIFY(user.shows("Preview"));
        QCOMPARE(unnamedControls(user.window()).join(", "), "");
    }

    void switchesAndPanelsAreRemembered()
    {
        Driver user(decodingLoop);
        for (const char* keys : {"Alt+1", "Alt+2", "Alt+3", "Alt+4", "Alt+5", "Ctrl+2"})
            user.press(keys);
        user.clickMenu({"View", "Theme", "Dark"});
        user.restart();
        user.open(decodingLoop);
        const DrawingOptions& view = user.canvas().scene().diagram->options;
        QVERIFY(!view.showTypes && view.showNames && !view.foldConstants && view.leftToRight);
        QVERIFY(!user.canvas().scene().allCaptureLines);
        QVERIFY(user.canvas().scene().diagram->axes.swapped);
        QVERIFY(user.canvas().scene().dark);
        QVERIFY(QApplication::palette().color(QPalette::Window).lightness() < 128);
        QVERIFY(user.shows("Outline"));
        user.clickMenu({"Panels", "Reset Arrangement"});
        QVERIFY(!user.shows("Outline"));
    }

    void theMinimapShowsOnlyWhereItHelps()
    {
        Driver user(decodingLoop);
        QVERIFY(!user.shows("Minimap"));
        writeModel(decoderModel(8, false), user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.press("Ctrl+]");
        QVERIFY(user.shows("Minimap"));
        user.press("Alt+7");
        QVERIFY(!user.shows("Minimap"));
    }

    void eightTabsKeepTheirTitles()
    {
        Driver user;
        QStringList titles;
        for (int index = 0; index < 8; ++index) {
            titles.append(QStringLiteral("run%1/decoder_with_past_%2.onnx").arg(index % 2).arg(index / 2));
            QDir().mkpath(QFileInfo(user.path(titles.back())).path());
            writeModel(wideModel(2), user.path(titles.back()));
            user.open(user.path(titles.back()));
        }
        const QTabBar& bar = *user.window().tabs().tabBar();
        for (int index = 0; index < bar.count(); ++index) {
            QCOMPARE(bar.tabText(index), titles[index]);
            QVERIFY(bar.tabRect(index).width() > bar.fontMetrics().horizontalAdvance(titles[index]));
        }
        user.press("Ctrl+W");
        QCOMPARE(bar.tabText(6), "decoder_with_past_3.onnx");
    }

    void shortcutsAreDistinctAndListed()
    {
        Driver user(decodingLoop);
        user.press("F1");
        const QString listed = user.rows("Keyboard shortcuts");
        QSet<QKeySequence> taken;
        for (const QAction* menu : user.window().menuBar()->actions()) {
            for (const QAction* action : menu->menu()->actions()) {
                VERIFY_CONTAINS(listed, action->shortcut().toString(QKeySequence::NativeText));
                for (const QKeySequence& keys : action->shortcuts()) {
                    QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                    taken.insert(keys);
                }
            }
        }
    }

    void aPanelsKeyFocusesItAndThenClosesIt()
    {
        Driver user(decodingLoop);
        user.press("Ctrl+6");
        QVERIFY(user.find<QWidget>("Details").hasFocus());
        user.press("Ctrl+6");
        QVERIFY(!user.shows("Details"));
        user.press("Ctrl+F");
        user.press("Esc");
        QVERIFY(user.canvas().hasFocus());
    }

    void theFirstViewCanBeReadOnALaptop()
    {
        Driver user;
        user.window().resize(1280, 700);
        user.open(decodingLoop);
        QCOMPARE_GE(user.canvas().camera().zoom * pixelSizeOf(Face::Detail), 8.999);
        QCOMPARE_GT(user.canvas().viewport()->height(), 560);
    }

    void pointingAtACaptureLightsItsWay()
    {
        Driver user(decodingLoop);
        const ValueId penalty = user.value("eos_penalty");
        user.click({penalty});
        user.press("Esc");
        const QPoint point = user.canvas().rectOf({penalty})->center().toPoint();
        QMouseEvent move(QEvent::MouseMove, point, point, Qt::NoButton, {}, {});
        QApplication::sendEvent(user.canvas().viewport(), &move);
        QCOMPARE_GE(user.canvas().pointedAt().wires.size(), 3U);
        QEvent leave(QEvent::Leave);
        QApplication::sendEvent(user.canvas().viewport(), &leave);
        QVERIFY(user.canvas().pointedAt().wires.empty());
    }

    void hintsWaitForTheFindingsPanel()
    {
        Driver user(sourcePath("tests/cases/note_unused_and_overridable.txtpb"));
        QVERIFY(user.canvas().picture()->marks().empty());
        user.clickButton("Findings");
        QVERIFY(!user.canvas().picture()->marks().empty());
    }

    void aSmallWindowKeepsItsButtonsAndItsPicture()
    {
        Driver user(decodingLoop);
        user.press("Ctrl+F");
        user.window().resize(800, 500);
        Driver::settle();
        QVERIFY(!user.shows("Minimap"));
        QCOMPARE_LT(user.find<QWidget>("Legend").height(), 30);
        user.clickButton("Export");
        const QWidget* dialog = QApplication::activeModalWidget();
        QCOMPARE(dialog->size().boundedTo(dialog->screen()->availableSize()), dialog->size());
    }
};

SCOPELENS_SUITE(DesktopTest)
#include "desktop_test.moc"
