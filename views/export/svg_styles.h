#pragma once

#include <QRgb>

#include <compare>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace scopelens {

/// The CSS classes of one SVG, or of all those in a web page.
class SvgStyles {
public:
    struct Style {
        bool isText = false;
        QRgb fill = 0; ///< 0 for none, as is the stroke.
        QRgb stroke = 0;
        int size = 0; ///< Of text in pixels, and of a stroke in tenths of one.
        int align = 0;
        bool dashedOrBold = false;

        auto operator<=>(const Style&) const = default;
    };

    int classOf(const Style& style);
    /// `draw` draws a picture in the dark theme. Drawn once more after that, its shapes have those styles within
    /// the class `dark`, so that one picture serves both themes.
    void learnDark(const std::function<void()>& draw);
    std::string css() const;

private:
    std::map<std::pair<Style, std::optional<Style>>, int> m_classes;
    std::deque<Style> m_dark;
    bool m_learning = false;
};

} // namespace scopelens
