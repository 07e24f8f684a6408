#pragma once

#include <QObject>
#include <QPointer>

class QAction;
class QDockWidget;
class QMainWindow;

namespace scopelens {

class Document;
class FindingsPanel;
class Inspector;
class NotesPanel;
class Outline;
class Requests;
class RolesPanel;
class SearchPanel;
struct ElementInstance;

/// The docks around the picture. They show the current document, and a hidden one costs nothing.
class Panels : public QObject {
    Q_OBJECT

public:
    enum Which : std::uint8_t { Search, OutlinePanel, Findings, Notes, Roles, Details, Count };

    Panels(QMainWindow& window, Requests& requests);

    /// Without a document the docks step aside.
    void follow(Document* document);
    /// Checked while the panel is in front.
    QAction* action(Which which) const { return m_panels[which].action; }
    void bringUp(Which which, bool focus);
    SearchPanel& search() const { return *m_search; }
    FindingsPanel& findings() const { return *m_findings; }

    void resetArrangement();
    void saveArrangement();

signals:
    void menuRequested(const scopelens::ElementInstance& instance, const QPoint& globalPosition);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Panel {
        QDockWidget* dock = nullptr;
        QAction* action = nullptr;
        bool inFront = false;
    };

    void add(Which which, const QString& title, QWidget* widget);
    void refresh();

    QMainWindow& m_window;
    QPointer<Document> m_document;
    std::array<Panel, Count> m_panels;
    std::optional<QByteArray> m_setAside; ///< The arrangement, while the docks stand aside.

    SearchPanel* m_search;
    Outline* m_outline;
    FindingsPanel* m_findings;
    NotesPanel* m_notes;
    RolesPanel* m_roles;
    Inspector* m_inspector;
};

} // namespace scopelens
