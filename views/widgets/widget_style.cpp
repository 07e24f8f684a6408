#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QLabel>

namespace scopelens {

Theme themeOf(const QWidget& widget)
{
    return {QApplication::palette(&widget).color(QPalette::Base).lightness() < 128};
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    return label;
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

} // namespace scopelens
