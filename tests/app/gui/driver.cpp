#include "tests/app/gui/driver.h"

#include "views/widgets/rows/row_list.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QTest>
#include <QThreadPool>

namespace scopelens::test {
namespace {

void require(bool condition, const QString& complaint)
{
    if (!condition)
        throw std::runtime_error(complaint.toStdString());
}

template <class Ids> auto named(const Model& model, const Ids& ids, std::string_view name)
{
    const auto found = std::ranges::find_if(ids, [&](auto id) { return model[id].name == name; });
    require(found != ids.end(), "The model lacks " + QString::fromUtf8(name.data(), name.size()));
    return *found;
}

int rowAfter(
    const RowList& list, const QString& after, const std::function<bool(const Row&)>& wanted, const QString& text)
{
    bool searching = after.isEmpty();
    for (int index = 0; index < list.model()->rowCount(); ++index) {
        if (searching && wanted(list.rowAt(index)))
            return index;
        searching = searching || list.rowAt(index).text().contains(after);
    }
    throw std::runtime_error((list.accessibleName() + " lacks " + text).toStdString());
}

QtMessageHandler testsHandler = nullptr;

/// The offscreen platform warns of what it lacks at every step, which would bury a failure's own output.
void dropPlatformWarnings(QtMsgType type, const QMessageLogContext& context, const QString& text)
{
    if (!text.startsWith("This plugin does not support"))
        testsHandler(type, context, text);
}

} // namespace

Driver::Driver(const QString& model)
{
    if (const QtMessageHandler before = qInstallMessageHandler(dropPlatformWarnings); before != dropPlatformWarnings)
        testsHandler = before;
    qputenv("XDG_DATA_HOME", QFile::encodeName(path("data")));
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    userSettings().clear();
    start();
    if (!model.isEmpty())
        open(model);
}

Driver::~Driver()
{
    m_window.reset();
    settle();
}

void Driver::start()
{
    m_window = std::make_unique<MainWindow>();
    m_window->setWindowState(Qt::WindowNoState);
    m_window->resize(1280, 800);
    m_window->show();
    m_window->activateWindow();
    require(QTest::qWaitForWindowActive(m_window.get()), "The window does not come up");
}

void Driver::restart(const std::function<void()>& meanwhile)
{
    m_window->close();
    m_window.reset();
    settle();
    if (meanwhile)
        meanwhile();
    start();
}

void Driver::open(const QString& model)
{
    m_window->open(model);
    settle();
}

void Driver::letJobsEnd()
{
    // QThreadPool::waitForDone() would also end the threads, and with them their helpers.
    while (QThreadPool::globalInstance()->activeThreadCount() > 0)
        QThread::usleep(500);
}

void Driver::settle()
{
    for (int quiet = 0; quiet < 2;) {
        letJobsEnd();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        quiet = QEventLoop().processEvents() ? 0 : quiet + 1;
    }
    letJobsEnd();
}

bool Driver::eventually(const std::function<bool()>& condition)
{
    const bool met = QTest::qWaitFor(condition, 20'000);
    settle();
    return met;
}

CompareWindow& Driver::enterComparison(Side side)
{
    settle();
    m_comparison = m_window->findChild<CompareWindow*>();
    require(m_comparison != nullptr, "No comparison is open");
    m_side = side;
    return *m_comparison;
}

PictureController& Driver::picture() const
{
    if (m_comparison && m_comparison->picture(m_side))
        return *m_comparison->picture(m_side);
    require(m_window->currentView() != nullptr, "No model is open. " + messages());
    return m_window->currentView()->picture();
}

NodeId Driver::node(std::string_view name) const
{
    return named(model(), model().nodes.ids(), name);
}

ValueId Driver::value(std::string_view name) const
{
    return named(model(), model().values.ids(), name);
}

ReadId Driver::input(std::string_view nodeName, int slot) const
{
    return document().resolved().names.input(node(nodeName), slot);
}

ClusterKey Driver::cluster(std::string_view id) const
{
    return findCluster(document().resolved(), id).value();
}

bool Driver::shows(const QString& name) const
{
    return std::ranges::any_of(m_window->findChildren<QWidget*>(),
        [&](const QWidget* widget) { return widget->accessibleName() == name && widget->isVisible(); });
}

QString Driver::label(const QString& name) const
{
    return find<QLabel>(name).text();
}

QString Driver::rows(const QString& name) const
{
    const QAbstractItemModel& items = *find<QAbstractItemView>(name).model();
    const std::function<QString(const QModelIndex&)> below = [&](const QModelIndex& parent) {
        QString text;
        for (int row = 0; row < items.rowCount(parent); ++row) {
            QStringList cells;
            for (int column = 0; column < items.columnCount(parent); ++column)
                cells.append(items.index(row, column, parent).data().toString());
            text += cells.join(u'\t') + u'\n';
            if (items.hasChildren(items.index(row, 0, parent)))
                text += below(items.index(row, 0, parent));
        }
        return text;
    };
    return below({});
}

QString Driver::messages() const
{
    QStringList texts;
    for (const QLabel* text : front()->findChild<Messages*>()->findChildren<QLabel*>()) {
        if (text->isVisible())
            texts.append(text->text());
    }
    return texts.join(u'\n');
}

bool Driver::inView(const Address& address) const
{
    const auto rect = canvas().rectOf(address);
    return rect && canvas().viewport()->rect().contains(rect->center().toPoint());
}

QPoint Driver::panTo(const std::function<std::optional<QRectF>()>& rect)
{
    canvas().zoomBy(1 / canvas().camera().zoom);
    require(rect().has_value(), "What is to be clicked is not drawn");
    canvas().setCamera({canvas().camera().centre + rect()->center() - canvas().viewport()->rect().center(), 1});
    return rect()->center().toPoint();
}

void Driver::click(const Address& address, Qt::MouseButton button)
{
    const QPoint point = panTo([&] { return canvas().rectOf(address); });
    QWidget* viewport = canvas().viewport();
    canvas().setFocus();
    QTest::mouseClick(viewport, button, {}, point);
    if (button == Qt::RightButton) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, viewport->mapToGlobal(point));
        QApplication::sendEvent(viewport, &event);
    }
    settle();
}

void Driver::select(const Address& address)
{
    picture().select(address);
    settle();
}

void Driver::clickToggle(const ClusterKey& cluster)
{
    QTest::mouseClick(canvas().viewport(), Qt::LeftButton, {}, panTo([&] { return canvas().toggleRectOf(cluster); }));
    settle();
}

void Driver::clickRow(const QString& list, const QString& text, const QString& after)
{
    const auto& view = find<RowList>(list);
    const int index = rowAfter(view, after, [&](const Row& row) { return row.text().contains(text); }, text);
    clickIndex(list, view.model()->index(index, 0));
}

void Driver::clickLink(const QString& list, const QString& text, const QString& after)
{
    auto& view = find<RowList>(list);
    std::size_t link = 0;
    const auto holdsLink = [&](const Row& row) {
        const auto links = row.links();
        // An ellipsis in the text stands for any rest.
        const auto fits = [&](const Cell* cell) {
            return text.endsWith(u'…') ? cell->text.startsWith(text.chopped(1)) : cell->text == text;
        };
        link = std::ranges::find_if(links, fits) - links.begin();
        return link < links.size();
    };
    const int index = rowAfter(view, after, holdsLink, text);
    view.scrollTo(view.model()->index(index, 0));
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.linkRect(index, link).center());
    settle();
}

void Driver::clickIndex(const QString& view, const QModelIndex& index)
{
    auto& items = find<QAbstractItemView>(view);
    items.scrollTo(index);
    const QRect rect = items.visualRect(index);
    QTest::mouseClick(items.viewport(), Qt::LeftButton, {}, {rect.left() + 6, rect.center().y()});
    settle();
}

void Driver::clickButton(const QString& text)
{
    const QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : front();
    for (QAbstractButton* button : top->findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->isEnabled()
            && (button->text().remove(u'&') == text || button->accessibleName() == text)) {
            QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
            settle();
            return;
        }
    }
    require(false, "There is no button " + text);
}

void Driver::clickMenu(const QStringList& titles)
{
    for (const QString& title : titles) {
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QWidget* holder = menu ? static_cast<QWidget*>(menu) : m_window->menuBar();
        const QList<QAction*> actions = holder->actions();
        const auto action =
            std::ranges::find(actions, title, [](const QAction* one) { return one->text().remove(u'&'); });
        require(action != actions.end(), "There is no menu entry " + title);
        if (menu) {
            menu->setActiveAction(*action);
            if (QApplication::activePopupWidget() == menu)
                QTest::keyClick(menu, Qt::Key_Return);
        } else {
            QTest::mouseClick(holder, Qt::LeftButton, {}, m_window->menuBar()->actionGeometry(*action).center());
        }
        settle();
    }
}

void Driver::choose(const QString& comboBox, const QString& item)
{
    auto& box = find<QComboBox>(comboBox);
    const int wanted = box.findText(item, Qt::MatchStartsWith);
    require(wanted >= 0, comboBox + " lacks " + item);
    while (box.currentIndex() != wanted)
        QTest::keyClick(&box, box.currentIndex() < wanted ? Qt::Key_Down : Qt::Key_Up);
    settle();
}

QWidget* Driver::focused() const
{
    // Without a window manager, nothing gives the focus back after a dialog.
    QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : front();
    top->activateWindow();
    require(QTest::qWaitForWindowActive(top), "The window does not get the focus");
    return top->focusWidget() ? top->focusWidget() : top;
}

void Driver::press(const char* keys)
{
    QTest::keySequence(focused(), QKeySequence(keys));
    settle();
}

void Driver::type(const QString& text)
{
    QTest::keyClicks(focused(), text);
    settle();
}

void Driver::drop(const QStringList& paths)
{
    QList<QUrl> urls;
    for (const QString& path : paths)
        urls.append(QUrl::fromLocalFile(path));
    QMimeData files;
    files.setUrls(urls);
    // Qt 6.4 lacks the constructor that later versions prefer.
    QT_IGNORE_DEPRECATIONS(QDragEnterEvent enter(QPoint(300, 300), Qt::CopyAction, &files, Qt::LeftButton, {});)
    QApplication::sendEvent(m_window.get(), &enter);
    QDropEvent drop({300, 300}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.get(), &drop);
    settle();
}

void Driver::chooseFile(const QString& file)
{
    auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    require(dialog != nullptr, "No file dialog is open");
    auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
    name->setText(file);
    QTest::keyClick(name, Qt::Key_Return);
    settle();
}

} // namespace scopelens::test
