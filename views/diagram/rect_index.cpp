#include "views/diagram/rect_index.h"

#include <algorithm>

namespace scopelens {
namespace {

constexpr std::size_t fanOut = 8;
constexpr double cellSize = 64;

/// Spreads the bits apart, for a Z-order curve: near in the order means near in the plane.
std::uint64_t interleavable(double coordinate)
{
    auto bits = static_cast<std::uint64_t>(std::clamp(coordinate / cellSize, 0.0, double{UINT32_MAX}));
    bits = (bits | bits << 16U) & 0x0000ffff0000ffffU;
    bits = (bits | bits << 8U) & 0x00ff00ff00ff00ffU;
    bits = (bits | bits << 4U) & 0x0f0f0f0f0f0f0f0fU;
    bits = (bits | bits << 2U) & 0x3333333333333333U;
    return (bits | bits << 1U) & 0x5555555555555555U;
}

} // namespace

RectIndex::RectIndex(const std::vector<QRectF>& rects)
{
    if (rects.empty())
        return;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keyed;
    keyed.reserve(rects.size());
    for (std::uint32_t index = 0; index < rects.size(); ++index) {
        const QPointF centre = rects[index].center();
        keyed.emplace_back(interleavable(centre.x()) | interleavable(centre.y()) << 1U, index);
    }
    std::ranges::sort(keyed);

    m_order.reserve(rects.size());
    m_levels.emplace_back().reserve(rects.size());
    for (const auto& [key, index] : keyed) {
        const QRectF& rect = rects[index];
        m_order.push_back(index);
        m_levels.back().push_back({static_cast<float>(rect.left()), static_cast<float>(rect.top()),
            static_cast<float>(rect.right()), static_cast<float>(rect.bottom())});
    }
    while (m_levels.back().size() > 1) {
        std::vector<Bounds> groups;
        for (std::size_t position = 0; position < m_levels.back().size(); ++position) {
            const Bounds& member = m_levels.back()[position];
            if (position % fanOut == 0)
                groups.push_back(member);
            Bounds& group = groups.back();
            group = {std::min(group.left, member.left), std::min(group.top, member.top),
                std::max(group.right, member.right), std::max(group.bottom, member.bottom)};
        }
        m_levels.push_back(std::move(groups));
    }
}

RectIndex::Found RectIndex::find(const QRectF& region, double grain) const
{
    Found found;
    if (!m_levels.empty())
        search(m_levels.size() - 1, 0, region, grain, found);
    std::ranges::sort(found.indices);
    return found;
}

void RectIndex::search(std::size_t level, std::size_t position, const QRectF& region, double grain, Found& found) const
{
    const Bounds& bounds = m_levels[level][position];
    if (bounds.right < region.left() || bounds.left > region.right() || bounds.bottom < region.top()
        || bounds.top > region.bottom())
        return;
    if (level == 0) {
        found.indices.push_back(m_order[position]);
    } else if (std::min(bounds.right - bounds.left, bounds.bottom - bounds.top) < grain) {
        found.crowds.emplace_back(QPointF(bounds.left, bounds.top), QPointF(bounds.right, bounds.bottom));
    } else {
        const std::size_t end = std::min((position + 1) * fanOut, m_levels[level - 1].size());
        for (std::size_t member = position * fanOut; member < end; ++member)
            search(level - 1, member, region, grain, found);
    }
}

} // namespace scopelens
