#include "model/analysis/grouping/passes.h"

#include <algorithm>
#include <climits>
#include <set>

namespace scopelens::grouping {
namespace {

/// A stretch of fewer boxes hides more than it helps.
constexpr std::size_t shortestStretch = 6;
/// A stretch is cut while it has more boxes than this, and more than this share of its level.
constexpr std::size_t longestStretch = 20;
constexpr std::size_t stretchShare = 6;
/// Where not all groups can stay, those below this share do not, which keeps the tree shallow.
constexpr std::size_t keptShare = 12;
constexpr std::size_t trivialShare = 30;
constexpr int stretchHeight = 66;
/// Each further line into a stretch needs room to swing, up to a few.
constexpr int swingHeight = 6;
constexpr int mostSwings = 4;

/// Consecutive units that are shown as they are, or as one stretch.
struct Segment {
    std::size_t first = 0;
    std::size_t end = 0;
    bool gathered = true;
};

class Cutter {
public:
    Cutter(const Sequence& sequence, const Units& units, Room room)
        : m_sequence(sequence), m_units(units), m_room(room), m_widths(sequence.widthsBefore(units))
    {
        for (const Unit& unit : units) {
            m_shownBefore.push_back(m_shownBefore.back() + (unit.boxes > 0 ? 1 : 0));
            m_weightBefore.push_back(m_weightBefore.back() + unit.boxes + unit.inner);
            m_heightBefore.push_back(m_heightBefore.back() + unit.height);
        }
    }

    std::vector<Segment> cut(bool keepsOwner)
    {
        m_segments = segmentsAround(chooseKept(keepsOwner));
        std::vector<Segment*> bySize = transformed(m_segments, [](Segment& segment) { return &segment; });
        std::ranges::stable_sort(bySize, {}, [&](const Segment* segment) { return shownIn(*segment); });
        for (Segment* segment : bySize) {
            segment->gathered = shownIn(*segment) >= shortestStretch;
            segment->gathered = segment->gathered || !fit(m_segments);
        }
        while (splitHeaviest()) {
        }
        return std::move(m_segments);
    }

    std::size_t shownIn(const Segment& segment) const
    {
        return m_shownBefore[segment.end] - m_shownBefore[segment.first];
    }

private:
    std::size_t weightOf(const Segment& segment) const
    {
        return m_weightBefore[segment.end] - m_weightBefore[segment.first];
    }

    std::vector<Segment> segmentsAround(const std::set<std::size_t>& kept) const
    {
        std::vector<Segment> segments;
        std::size_t next = 0;
        for (const std::size_t index : kept) {
            if (index > next)
                segments.push_back({next, index});
            next = index + 1;
            segments.push_back({index, next});
        }
        if (next < m_units.size())
            segments.push_back({next, m_units.size()});
        return segments;
    }

    /// Whether it adds what came before all the units, so that a stretch would hide where that line goes.
    bool closesSkip(const Unit& unit) const
    {
        const Vertex vertex = m_sequence.at(unit.begin);
        return !unit.kind && m_sequence.graph()[vertex].isSum
            && std::ranges::any_of(m_sequence.graph().producers(vertex), [&](const FlowGraph::Link& link) {
                   return m_sequence.positionOf(link.vertex) < m_units.front().begin
                       && !m_sequence.graph()[link.vertex].folded;
               });
    }

    std::set<std::size_t> chooseKept(bool keepsOwner) const
    {
        std::vector<std::size_t> candidates = filtered(std::views::iota(std::size_t{0}, m_units.size()),
            [this](std::size_t index) { return m_units[index].kind || m_units[index].opens; });
        const auto weight = [this](std::size_t index) { return weightOf({index, index + 1}); };
        std::ranges::stable_sort(candidates, std::greater(), weight);
        const auto owner = std::ranges::find_if(candidates, [this](std::size_t index) { return !m_units[index].kind; });
        // An If of a few nodes, as exporters make of "and", would take the room of what matters.
        const bool hasOwner =
            keepsOwner && owner != candidates.end() && weight(*owner) * trivialShare >= m_weightBefore.back();
        if (owner != candidates.end() && !hasOwner && keepsOwner)
            std::erase_if(candidates, [this](std::size_t index) { return !m_units[index].kind; });
        if (hasOwner)
            std::rotate(candidates.begin(), owner, owner + 1);

        const bool areFew = candidates.size() < m_room.boxes - 1;
        std::set<std::size_t> kept;
        if (closesSkip(m_units.back()))
            kept.insert(m_units.size() - 1);
        for (const std::size_t index : candidates) {
            const bool isSmall =
                weight(index) * keptShare < m_weightBefore.back() || (hasOwner && !m_units[index].kind);
            if (isSmall && !areFew && !(hasOwner && kept.empty()))
                continue;
            kept.insert(index);
            if (!fit(segmentsAround(kept)))
                kept.erase(index);
        }
        return kept;
    }

    bool fit(const std::vector<Segment>& segments) const
    {
        std::size_t boxes = 0;
        std::int64_t height = 0;
        for (const Segment& segment : segments) {
            const bool isOne = segment.gathered && shownIn(segment) > 1;
            boxes += isOne ? 1 : shownIn(segment);
            const int swings = std::clamp(m_widths[segment.first] - 1, 0, mostSwings);
            height += isOne ? stretchHeight + swingHeight * swings
                            : m_heightBefore[segment.end] - m_heightBefore[segment.first];
        }
        return boxes <= m_room.boxes && height <= m_room.height;
    }

    bool splitHeaviest()
    {
        const auto urgency = [&](const Segment& segment) {
            return segment.gathered && shownIn(segment) > 1 ? weightOf(segment) : 0;
        };
        std::vector<Segment> split = m_segments;
        const auto heaviest = std::ranges::max_element(split, {}, urgency);
        const std::size_t total = urgency(*heaviest);
        // One stretch for everything would gain nothing.
        const bool isAll = shownIn(*heaviest) == m_shownBefore.back();
        if (total == 0 || (!isAll && total <= std::max(longestStretch, m_weightBefore.back() / stretchShare)))
            return false;

        // The narrowest place that is not at an end, so that no skip connection is cut; best before a layer.
        const auto cost = [&](std::size_t index) {
            const std::size_t smaller = std::min(weightOf({heaviest->first, index}), weightOf({index, heaviest->end}));
            const bool startsBlock =
                m_units[index].kind || m_sequence.graph()[m_sequence.at(m_units[index].begin)].isLayer;
            return std::tuple(8 * smaller < total ? INT_MAX : m_widths[index], !startsBlock, total - smaller);
        };
        const std::size_t cut = std::ranges::min(std::views::iota(heaviest->first + 1, heaviest->end), {}, cost);
        const Segment rest{cut, std::exchange(heaviest->end, cut)};
        split.insert(heaviest + 1, rest);
        if (!fit(split) && !isAll)
            return false;
        m_segments = std::move(split);
        return true;
    }

    const Sequence& m_sequence;
    const Units& m_units;
    Room m_room;
    std::vector<int> m_widths;
    std::vector<std::size_t> m_shownBefore{0};
    std::vector<std::size_t> m_weightBefore{0};
    std::vector<std::int64_t> m_heightBefore{0};
    std::vector<Segment> m_segments;
};

} // namespace

bool fits(std::span<const Unit> units, Room room)
{
    std::size_t boxes = 0;
    std::int64_t height = 0;
    for (const Unit& unit : units) {
        boxes += unit.boxes > 0 ? 1 : 0;
        height += unit.height;
    }
    return boxes <= 2 || (boxes <= room.boxes && height <= room.height);
}

void gatherStretches(const Sequence& sequence, Units& units, Room room, bool keepsOwner)
{
    if (fits(units, room))
        return;
    Cutter cutter(sequence, units, room);
    const std::vector<Segment> segments = cutter.cut(keepsOwner);
    Units result;
    for (const Segment& segment : segments) {
        const std::span<Unit> parts = std::span(units).subspan(segment.first, segment.end - segment.first);
        const std::size_t shown = cutter.shownIn(segment);
        if (segment.gathered && shown > 1 && shown < cutter.shownIn({0, units.size()}))
            result.push_back(groupOf(GroupKind::Stretch, parts));
        else
            std::ranges::move(parts, std::back_inserter(result));
    }
    units = std::move(result);
}

} // namespace scopelens::grouping
