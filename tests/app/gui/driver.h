#pragma once

#include "app/gui/compare/compare_window.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/model_tab.h"

#include <QPointer>
#include <QTemporaryDir>

#include <stdexcept>

namespace scopelens::test {

inline const QString decodingLoop = ":/examples/decoding_loop.txtpb";
inline const QString brokenBranches = ":/examples/broken_branches.txtpb";
inline const QString layersAsFunctions = ":/examples/layers_as_functions.txtpb";

/// Works a real window with mouse and key events, and reads back what it shows. Each gesture waits for the
/// work that it starts. What cannot be found or clicked throws.
class Driver {
public:
    /// Starts as on a new machine, and opens the model where there is one.
    explicit Driver(const QString& model = {});
    ~Driver();
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;

    /// Closes the window and opens a new one with the same settings.
    void restart(const std::function<void()>& meanwhile = {});
    void open(const QString& model);
    /// Until no job runs and no event is pending.
    static void settle();
    /// Without taking their results.
    static void letJobsEnd();
    /// For what the file watcher starts in its own time.
    static bool eventually(const std::function<bool()>& condition);
    /// A path in a folder of this driver's own.
    QString path(const QString& name) const { return m_folder.filePath(name); }

    /// From now on, gestures go to the comparison that is open, and to its picture of this side.
    CompareWindow& enterComparison(Side side);

    MainWindow& window() const { return *m_window; }
    ModelTab& tab() const { return *m_window->currentTab(); }
    PictureController& picture() const;
    Document& document() const { return picture().document(); }
    Canvas& canvas() const { return picture().canvas(); }
    const Model& model() const { return document().resolved().model; }
    NodeId node(std::string_view name) const;
    ValueId value(std::string_view name) const;
    ReadId input(std::string_view nodeName, int slot) const;
    ClusterKey cluster(std::string_view id) const;

    /// The visible widget with this accessible name.
    template <class Widget> Widget& find(const QString& name) const
    {
        for (Widget* widget : front()->findChildren<Widget*>()) {
            if (widget->accessibleName() == name && widget->isVisible())
                return *widget;
        }
        throw std::runtime_error("Nothing visible is called " + name.toStdString());
    }
    bool shows(const QString& name) const;
    QString label(const QString& name) const;
    /// Of an item view: a line for each row, with tabs between the columns.
    QString rows(const QString& name) const;
    QString messages() const;
    bool inView(const Address& address) const;

    /// As a link in a panel does.
    void select(const Address& address);
    /// Pans to the address first, as a user would.
    void click(const Address& address, Qt::MouseButton button = Qt::LeftButton);
    void clickToggle(const ClusterKey& cluster);
    /// The first row of a list that holds `text`, after the one that holds `after`.
    void clickRow(const QString& list, const QString& text, const QString& after = {});
    void clickLink(const QString& list, const QString& text, const QString& after = {});
    void clickIndex(const QString& view, const QModelIndex& index);
    void clickButton(const QString& text);
    /// In the open context menu, or else in the menu bar.
    void clickMenu(const QStringList& titles);
    void choose(const QString& comboBox, const QString& item);
    /// To whatever has the focus.
    void press(const char* keys);
    void type(const QString& text);
    void drop(const QStringList& paths);
    void chooseFile(const QString& file);

private:
    void start();
    QPoint panTo(const std::function<std::optional<QRectF>()>& rect);
    QWidget* focused() const;
    QWidget* front() const { return m_comparison ? static_cast<QWidget*>(m_comparison) : m_window.get(); }

    QTemporaryDir m_folder;
    std::unique_ptr<MainWindow> m_window;
    QPointer<CompareWindow> m_comparison;
    Side m_side = After;
};

} // namespace scopelens::test

#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qUtf8Printable(text))
