#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QLabel>
#include <QScreen>
#include <QToolButton>

namespace scopelens {

Theme themeOf(const QWidget& widget)
{
    return {QApplication::palette(&widget).color(QPalette::Base).lightness() < 128};
}

QColor accentOf(const Theme& theme)
{
    return theme.dark ? QColor(0x7fb5ff) : QColor(0x1660cf);
}

QString shortened(const QString& text, const QFontMetrics& metrics, int width)
{
    if (metrics.horizontalAdvance(text) <= width)
        return text;
    QString head = metrics.elidedText(text, Qt::ElideRight, width / 4);
    head.chop(1);
    return head + metrics.elidedText(text.mid(head.size()), Qt::ElideLeft, width - metrics.horizontalAdvance(head));
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
}

QLabel* mutedLabel(const QString& text)
{
    QLabel* label = plainLabel(text);
    label->setProperty("muted", true);
    return label;
}

QToolButton* closeButton(const QString& accessibleName)
{
    auto* button = new QToolButton;
    button->setText("✕");
    button->setAccessibleName(accessibleName);
    button->setAutoRaise(true);
    return button;
}

QString plainToolTip(const QString& text)
{
    constexpr qsizetype longest = 2000;
    return "<p style='white-space:pre-wrap'>" + text.left(longest).toHtmlEscaped() + "</p>";
}

QString withoutMnemonics(QString text)
{
    return text.replace(u'&', "&&");
}

void resizeWithinScreen(QWidget& window, QSize wanted)
{
    window.resize(wanted.boundedTo(window.screen()->availableSize() * 0.94));
}

} // namespace scopelens
