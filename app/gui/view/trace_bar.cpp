#include "app/gui/view/trace_bar.h"

#include "model/support/plain_text.h"
#include "views/widgets/box_layouts.h"
#include "views/widgets/widget_style.h"

#include <QLabel>
#include <QStyle>
#include <QToolButton>

namespace scopelens {
namespace {

constexpr int padding = 5;
constexpr int mostLines = 4;
constexpr int leastTextWidth = 240;
constexpr int steppingActions = 2;

} // namespace

TraceBar::TraceBar(const QList<QAction*>& actions, QWidget* parent)
    : QFrame(parent), m_label(plainLabel()), m_position(new QLabel), m_buttons(new QWidget)
{
    setObjectName("traceBar");
    m_label->setAccessibleName("Trace");
    m_label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_label->setFocusPolicy(Qt::NoFocus);
    m_label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QBoxLayout* buttons = boxRow(m_buttons, {{m_position}}, flush);
    m_position->setAccessibleName("Read");
    m_position->setContentsMargins(8, 0, 4, 0);
    m_stepping.append(m_position);
    for (QAction* action : actions) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        button->setFocusPolicy(Qt::NoFocus);
        buttons->addWidget(button);
        if (actions.indexOf(action) < steppingActions)
            m_stepping.append(button);
    }
    boxRow(this, {{m_label, 1}, {m_buttons}}, {QMargins(12, 0, 6, 0)});
}

int TraceBar::restingHeight() const
{
    return fontMetrics().lineSpacing() + 2 * padding + 4;
}

void TraceBar::setReads(std::size_t count, std::optional<std::size_t> index)
{
    m_position->setText(index ? "Read " + grouped(*index + 1) + " of " + grouped(count) : counted(count, "read"));
    for (QWidget* widget : m_stepping)
        widget->setVisible(count > 1);
}

void TraceBar::setText(const QString& text, bool ofTrace)
{
    m_text = text;
    m_buttons->setVisible(ofTrace);
    m_label->setToolTip(plainToolTip(text));
    if (property("highlighted") != ofTrace) {
        setProperty("highlighted", ofTrace);
        for (QWidget* widget : std::initializer_list<QWidget*>{this, m_label}) {
            widget->style()->unpolish(widget);
            widget->style()->polish(widget);
        }
    }
    fitTo(geometry());
}

bool TraceBar::isTrace() const
{
    return !m_buttons->isHidden();
}

int TraceBar::textWidthIn(const QRect& room) const
{
    return std::max(room.width() - 30 - (isTrace() ? m_buttons->sizeHint().width() : 0), 50);
}

bool TraceBar::isCrampedIn(const QRect& room) const
{
    return isTrace() && textWidthIn(room) < leastTextWidth;
}

void TraceBar::fitTo(const QRect& room)
{
    const int textWidth = textWidthIn(room);
    const int tallest = mostLines * m_label->fontMetrics().lineSpacing() + padding;
    m_label->setWordWrap(isTrace());
    if (!isTrace())
        m_label->setText(textWidth < leastTextWidth / 2
                ? QString()
                : m_label->fontMetrics().elidedText(m_text, Qt::ElideRight, textWidth));
    // Lines break between words, so only trying tells how much fits.
    for (qsizetype kept = std::min<qsizetype>(m_text.size(), 1000); isTrace(); kept -= kept / 8 + 1) {
        const QString head = m_text.left(kept * 2 / 3);
        const QString tail = m_text.right(kept / 3);
        m_label->setText(kept == m_text.size() ? m_text
                                               : (head.contains(u' ') ? head.section(u' ', 0, -2) : head) + " … "
                    + (tail.contains(u' ') ? tail.section(u' ', 1) : tail));
        if (kept <= 0 || m_label->heightForWidth(textWidth) <= tallest)
            break;
    }
    setGeometry(
        room.x(), room.y(), room.width(), std::max(restingHeight(), m_label->heightForWidth(textWidth) + 2 * padding));
    raise();
}

} // namespace scopelens
