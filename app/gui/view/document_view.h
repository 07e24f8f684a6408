#pragma once

#include "app/gui/picture/picture_controller.h"
#include "app/gui/view/document_panels.h"
#include "views/widgets/requests.h"

#include <QWidget>

class QPushButton;

namespace scopelens {

class AssumptionBar;
class Breadcrumb;
class EditBar;
class TraceBar;

/// Those of the window that the strip above a picture offers.
struct StripActions {
    QList<QAction*> trace;
    QList<QAction*> edits;
};

/// A document's canvas with the one strip above it, and the panels that belong to it.
class DocumentView : public QWidget {
    Q_OBJECT

public:
    /// `status` goes beside the breadcrumb.
    DocumentView(Document& document, PreferenceStore& preferences, PreparedPicture picture, const StripActions& actions,
        QWidget* status);

    PictureController& picture() { return m_picture; }
    DocumentPanels& panels() { return m_panels; }

signals:
    void panelRequested(scopelens::Panel panel);
    void copyRequested(const scopelens::CopyRequest& request);
    void editRequested(const scopelens::EditRequest& request);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeHeader(QWidget* status);
    void follow();
    void placeTraceBar();

    Canvas* m_canvas;
    Requests m_requests;
    PictureController m_picture;
    DocumentPanels m_panels;
    std::shared_ptr<const ResolvedModel> m_hinted;
    QString m_hint;

    TraceBar* m_traceBar;
    AssumptionBar* m_assumptionBar;
    EditBar* m_editBar;
    Breadcrumb* m_breadcrumb = nullptr;
    QWidget* m_traceRoom = nullptr; ///< Keeps the trace bar's place in the strip.
    QPushButton* m_showAll = nullptr;
    QList<QPushButton*> m_growButtons;
};

} // namespace scopelens
