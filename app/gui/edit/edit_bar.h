#pragma once

#include "app/gui/edit/edition.h"

#include <QToolButton>

namespace scopelens {

/// Stands in the strip above the picture for as long as the model is edited. Its menu lists the edits.
class EditBar : public QToolButton {
    Q_OBJECT

public:
    /// `actions` follow the list.
    explicit EditBar(QList<QAction*> actions);

    void follow(const EditionPointer& edition, bool isUnsaved);

private:
    void fillMenu();

    QList<QAction*> m_actions;
    EditionPointer m_edition;
};

} // namespace scopelens
