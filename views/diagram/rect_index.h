#pragma once

#include <QRectF>

#include <cstdint>
#include <vector>

namespace scopelens {

/// Finds the rectangles in a region without looking at the others: a packed R-tree.
class RectIndex {
public:
    RectIndex() = default;
    explicit RectIndex(const std::vector<QRectF>& rects);

    struct Found {
        std::vector<std::uint32_t> indices; ///< Ascending.
        std::vector<QRectF> crowds;         ///< The bounds of groups too small to tell apart.
    };
    /// A group whose bounds are thinner than `grain` counts as a crowd.
    Found find(const QRectF& region, double grain = 0) const;

private:
    struct Bounds {
        float left, top, right, bottom;
    };
    void search(std::size_t level, std::size_t position, const QRectF& region, double grain, Found& found) const;

    std::vector<std::uint32_t> m_order;
    std::vector<std::vector<Bounds>> m_levels; ///< The rectangles in m_order, then ever larger groups.
};

} // namespace scopelens
