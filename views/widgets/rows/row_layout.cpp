#include "views/widgets/rows/row_layout.h"

#include "views/widgets/rows/plot.h"
#include "views/widgets/widget_style.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>

#include <numeric>

namespace scopelens {
namespace {

constexpr int sideMargin = 12;
constexpr int endMargin = 3;
constexpr int gap = 7;
constexpr int chipPadding = 6;
constexpr qsizetype longestInline = 600;
constexpr qsizetype longestWrapped = 12000;

bool is(const Cell& cell, Cell::Look look)
{
    return cell.style == Cell::Style(look);
}

bool isChip(const Cell& cell)
{
    return !std::holds_alternative<Cell::Look>(cell.style);
}

/// Measuring a name of a megabyte would stall the window, and no panel is that wide.
QString bounded(const QString& text, qsizetype longest)
{
    return text.size() <= longest ? text : text.left(longest / 2) + u'…' + text.right(longest / 2);
}

QColor colourOf(const Cell& cell, const Theme& theme)
{
    if (is(cell, Cell::Look::Capture))
        return theme.capture();
    if (is(cell, Cell::Look::Fault))
        return theme.severity(Severity::Error).line;
    if (is(cell, Cell::Look::Muted))
        return theme.mutedText();
    return cell.action ? accentOf(theme) : theme.text();
}

} // namespace

RowLayout::RowLayout(const Row& row, const QFont& font, int width)
    : m_font(font), m_height(endMargin), m_plot(row.plot.get())
{
    for (const Line& line : row.lines) {
        const QRect area(sideMargin, m_height, std::max(width - 2 * sideMargin, 40), heightOf(line));
        if (line.flow == Line::Flow::Wrapped || line.flow == Line::Flow::Sentence) {
            m_height +=
                line.flow == Line::Flow::Wrapped ? placeWrapped(line.cells.front(), area) : placeSentence(line, area);
            continue;
        }
        if (line.flow == Line::Flow::Columns)
            placeColumns(line, area);
        else
            placeInline(line, area);
        m_height += area.height();
    }
    if (m_plot)
        m_plotRect = {sideMargin, m_height, width - 2 * sideMargin, Plot::height};
    m_height += m_plotRect.height() + endMargin;
}

QFont RowLayout::fontOf(const Cell& cell) const
{
    QFont font = m_font;
    font.setBold(is(cell, Cell::Look::Strong) || is(cell, Cell::Look::Title));
    const double scale = is(cell, Cell::Look::Title) ? 1.3 : isChip(cell) || is(cell, Cell::Look::Muted) ? 0.92 : 1;
    font.setPointSizeF(QFontInfo(m_font).pointSizeF() * scale);
    return font;
}

int RowLayout::widthOf(const Cell& cell) const
{
    return QFontMetrics(fontOf(cell)).horizontalAdvance(bounded(cell.text, longestInline)) + 1
        + (isChip(cell) ? 2 * chipPadding : 0);
}

int RowLayout::heightOf(const Line& line) const
{
    const bool title = !line.cells.empty() && is(line.cells.front(), Cell::Look::Title);
    return title ? QFontMetrics(fontOf(line.cells.front())).height() + 8 : QFontMetrics(m_font).height() + 3;
}

void RowLayout::placeInline(const Line& line, QRect area)
{
    std::vector<const Cell*> cells;
    const auto take = [&](const std::vector<Cell>& from) {
        for (const Cell& cell : from) {
            if (!cell.text.isEmpty())
                cells.push_back(&cell);
        }
        return cells.size();
    };
    const std::size_t leading = take(line.cells);
    take(line.trailing);

    // Short cells keep their width, and the long ones share what is left.
    std::vector<int> widths = transformed(cells, [this](const Cell* cell) { return widthOf(*cell); });
    std::vector<std::size_t> order(cells.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return widths[index]; });
    int room = area.width() - gap * (static_cast<int>(cells.size()) - 1);
    int left = static_cast<int>(cells.size());
    for (const std::size_t index : order) {
        widths[index] = std::clamp(room / left--, 0, widths[index]);
        room -= widths[index];
    }

    int x = area.left();
    for (std::size_t index = 0; index < cells.size(); ++index) {
        if (index == leading)
            x += room;
        m_placed.push_back({cells[index], QRect(x, area.top(), widths[index], area.height())});
        x += widths[index] + gap;
    }
}

void RowLayout::placeColumns(const Line& line, QRect area)
{
    const int step = (area.width() + gap) / static_cast<int>(line.cells.size());
    for (const Cell& cell : line.cells) {
        m_placed.push_back({&cell, QRect(area.topLeft(), QSize(std::min(step - gap, widthOf(cell)), area.height()))});
        area.translate(step, 0);
    }
}

int RowLayout::placeSentence(const Line& line, QRect area)
{
    QPoint next = area.topLeft();
    for (const Cell& cell : line.cells) {
        const int width = std::min(widthOf(cell), area.width());
        if (next.x() + width > area.right() + 1)
            next = {area.left(), next.y() + area.height()};
        m_placed.push_back({&cell, QRect(next, QSize(width, area.height()))});
        next.rx() += width - 1;
    }
    return next.y() + area.height() - area.top();
}

int RowLayout::placeWrapped(const Cell& cell, QRect area)
{
    const auto document = std::make_shared<QTextDocument>();
    document->setDocumentMargin(0);
    document->setDefaultFont(fontOf(cell));
    if (is(cell, Cell::Look::Markdown)) {
        document->setIndentWidth(16);
        document->setMarkdown(cell.text, {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
        QTextCursor all(document.get());
        all.select(QTextCursor::Document);
        QTextBlockFormat wrapCode;
        wrapCode.setNonBreakableLines(false);
        all.mergeBlockFormat(wrapCode);
        QTextCharFormat oneSize;
        oneSize.setFontPointSize(document->defaultFont().pointSizeF());
        all.mergeCharFormat(oneSize);
    } else {
        document->setPlainText(bounded(cell.text, longestWrapped));
    }
    document->setTextWidth(area.width());
    area.setHeight(qCeil(document->size().height()));
    m_placed.push_back({&cell, area.translated(0, 2), document});
    return area.height() + 3;
}

const Cell* RowLayout::linkAt(QPoint point) const
{
    const auto found = std::ranges::find_if(
        m_placed, [&](const Placed& placed) { return placed.cell->action && placed.rect.contains(point); });
    return found == m_placed.end() ? nullptr : found->cell;
}

Action RowLayout::actionAt(QPoint point) const
{
    if (m_plotRect.contains(point))
        return std::bind_front(m_plot->choose, m_plot->iterationAt(point.x(), m_plotRect));
    const Cell* link = linkAt(point);
    return link ? link->action : Action();
}

QRect RowLayout::rectOf(const Cell& cell) const
{
    const auto found = std::ranges::find(m_placed, &cell, &Placed::cell);
    return found == m_placed.end() ? QRect() : found->rect;
}

bool RowLayout::cutsText() const
{
    return std::ranges::any_of(m_placed,
        [this](const Placed& placed) { return !placed.wrapped && widthOf(*placed.cell) > placed.rect.width(); });
}

void RowLayout::paint(QPainter& painter, const Theme& theme, const Cell* hovered) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_plot) {
        painter.setFont(fontOf(muted({})));
        m_plot->paint(painter, m_plotRect, theme);
    }
    for (const auto& [cell, rect, wrapped] : m_placed) {
        if (wrapped) {
            QAbstractTextDocumentLayout::PaintContext context;
            context.palette.setColor(QPalette::Text, colourOf(*cell, theme));
            painter.save();
            painter.translate(rect.topLeft());
            wrapped->documentLayout()->draw(&painter, context);
            painter.restore();
            continue;
        }
        QRect area = rect;
        painter.setPen(colourOf(*cell, theme));
        if (isChip(*cell)) {
            const auto* role = std::get_if<Role>(&cell->style);
            const Swatch swatch = role ? theme.role(*role) : theme.severity(std::get<Severity>(cell->style));
            painter.setPen(swatch.line);
            painter.setBrush(swatch.fill);
            painter.drawRoundedRect(QRectF(rect).adjusted(0.5, 1.5, -0.5, -0.5), 5, 5);
            painter.setPen(swatch.text);
            area.adjust(chipPadding, 0, -chipPadding, 0);
        }
        QFont font = fontOf(*cell);
        font.setUnderline(cell == hovered);
        painter.setFont(font);
        painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
            shortened(bounded(cell->text, longestInline), QFontMetrics(font), area.width()));
    }
}

} // namespace scopelens
