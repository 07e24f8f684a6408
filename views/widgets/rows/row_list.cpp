#include "views/widgets/rows/row_list.h"

#include "views/widgets/rows/row_layout.h"
#include "views/widgets/widget_style.h"

#include <QAbstractItemDelegate>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace scopelens {
namespace {

using Kind = RowModel::Position::Kind;

constexpr int headingGap = 9;
/// The rows of a longer section all get the height of the tallest among the first few.
constexpr std::size_t mostMeasured = 80;
constexpr std::size_t samples = 20;
constexpr int batch = 5000;

} // namespace

class RowList::Delegate : public QAbstractItemDelegate {
public:
    explicit Delegate(RowList* list) : QAbstractItemDelegate(list), m_list(*list) {}

    void forget() { m_heights.clear(); }
    RowLayout layoutOf(const Row& row) const { return {row, m_list.font(), m_list.viewport()->width()}; }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        const int width = m_list.viewport()->width();
        if (std::exchange(m_width, width) != width)
            m_heights.clear();
        const auto position = m_list.m_rows.positionOf(index.row());
        const Section& section = m_list.m_rows.page()[position.section];
        const bool uniform = position.kind == Kind::Row && section.size > mostMeasured;
        int& height = m_heights[uniform ? -1 - static_cast<int>(position.section) : index.row()];
        if (height == 0 && uniform) {
            for (std::size_t sample = 0; sample < samples; ++sample)
                height = std::max(height, layoutOf(section.row(sample * section.size / samples)).height());
        } else if (height == 0) {
            height = layoutOf(m_list.rowAt(index.row())).height() + (position.kind == Kind::Heading ? headingGap : 0);
        }
        return {1, height};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme theme = themeOf(m_list);
        const Row row = m_list.rowAt(index.row());
        const Kind kind = m_list.m_rows.positionOf(index.row()).kind;
        const bool heading = kind == Kind::Heading;
        const QRect rect = option.rect.adjusted(0, heading ? headingGap : 0, 0, 0);
        painter->save();
        painter->setClipRect(option.rect, Qt::IntersectClip);
        if (heading && index.row() > 0)
            painter->fillRect(rect.left(), rect.top() - headingGap / 2, rect.width(), 1, option.palette.midlight());
        const bool acts = kind != Kind::Row || row.mainAction();
        const bool current = (option.state & QStyle::State_Selected) && (acts || m_list.hasFocus());
        if (current || (acts && rect.contains(m_list.m_mouse))) {
            QColor wash = accentOf(theme);
            wash.setAlpha(current ? 36 : 16);
            painter->fillRect(rect, wash);
        }
        painter->translate(rect.topLeft());
        const RowLayout layout = layoutOf(row);
        layout.paint(*painter, theme, layout.linkAt(m_list.m_mouse - rect.topLeft()));
        painter->restore();
    }

private:
    RowList& m_list;
    mutable int m_width = 0;
    mutable QHash<int, int> m_heights;
};

RowList::RowList(const QString& accessibleName, QWidget* parent) : QListView(parent), m_delegate(new Delegate(this))
{
    setAccessibleName(accessibleName);
    setModel(&m_rows);
    setItemDelegate(m_delegate);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setResizeMode(Adjust);
    setWordWrap(true); // Makes the view measure again when its width changes.
    setBatchSize(batch);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A bar that came and went would change the width, and with it the heights that call for the bar.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void RowList::setPage(Sections page, bool keepPlace)
{
    relist([&] { m_rows.setPage(std::move(page)); }, keepPlace);
}

void RowList::relist(const Action& change, bool keepPlace)
{
    const int scrolled = verticalScrollBar()->value();
    const int current = currentIndex().row();
    change();
    m_delegate->forget();
    setLayoutMode(m_rows.rowCount() > batch ? Batched : SinglePass);
    if (keepPlace) {
        doItemsLayout();
        setCurrentIndex(m_rows.index(current));
    }
    verticalScrollBar()->setValue(keepPlace ? scrolled : 0);
}

void RowList::updateGeometries()
{
    const int wanted = m_mostLines * fontMetrics().lineSpacing();
    int height = 0;
    for (int row = 0; row < m_rows.rowCount() && height < wanted; ++row)
        height += sizeHintForRow(row);
    if (height > 0)
        setFixedHeight(std::min(height, 2 * wanted));
    QListView::updateGeometries();
    verticalScrollBar()->setSingleStep(fontMetrics().height() + 6);
    verticalScrollBar()->setEnabled(verticalScrollBar()->maximum() > 0);
}

void RowList::activate(int index)
{
    if (index < 0 || index >= m_rows.rowCount())
        return;
    setCurrentIndex(m_rows.index(index));
    const auto position = m_rows.positionOf(index);
    if (position.kind != Kind::Row)
        relist([&] { m_rows.toggle(position); }, true);
    else if (const Action action = rowAt(index).mainAction())
        action();
}

QRect RowList::linkRect(int index, std::size_t link) const
{
    const Row row = rowAt(index);
    return m_delegate->layoutOf(row)
        .rectOf(*row.links().at(link))
        .translated(visualRect(m_rows.index(index)).topLeft());
}

Action RowList::linkAt(QPoint point) const
{
    const QModelIndex index = indexAt(point);
    if (!index.isValid())
        return {};
    const Row row = rowAt(index.row());
    return m_delegate->layoutOf(row).actionAt(point - visualRect(index).topLeft());
}

void RowList::mouseMoveEvent(QMouseEvent* event)
{
    m_mouse = event->position().toPoint();
    viewport()->setCursor(linkAt(m_mouse) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    viewport()->update();
}

void RowList::mouseDoubleClickEvent(QMouseEvent* event)
{
    // The first click may have turned the page, and the second must not follow whatever link is there now.
    m_doubleClick = event->button() == Qt::LeftButton;
    event->setAccepted(m_doubleClick);
}

void RowList::mouseReleaseEvent(QMouseEvent* event)
{
    QListView::mouseReleaseEvent(event);
    const QPoint point = event->position().toPoint();
    if (std::exchange(m_doubleClick, false) || event->button() != Qt::LeftButton || indexAt(point) != currentIndex())
        return;
    if (const Action link = linkAt(point))
        link();
    else
        activate(indexAt(point).row());
}

void RowList::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space)
        activate(currentIndex().row());
    else
        QListView::keyPressEvent(event);
}

void RowList::contextMenuEvent(QContextMenuEvent* event)
{
    const QModelIndex index = event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    if (!index.isValid())
        return;
    const Row row = rowAt(index.row());
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // A link is only good for the page that it came from.
    connect(&m_rows, &QAbstractItemModel::modelReset, menu, &QMenu::close);
    const auto label = [this](const QString& text) {
        return withoutMnemonics(fontMetrics().elidedText(text.left(1000), Qt::ElideMiddle, 320));
    };
    const auto addCopy = [menu](const QString& title, const QString& text) {
        menu->addAction(title, menu, [text] { QApplication::clipboard()->setText(text); });
    };
    const auto links = row.links();
    for (const Cell* link : links)
        menu->addAction(label(link->text), menu, link->action);
    menu->addSeparator();
    if (!links.empty())
        addCopy("Copy “" + label(links.front()->text) + "”", links.front()->text);
    addCopy("Copy Row", row.text());
    menu->popup(event->globalPos());
}

bool RowList::viewportEvent(QEvent* event)
{
    if (event->type() == QEvent::Leave) {
        m_mouse = {-1, -1};
        viewport()->update();
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const QModelIndex index = indexAt(help->pos());
        const Row row = index.isValid() ? rowAt(index.row()) : Row();
        const RowLayout layout = m_delegate->layoutOf(row);
        const bool cut = index.isValid() && (layout.cutsText() || layout.height() > visualRect(index).height());
        QToolTip::showText(help->globalPos(), cut ? plainToolTip(row.text()) : QString(), this);
        return true;
    }
    return QListView::viewportEvent(event);
}

} // namespace scopelens
