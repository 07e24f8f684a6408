#pragma once

#include "app/gui/document/document.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace scopelens {

class Breadcrumb;
class Requests;
class TraceBar;

/// One tab: a document's canvas with its breadcrumb, trace bar, minimap and progress.
class DocumentView : public QWidget {
    Q_OBJECT

public:
    DocumentView(const QString& path, Requests& requests, const QList<QAction*>& traceActions);

    Document& document() { return m_document; }
    void setPreferences(const Preferences& preferences, bool dark);
    /// Stops what the progress bar shows.
    void cancel();

signals:
    /// Cancelled before the first picture, so there is nothing to show.
    void abandoned();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeHeader(Requests& requests);
    void follow();
    void showActivity();
    void placeOverlays();
    void placeMinimap();

    Canvas* m_canvas;
    Document m_document;
    bool m_wantsMinimap = true;
    std::shared_ptr<const ResolvedModel> m_hinted;
    QString m_hint;
    QTimer m_patience;

    TraceBar* m_traceBar;
    QWidget* m_minimap;
    Breadcrumb* m_breadcrumb = nullptr;
    QPushButton* m_showAll = nullptr;
    QWidget* m_progress = nullptr;
    QLabel* m_activity = nullptr;
    QProgressBar* m_bar = nullptr;
};

} // namespace scopelens
