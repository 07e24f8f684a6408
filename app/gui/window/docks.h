#pragma once

#include "app/gui/view/document_panels.h"

#include <QPointer>

#include <optional>

class QAction;
class QDockWidget;
class QMainWindow;
class QStackedWidget;

namespace scopelens {

/// The places around the picture where the current document's panels show.
class Docks : public QObject {
    Q_OBJECT

public:
    explicit Docks(QMainWindow& window);

    /// Without a document the docks step aside.
    void show(DocumentPanels* panels);
    /// Checked while the panel is in front.
    QAction* action(Panel panel) const { return at(panel).action; }
    void bringUp(Panel panel, bool focus);

    void resetArrangement();
    void saveArrangement();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Dock {
        Panel panel = Panel::Search;
        QDockWidget* widget = nullptr;
        QStackedWidget* stack = nullptr; ///< That panel of each document.
        QAction* action = nullptr;
        bool inFront = false;
        bool coversRun = false; ///< Run has no button that would bring it back, so closing this one does.
    };

    const Dock& at(Panel panel) const { return m_docks.at(static_cast<std::size_t>(panel)); }
    void add(Panel panel, const QString& title);
    void putAway(Dock& dock);
    void tellPanels();

    QMainWindow& m_window;
    QPointer<DocumentPanels> m_panels;
    std::array<Dock, panelCount> m_docks;
    std::optional<QByteArray> m_setAside; ///< The arrangement, while the docks stand aside.
};

} // namespace scopelens
