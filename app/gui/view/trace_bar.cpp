#include "app/gui/view/trace_bar.h"

#include "model/support/plain_text.h"
#include "views/widgets/widget_style.h"

#include <QBoxLayout>
#include <QLabel>
#include <QStyle>
#include <QToolButton>

namespace scopelens {
namespace {

constexpr int padding = 5;
constexpr int mostLines = 4;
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
    auto* buttons = new QHBoxLayout(m_buttons);
    buttons->setContentsMargins({});
    buttons->setSpacing(0);
    m_position->setAccessibleName("Read");
    m_position->setContentsMargins(8, 0, 4, 0);
    buttons->addWidget(m_position);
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
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 0, 6, 0);
    row->addWidget(m_label, 1);
    row->addWidget(m_buttons);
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

void TraceBar::setText(const QString& text, bool isTrace)
{
    m_text = text;
    m_buttons->setVisible(isTrace);
    m_label->setToolTip(plainToolTip(text));
    if (property("highlighted") != isTrace) {
        setProperty("highlighted", isTrace);
        for (QWidget* widget : std::initializer_list<QWidget*>{this, m_label}) {
            widget->style()->unpolish(widget);
            widget->style()->polish(widget);
        }
    }
    fitTo(geometry());
}

void TraceBar::fitTo(const QRect& room)
{
    const int textWidth = std::max(room.width() - 30 - (m_buttons->isHidden() ? 0 : m_buttons->sizeHint().width()), 50);
    const int tallest =
        (property("highlighted").toBool() ? mostLines : 1) * m_label->fontMetrics().lineSpacing() + padding;
    // Lines break between words, so only trying tells how much fits.
    qsizetype kept = std::min<qsizetype>(m_text.size(), 1000);
    for (;; kept -= kept / 8 + 1) {
        m_label->setText(kept == m_text.size() ? m_text : m_text.left(kept * 2 / 3) + " … " + m_text.right(kept / 3));
        if (kept <= 0 || m_label->heightForWidth(textWidth) <= tallest)
            break;
    }
    setGeometry(
        room.x(), room.y(), room.width(), std::max(restingHeight(), m_label->heightForWidth(textWidth) + 2 * padding));
    raise();
}

} // namespace scopelens
