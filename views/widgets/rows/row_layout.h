#pragma once

#include "views/widgets/rows/row.h"

#include <QFont>
#include <QRect>

#include <memory>

class QPainter;
class QTextDocument;

namespace scopelens {

/// The cells of one row, placed within a width. The row must outlive it.
class RowLayout {
public:
    RowLayout(const Row& row, const QFont& font, int width);

    int height() const { return m_height; }
    /// Null where there is no link.
    const Cell* linkAt(QPoint point) const;
    /// What a click on a link or on the plot does; empty elsewhere.
    Action actionAt(QPoint point) const;
    QRect rectOf(const Cell& cell) const;
    bool cutsText() const;
    void paint(QPainter& painter, const Theme& theme, const Cell* hovered) const;

private:
    struct Placed {
        const Cell* cell;
        QRect rect;
        std::shared_ptr<QTextDocument> wrapped;
    };

    QFont fontOf(const Cell& cell) const;
    int widthOf(const Cell& cell) const;
    int heightOf(const Line& line) const;
    void placeInline(const Line& line, QRect area);
    void placeColumns(const Line& line, QRect area);
    int placeSentence(const Line& line, QRect area);
    int placeWrapped(const Cell& cell, QRect area);

    QFont m_font;
    std::vector<Placed> m_placed;
    int m_height = 0;
    const Plot* m_plot;
    QRect m_plotRect;
};

} // namespace scopelens
