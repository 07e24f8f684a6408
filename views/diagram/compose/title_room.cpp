#include "views/diagram/compose/border.h"

#include <algorithm>
#include <cmath>

namespace scopelens::compose {
namespace {

constexpr double inset = 5;
constexpr double clearance = 9;
/// A margin that is worth wasting to keep a title in the corner, where people look for it.
constexpr double affordableMargin = 70;

} // namespace

TitleRoom makeTitleRoom(double titleWidth, std::vector<double> lines, double contentWidth, double padding, Axes axes)
{
    titleWidth = std::ceil(titleWidth);
    const double band = titleHeight + inset;
    if (axes.swapped) {
        return {{inset + clearance, inset, titleWidth, titleHeight}, {band + clearance, clearance},
            {band + clearance + contentWidth + padding, titleWidth + 2 * (inset + clearance)}};
    }

    const double width = contentWidth + 2 * padding;
    const auto at = [&](double x, double shift) {
        return TitleRoom{{x, inset, titleWidth, titleHeight}, {padding + shift, band},
            {std::max(width + shift, x + titleWidth + clearance), 0}};
    };
    if (lines.empty())
        return at(inset, std::round(std::max(0.0, inset + titleWidth + clearance - width) / 2));

    std::ranges::sort(lines);
    const double leftMargin = std::max(0.0, inset + titleWidth + clearance - (padding + lines.front()));
    if (leftMargin <= affordableMargin)
        return at(inset, leftMargin);
    lines.push_back(contentWidth + padding);
    for (std::size_t gap = 0; gap + 1 < lines.size(); ++gap) {
        if (lines[gap + 1] - lines[gap] >= titleWidth + 2 * clearance)
            return at(padding + lines[gap] + clearance, 0);
    }
    // To the right of the last line, where that wastes less.
    const double afterLines = padding + lines[lines.size() - 2] + clearance;
    return afterLines + titleWidth + clearance - width < leftMargin - affordableMargin ? at(afterLines, 0)
                                                                                       : at(inset, leftMargin);
}

} // namespace scopelens::compose
