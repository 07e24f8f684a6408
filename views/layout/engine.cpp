#include "views/layout/engine.h"

#include "model/support/helper_process.h"
#include "views/layout/layered_graph.h"
#include "views/layout/phases.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <future>
#include <mutex>
#include <unordered_set>

namespace scopelens::layout {
namespace {

// Beyond these counts, one run of dot takes more than about a tenth of a second.
constexpr std::size_t mostVertices = 900;
constexpr std::size_t mostExtraSegments = 220;
/// For the distinct pieces of one graph. It bounds the wait for a huge graph without repetition.
constexpr std::size_t mostVerticesPerGraph = 12'000;
/// Graphviz 2.42 fails on distances over 65,535 points.
constexpr std::int64_t widestRank = 30'000;
constexpr std::chrono::seconds timeLimit(20);
constexpr int helperIdleMilliseconds = 5000;

bool suitsDot(const Piece& piece)
{
    const std::size_t vertices = piece.vertices.size();
    const auto ranks = static_cast<std::size_t>(std::ranges::max(piece.vertices, {}, &Vertex::rank).rank) + 1;
    const bool isChain = vertices == ranks && piece.segments.size() < vertices;
    return !isChain && vertices <= mostVertices && piece.segments.size() <= vertices + mostExtraSegments;
}

/// The same piece, shrunk to a width that dot can take; absent where it can take the piece itself.
std::optional<Piece> standInFor(const Piece& piece)
{
    std::map<int, std::int64_t> widths;
    std::int64_t widest = 0;
    for (const Vertex& vertex : piece.vertices)
        widest = std::max(widest, widths[vertex.rank] += vertex.width);
    if (widest <= widestRank)
        return std::nullopt;
    const auto divisor = static_cast<std::int32_t>(widest / widestRank + 1);
    constexpr std::int32_t narrowest = 8;
    Piece standIn = piece;
    for (Vertex& vertex : standIn.vertices)
        vertex.width = vertex.width / divisor + narrowest;
    for (Segment& segment : standIn.segments) {
        segment.fromOffset /= divisor;
        segment.toOffset /= divisor;
    }
    return standIn;
}

Centres askHelper(HelperProcess& helper, const Piece& piece, const Progress& progress)
{
    const std::optional<Piece> standIn = standInFor(piece);
    protocol::LayoutRequestT request;
    for (const Vertex& vertex : (standIn ? *standIn : piece).vertices)
        request.vertices.emplace_back(vertex.rank, vertex.width);
    for (const Segment& segment : (standIn ? *standIn : piece).segments)
        request.segments.emplace_back(segment.from, segment.to, segment.fromOffset, segment.toOffset, segment.weight);
    Centres centres = helper.ask<protocol::LayoutAnswerT>(std::move(request), timeLimit, progress).centres;
    if (centres.size() != piece.vertices.size()
        || !std::ranges::all_of(centres, [](double x) { return std::isfinite(x); }))
        throw HelperProcess::wrongAnswer();
    return standIn ? placeInOrder(piece, std::move(centres)) : centres;
}

} // namespace

Engine::Engine(QString program) : m_program(std::move(program))
{
    m_pool.setExpiryTimeout(helperIdleMilliseconds);
}

std::vector<Drawing> Engine::arrange(std::span<const Graph> graphs, const Progress& progress)
{
    std::vector<LayeredGraph> layered;
    std::vector<std::vector<Slab>> slabs;
    std::vector<std::pair<Part*, const Centres*>> waiting;
    std::vector<Placements::value_type*> toPlace;
    std::unordered_set<const Centres*> queued;
    for (const Graph& graph : graphs) {
        std::size_t budget = mostVerticesPerGraph;
        std::unordered_set<const Centres*> paidFor;
        for (Slab& slab : slabs.emplace_back(cut(layered.emplace_back(graph)))) {
            progress.checkpoint();
            for (Part& part : slab.parts) {
                if (suitsDot(part.piece)) {
                    auto& entry = *m_placed.try_emplace(part.piece).first;
                    if (part.vertices.size() <= budget && paidFor.insert(&entry.second).second)
                        budget -= part.vertices.size();
                    if (paidFor.contains(&entry.second)) {
                        if (entry.second.empty() && queued.insert(&entry.second).second)
                            toPlace.push_back(&entry);
                        waiting.emplace_back(&part, &entry.second);
                        continue;
                    }
                }
                part.centres = placePlainly(part.piece);
            }
        }
    }

    // The largest first, so that the cores finish together.
    std::ranges::sort(toPlace, std::greater(), [](const auto* entry) { return entry->first.segments.size(); });
    placeWithHelpers(toPlace, progress);
    for (const auto& [part, centres] : waiting)
        part->centres = *centres;

    std::vector<Drawing> drawings;
    for (std::size_t index = 0; index < graphs.size(); ++index) {
        progress.checkpoint();
        drawings.push_back(route(graphs[index], layered[index], join(layered[index], slabs[index])));
    }
    return drawings;
}

void Engine::placeWithHelpers(std::span<Placements::value_type* const> pieces, const Progress& progress)
{
    std::atomic<std::size_t> next = 0;
    std::mutex failuresMutex;
    const auto work = [&](const Progress& ownProgress) {
        HelperProcess& helper = HelperProcess::ofThisThread(m_program);
        for (std::size_t index = next++; index < pieces.size(); index = next++) {
            ownProgress.report(static_cast<double>(index) / static_cast<double>(pieces.size()));
            const Piece& piece = pieces[index]->first;
            try {
                pieces[index]->second = askHelper(helper, piece, ownProgress);
            } catch (const Error& failure) {
                pieces[index]->second = placePlainly(piece);
                const std::scoped_lock lock(failuresMutex);
                m_failures.insert(failure.what());
            }
        }
    };

    std::vector<std::future<void>> workers;
    while (std::ssize(workers) < std::min<std::ptrdiff_t>(std::ssize(pieces), m_pool.maxThreadCount())) {
        const auto task = std::make_shared<std::packaged_task<void()>>(
            std::bind_front(work, workers.empty() ? progress : Progress{.stop = progress.stop}));
        workers.push_back(task->get_future());
        m_pool.start([task] { (*task)(); });
    }
    // All must have ended before one throws, since they use this frame.
    std::ranges::for_each(workers, &std::future<void>::wait);
    std::ranges::for_each(workers, &std::future<void>::get);
}

} // namespace scopelens::layout
