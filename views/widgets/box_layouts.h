#pragma once

#include <QBoxLayout>

#include <optional>
#include <variant>

namespace scopelens {

struct BoxItem {
    std::variant<QWidget*, QLayout*> content;
    int stretch = 0;
};

/// What is left out stays as Qt's style has it.
struct BoxStyle {
    std::optional<QMargins> margins;
    int spacing = -1;
};
inline constexpr BoxStyle flush{QMargins(), 0};

/// Without a parent, the layout is for another to take.
QBoxLayout* boxRow(QWidget* parent, std::initializer_list<BoxItem> items, const BoxStyle& style = {});
QBoxLayout* boxColumn(QWidget* parent, std::initializer_list<BoxItem> items, const BoxStyle& style = {});

} // namespace scopelens
