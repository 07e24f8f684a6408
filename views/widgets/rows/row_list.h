#pragma once

#include "views/widgets/rows/row_model.h"

#include <QListView>

namespace scopelens {

/// Shows a page, and follows its links by mouse and keyboard.
class RowList : public QListView {
    Q_OBJECT

public:
    explicit RowList(const QString& accessibleName, QWidget* parent = nullptr);

    void setPage(Sections page, bool keepPlace = false);
    /// Keeps it about so many lines high at most, and ending with a whole row unless that is very long.
    void limitToLines(int lines) { m_mostLines = lines; }
    /// Does what Enter does on this row.
    void activate(int index);
    /// Sections count without the empty ones.
    void setCurrentRow(std::size_t section, std::size_t row)
    {
        setCurrentIndex(m_rows.index(m_rows.indexOf(section, row)));
    }
    Row rowAt(int index) const { return m_rows.rowAt(index); }
    /// Where a row's link is, in the viewport's coordinates.
    QRect linkRect(int index, std::size_t link) const;

protected:
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyboardSearch(const QString&) override {}
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void updateGeometries() override;

private:
    class Delegate;

    Action linkAt(QPoint point) const;
    void relist(const Action& change, bool keepPlace);

    RowModel m_rows;
    Delegate* m_delegate;
    int m_mostLines = 0;
    QPoint m_mouse{-1, -1};
    bool m_doubleClick = false;
};

} // namespace scopelens
