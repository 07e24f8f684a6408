#include "model/analysis/address/address.h"
#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/large_models.h"
#include "tests/support/profile_text.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QContextMenuEvent>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QScrollBar>
#include <QTabWidget>
#include <QTest>
#include <QTimer>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

constexpr int files = 3;

/// Some of Qt's own menus and questions, such as a scroll bar's menu, hold the event that opens them until they are
/// closed. This closes whatever is open when its turn comes.
class Dismisser : public QTimer {
public:
    Dismisser()
    {
        callOnTimeout([this] {
            QWidget* popup = QApplication::activePopupWidget();
            if (QWidget* open = popup ? popup : QApplication::activeModalWidget())
                m_hasClosed = open->close();
        });
        start(300);
    }

    bool hasClosed() const { return m_hasClosed; }

private:
    bool m_hasClosed = false;
};

void askForMenu(QWidget& widget, QPoint point)
{
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget.mapToGlobal(point));
    QApplication::sendEvent(&widget, &event);
}

/// Does one thing after another without waiting for any job. The seed fixes the choices; which job has finished by
/// then is left to the machine.
class ImpatientUser {
public:
    explicit ImpatientUser(unsigned seed) : m_random(seed)
    {
        for (int file = 0; file < files; ++file)
            writeModel(anyModel(), pathOf(file));
        open();
    }

    Driver& driver() { return m_driver; }

    void act()
    {
        using Action = void (ImpatientUser::*)();
        // An action stands here as often as it should happen.
        constexpr std::array<Action, 24> actions{&ImpatientUser::edit, &ImpatientUser::dropProfile,
            &ImpatientUser::makeCopy, &ImpatientUser::assume, &ImpatientUser::clickAnywhere,
            &ImpatientUser::clickAnywhere, &ImpatientUser::clickPicture, &ImpatientUser::clickPicture,
            &ImpatientUser::clickPicture, &ImpatientUser::clickPicture, &ImpatientUser::clickRow,
            &ImpatientUser::clickRow, &ImpatientUser::clickButton, &ImpatientUser::pressKey, &ImpatientUser::pressKey,
            &ImpatientUser::pressKey, &ImpatientUser::pressKey, &ImpatientUser::pressKey, &ImpatientUser::typeText,
            &ImpatientUser::open, &ImpatientUser::replaceFile, &ImpatientUser::changeTab, &ImpatientUser::letJobsEnd,
            &ImpatientUser::letJobsEnd};
        if (!answerPopup())
            (this->*oneOf(actions))();
        if (below(2) == 0) {
            QCoreApplication::processEvents();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        }
    }

    /// Whether each tab's canvas, controller and document speak of one model.
    bool isConsistent(bool settled) const
    {
        std::vector<const PictureController*> pictures;
        for (DocumentView* view : m_driver.window().findChildren<DocumentView*>())
            pictures.push_back(&view->picture());
        for (const CompareWindow* comparison : m_driver.window().findChildren<CompareWindow*>())
            pictures.insert(pictures.end(), {comparison->picture(Before), comparison->picture(After)});
        std::erase(pictures, nullptr);
        return std::ranges::all_of(pictures, [settled](const PictureController* each) {
            const PictureController& picture = *each;
            const Scene& scene = picture.canvas().scene();
            return scene.report == picture.document().report() && scene.diagram->resolved == scene.report->resolved
                && scene.selection == picture.selection()
                && scopeOf(picture.resolved(), picture.selection().element).index()
                < scene.report->model().scopes.size()
                && (!settled || scene.diagram->view == picture.view());
        });
    }

private:
    /// A comparison or a copy takes the gestures for as long as it is open.
    QMainWindow& front() const
    {
        auto* comparison = m_driver.window().findChild<CompareWindow*>();
        return comparison && comparison->isVisible() ? *static_cast<QMainWindow*>(comparison) : m_driver.window();
    }

    std::size_t below(std::size_t limit) { return m_random() % limit; }
    template <class Items> auto oneOf(const Items& items) -> typename Items::value_type
    {
        return items[below(items.size())];
    }
    QString pathOf(std::size_t file) const { return m_driver.path(QStringLiteral("m%1.onnx").arg(file)); }

    /// Of very different sizes, so that an id of one is out of range in another.
    ModelSpec anyModel()
    {
        switch (below(5)) {
        case 0:
            return siblingIfsModel(40);
        case 1:
            return decoderModel(4, below(2) == 0);
        case 2:
            return wideModel(20);
        default:
            return withRandomModules(randomModel(m_random(), {.nodes = below(2) == 0 ? 8 : 120, .runnable = true}), 1);
        }
    }

    template <class Widget> Widget* anyVisible()
    {
        QList<Widget*> widgets = front().template findChildren<Widget*>();
        widgets.removeIf([this](const Widget* widget) {
            return !widget->isVisible() || widget->window() != &front() || widget->size().isEmpty();
        });
        return widgets.empty() ? nullptr : oneOf(widgets);
    }

    QPoint anyPointOf(const QWidget& widget)
    {
        const auto x = static_cast<int>(below(widget.width()));
        return {x, static_cast<int>(below(widget.height()))};
    }

    void click(QWidget& widget, QPoint point)
    {
        if (const std::size_t how = below(8); how == 0) {
            askForMenu(widget, point);
        } else if (how == 1) {
            QTest::mouseDClick(&widget, Qt::LeftButton, {}, point);
        } else {
            QTest::mouseClick(&widget, Qt::LeftButton, {}, point);
        }
    }

    void clickAnywhere()
    {
        QWidget& centre = *front().centralWidget();
        const QPoint point = anyPointOf(centre);
        if (QWidget* widget = centre.childAt(point))
            click(*widget, widget->mapFrom(&centre, point));
    }

    /// On something that is drawn, since most of a picture is empty.
    void clickPicture()
    {
        Canvas* canvas = anyVisible<Canvas>();
        if (!canvas)
            return;
        const Diagram& diagram = *canvas->scene().diagram;
        const Cluster& cluster = diagram.clusters[ClusterId(below(diagram.clusters.size()))];
        const std::vector<Item>& items = cluster.layout->items;
        const QRectF rect = items.empty() || below(3) == 0 ? cluster.layout->toggleRect() : oneOf(items).rect;
        canvas->setCamera({cluster.corner + rect.center(), 1});
        canvas->setFocus();
        click(*canvas->viewport(), canvas->viewport()->rect().center());
    }

    void clickRow()
    {
        if (const auto* list = anyVisible<QAbstractItemView>(); list && !list->viewport()->size().isEmpty())
            click(*list->viewport(), anyPointOf(*list->viewport()));
    }

    void clickButton()
    {
        if (auto* button = anyVisible<QAbstractButton>())
            QTest::mouseClick(button, Qt::LeftButton, {}, {6, button->height() / 2});
    }

    QWidget* focused() const
    {
        QWidget* widget = front().focusWidget();
        return widget ? widget : &front();
    }

    void pressKey()
    {
        constexpr std::array keys{"Ctrl+R", "Ctrl+R", "Esc", "Return", "Return", "Space", "Up", "Down", "Left", "Right",
            "Home", "Alt+Left", "Alt+Left", "Alt+Right", "Alt+Up", "Ctrl+[", "Ctrl+]", "Ctrl+K", "Ctrl+L",
            "Ctrl+Shift+L", "Ctrl+D", "Ctrl+U", "Ctrl+Shift+U", "Ctrl+P", "Ctrl+N", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+F",
            "F3", "Ctrl+Return", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5", "Ctrl+6", "Alt+0", "Alt+1", "Alt+2",
            "Alt+3", "Alt+4", "Alt+5", "Alt+8", "Ctrl+0", "Ctrl+T", "Ctrl+E", "Ctrl+W", "Alt+9", "Alt+Shift+S",
            "Alt+Shift+A", "Ctrl+Home", "Ctrl+Shift+K", "F4", "Shift+F4", "Ctrl+Shift+F", "Ctrl+Up", "Ctrl+Down",
            "Alt+6", "Alt+7", "Ctrl+7", "F8", "Shift+F8", "Ctrl+Shift+X", "F9", "F9", "Ctrl+9", "Ctrl+.", "Ctrl+,"};
        QTest::keySequence(focused(), QKeySequence(oneOf(keys)));
    }

    void typeText() { QTest::keyClicks(focused(), oneOf(std::array{"e", "1", "Add", "v"})); }
    void assume()
    {
        for (QLineEdit* field : m_driver.window().findChildren<QLineEdit*>()) {
            if (field->isVisible() && field->accessibleName().startsWith("Assume ")) {
                field->selectAll();
                QTest::keyClicks(field, oneOf(std::array{"1", "0", "true", "2,2", " "}));
                QTest::keyClick(field, Qt::Key_Return);
                return;
            }
        }
        QTest::keySequence(focused(), QKeySequence("Ctrl+7"));
    }

    void dropProfile()
    {
        if (!m_driver.window().currentView())
            return;
        PassSpec run;
        for (const NodeId id : m_driver.model()[Model::main].nodes) {
            const Node& node = m_driver.model()[id];
            run.push_back(
                {std::string(node.name), std::string(node.opType), node.position, {}, oneOf(std::array{"CPU", "GPU"})});
        }
        const QString path = m_driver.path(QStringLiteral("p%1.json").arg(m_random()));
        writeFile(path, profileText({run, run}));
        m_driver.window().openAll({path});
    }

    void makeCopy()
    {
        if (auto* copy = m_driver.window().findChild<CompareWindow*>(); copy && copy->isVisible())
            copy->close();
        else if (below(3) == 0)
            m_driver.window().open(pathOf(below(files)), {.compareWith = pathOf(below(files))});
        else if (m_driver.window().currentView())
            m_driver.tab().makeCopy(oneOf(std::array<CopyRequest, 2>{
                copying::Specialize{}, copying::Extract{{ScopeId(below(m_driver.model().scopes.size()))}}}));
    }

    void edit()
    {
        if (!m_driver.window().currentView())
            return;
        const EditRequest request{static_cast<UserEdit::Kind>(below(UserEdit::spellings.size())),
            {ValueId(below(m_driver.model().values.size()))}};
        if (request.applies(m_driver.document().resolved()))
            m_driver.tab().edit(request);
    }

    void open() { m_driver.window().open(pathOf(below(files))); }
    void changeTab() { QTest::keySequence(focused(), QKeySequence("Ctrl+PgDown")); }

    void replaceFile()
    {
        const std::string bytes = serialize(anyModel());
        for (int file = 0; file < files; ++file) {
            if (below(2) == 0)
                writeFile(pathOf(file), below(6) == 0 ? bytes.substr(0, bytes.size() / 2) : bytes);
        }
        QTest::keySequence(focused(), QKeySequence("Ctrl+R"));
    }

    /// Their results then wait in the event queue, behind whatever the user does next.
    void letJobsEnd() { Driver::letJobsEnd(); }

    /// A menu or a dialog may stay open for a while, over a model that changes.
    bool answerPopup()
    {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QList<QDialog*> dialogs = m_driver.window().findChildren<QDialog*>();
        dialogs.removeIf([](const QDialog* dialog) { return !dialog->isVisible(); });
        if (!menu && dialogs.empty()) {
            front().activateWindow();
            return false;
        }
        if (below(3) == 0) {
            letJobsEnd();
        } else if (menu && !menu->isEmpty() && below(4) > 0) {
            menu->setActiveAction(oneOf(menu->actions()));
            QTest::keyClick(menu, Qt::Key_Return);
        } else if (menu) {
            menu->close();
        } else {
            dialogs.back()->close();
        }
        return true;
    }

    std::mt19937 m_random;
    Driver m_driver;
    Dismisser m_dismisser;
};

} // namespace

class ImpatientUserTest : public QObject {
    Q_OBJECT

private slots:
    void noMenuHoldsTheUserUp()
    {
        const Driver user(decodingLoop);
        QScrollBar& bar = *user.canvas().verticalScrollBar();
        const Dismisser dismisser;
        askForMenu(bar, bar.rect().center());
        QTRY_VERIFY(dismisser.hasClosed());
    }

    void theWindowStaysConsistent_data()
    {
        QTest::addColumn<int>("seed");
        const int seeds = seedCount(5);
        for (int seed = 0; seed < seeds; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void theWindowStaysConsistent()
    {
        QFETCH(int, seed);
        ImpatientUser user(seed);
        for (int step = 0; step < 400; ++step) {
            user.act();
            QVERIFY2(user.isConsistent(false), qPrintable(QStringLiteral("after step %1").arg(step)));
        }
        Driver::settle();
        QVERIFY(user.isConsistent(true));
    }
};

SCOPELENS_SUITE(ImpatientUserTest)
#include "impatient_user_test.moc"
