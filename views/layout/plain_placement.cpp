#include "views/layout/phases.h"

#include "views/layout/groups.h"

#include <algorithm>

namespace scopelens::layout {
namespace {

constexpr int orderingRounds = 3;
constexpr int straighteningRounds = 3;

/// Goes through the ranks one by one, and moves each vertex towards its neighbours in the rank before.
class Sweeper {
public:
    Sweeper(const Piece& piece, Centres centres)
        : m_piece(piece), m_centres(std::move(centres)),
          m_ranks(static_cast<std::size_t>(std::ranges::max(piece.vertices, {}, &Vertex::rank).rank) + 1,
              piece.vertices.size(), [&](Index vertex) { return piece.vertices[vertex].rank; }),
          m_above(
              piece.vertices.size(), piece.segments.size(), [&](Index segment) { return piece.segments[segment].to; }),
          m_below(
              piece.vertices.size(), piece.segments.size(), [&](Index segment) { return piece.segments[segment].from; })
    {
        for (std::size_t rank = 0; rank < m_ranks.size(); ++rank)
            sortRank(m_ranks[rank]);
    }

    void sweep(bool down, bool reorder)
    {
        for (std::size_t step = 0; step < m_ranks.size(); ++step) {
            const std::span<Index> rank = m_ranks[down ? step : m_ranks.size() - 1 - step];
            for (const Index vertex : rank)
                m_centres[vertex] = target(vertex, down);
            if (reorder)
                sortRank(rank);
            m_wishes.clear();
            for (const Index vertex : rank)
                m_wishes.push_back(
                    {m_centres[vertex], static_cast<double>(m_piece.vertices[vertex].width), pull(vertex, down)});
            spread(m_wishes);
            for (std::size_t position = 0; position < rank.size(); ++position)
                m_centres[rank[position]] = m_wishes[position].position;
        }
    }

    Centres straightened()
    {
        for (int round = 0; round < straighteningRounds; ++round) {
            sweep(true, false);
            sweep(false, false);
        }
        return std::move(m_centres);
    }

private:
    std::span<const Index> behind(Index vertex, bool down) const { return down ? m_above[vertex] : m_below[vertex]; }

    void sortRank(std::span<Index> rank)
    {
        if (rank.size() > 1)
            std::ranges::stable_sort(rank, {}, [&](Index vertex) { return m_centres[vertex]; });
    }

    double pull(Index vertex, bool down) const
    {
        constexpr double unattached = 0.01;
        double weight = unattached;
        for (const Index segment : behind(vertex, down))
            weight += m_piece.segments[segment].weight;
        return weight;
    }

    /// The median of where its segments would be straight.
    double target(Index vertex, bool down)
    {
        m_targets.clear();
        for (const Index index : behind(vertex, down)) {
            const Segment& segment = m_piece.segments[index];
            const int lean = segment.fromOffset - segment.toOffset;
            m_targets.push_back(down ? m_centres[segment.from] + lean : m_centres[segment.to] - lean);
        }
        if (m_targets.empty())
            return m_centres[vertex];
        std::ranges::sort(m_targets);
        return (m_targets[m_targets.size() / 2] + m_targets[(m_targets.size() - 1) / 2]) / 2;
    }

    const Piece& m_piece;
    Centres m_centres;
    Groups m_ranks;
    Groups m_above;
    Groups m_below;
    std::vector<Wish> m_wishes;
    std::vector<double> m_targets;
};

} // namespace

Centres placePlainly(const Piece& piece)
{
    Sweeper sweeper(piece, Centres(piece.vertices.size()));
    for (int round = 0; round < orderingRounds; ++round) {
        sweeper.sweep(true, true);
        sweeper.sweep(false, true);
    }
    return sweeper.straightened();
}

Centres placeInOrder(const Piece& piece, Centres centres)
{
    return Sweeper(piece, std::move(centres)).straightened();
}

} // namespace scopelens::layout
