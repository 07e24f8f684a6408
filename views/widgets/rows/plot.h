#pragma once

#include <QRect>

#include <functional>
#include <vector>

class QPainter;

namespace scopelens {

struct Theme;

/// A value over the iterations of a Loop: its mean as a line, within a band from its least to its greatest.
struct Plot {
    struct Point {
        std::uint32_t iteration = 0;
        double minimum = 0; ///< These three are NaN where no element is finite.
        double maximum = 0;
        double mean = 0;
        bool isFinite = true;
    };

    static constexpr int height = 62;

    std::vector<Point> points; ///< At least two, in their order.
    std::uint32_t current = 0;
    std::function<void(std::uint32_t)> choose;

    void paint(QPainter& painter, const QRect& rect, const Theme& theme) const;
    /// The nearest to a position from left to right.
    std::uint32_t iterationAt(int x, const QRect& rect) const;
};

} // namespace scopelens
