#include "app/gui/common/messages.h"

#include "views/widgets/widget_style.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QTimer>
#include <QToolButton>

namespace scopelens {
namespace {

constexpr int mostCards = 4;
constexpr int widest = 620;
constexpr int gap = 6;
constexpr int footRoom = 84;
constexpr qsizetype longestText = 1200;
constexpr std::chrono::seconds confirmationTime{5};

} // namespace

Messages::Messages(QWidget* parent) : QWidget(parent)
{
    setAccessibleName("Messages");
    parent->installEventFilter(this);
    hide();
}

QList<QWidget*> Messages::cards() const
{
    QList<QWidget*> shown = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    shown.removeIf([](const QWidget* card) { return card->isHidden(); });
    return shown;
}

void Messages::say(const Message& message)
{
    const QString topic = message.topic.isEmpty() && message.file.isEmpty() ? message.text : message.topic;
    for (QWidget* card : cards()) {
        if (card->property("file") == message.file && card->objectName() == topic)
            dismiss(card);
    }
    if (message.text.isEmpty())
        return;
    if (cards().size() >= mostCards)
        dismiss(cards().first());

    const Theme theme = themeOf(*this);
    const Swatch swatch = message.severity ? theme.severity(*message.severity) : theme.role(Role::Output);
    auto* card = new QFrame(this);
    card->setObjectName(topic);
    card->setProperty("file", message.file);
    card->setStyleSheet(QStringLiteral(".QFrame { background: %1; border: 1px solid %2; border-radius: 6px }"
                                       "QLabel, QToolButton { color: %3 }")
            .arg(swatch.fill.name(), swatch.line.name(), swatch.text.name()));
    QLabel* text = plainLabel(message.text.size() > longestText ? message.text.left(longestText) + u'…' : message.text);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* close = closeButton("Dismiss");
    auto* row = new QHBoxLayout(card);
    row->setContentsMargins(12, 6, 6, 6);
    row->addWidget(text, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    connect(close, &QToolButton::clicked, card, [this, card] { dismiss(card); });
    if (!message.severity)
        QTimer::singleShot(confirmationTime, card, [this, card] { dismiss(card); });
    card->show();
    arrange();
}

void Messages::dismissAbout(const QString& path)
{
    for (QWidget* card : cards()) {
        if (card->property("file") == path)
            dismiss(card);
    }
}

void Messages::dismiss(QWidget* card)
{
    card->hide();
    card->deleteLater();
    arrange();
}

void Messages::arrange()
{
    const QSize room = parentWidget()->size();
    const int width = std::min(widest, room.width() - 4 * gap);
    int y = 0;
    for (QWidget* card : cards()) {
        card->setGeometry(0, y, width, card->heightForWidth(width));
        y += card->height() + gap;
    }
    setGeometry((room.width() - width) / 2, room.height() - y - footRoom, width, y);
    setVisible(y > 0);
    raise();
}

bool Messages::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        arrange();
    return QWidget::eventFilter(watched, event);
}

} // namespace scopelens
