#include "views/widgets/box_layouts.h"

#include <QWidget>

namespace scopelens {

QBoxLayout* boxRow(QWidget* parent, std::initializer_list<BoxItem> items, const BoxStyle& style)
{
    auto* layout = new QBoxLayout(QBoxLayout::LeftToRight, parent);
    if (style.margins)
        layout->setContentsMargins(*style.margins);
    layout->setSpacing(style.spacing);
    for (const auto& [content, stretch] : items) {
        if (QWidget* const* widget = std::get_if<QWidget*>(&content))
            layout->addWidget(*widget, stretch);
        else
            layout->addLayout(std::get<QLayout*>(content), stretch);
    }
    return layout;
}

QBoxLayout* boxColumn(QWidget* parent, std::initializer_list<BoxItem> items, const BoxStyle& style)
{
    QBoxLayout* layout = boxRow(parent, items, style);
    layout->setDirection(QBoxLayout::TopToBottom);
    return layout;
}

} // namespace scopelens
