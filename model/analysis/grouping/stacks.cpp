#include "model/analysis/grouping/passes.h"

#include "model/support/digest.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <bit>
#include <set>

namespace scopelens::grouping {
namespace {

constexpr std::size_t fewestCalls = 4;
constexpr std::uint32_t fewestBoxes = 8;
/// Two layers make a stack only where each is this large.
constexpr std::uint32_t largeLayer = 12;
constexpr std::size_t periodsTried = 4;
constexpr int mostRounds = 4;

/// The layers from `first` on, each of `period` units.
struct Run {
    std::size_t first = 0;
    std::size_t period = 0;
    std::size_t layers = 0;

    std::size_t end() const { return first + period * layers; }
};

std::string_view numberOf(std::string_view name)
{
    return name.substr(withoutNumber(name).size());
}

/// Such as "layers.1–79"; empty where the layers have no numbered names.
std::string rangeName(const Units& layers)
{
    const std::string& first = layers.front().name;
    const std::string& last = layers.back().name;
    if (numberOf(first).empty() || numberOf(last).empty() || withoutNumber(first) != withoutNumber(last))
        return {};
    return first + "–" + std::string(numberOf(last));
}

/// One layer out of its units. Where they are a module with a few nodes that a tool has put around it, it has that
/// name.
Unit layerOf(std::span<Unit> units)
{
    if (units.size() == 1 && units.front().kind)
        return std::move(units.front());
    std::string name;
    if (std::ranges::count(units, GroupKind::Module, &Unit::kind) == 1)
        name = std::ranges::find(units, GroupKind::Module, &Unit::kind)->name;
    Unit layer = groupOf(GroupKind::Stretch, units);
    if (!numberOf(name).empty()) {
        layer.kind = GroupKind::Module;
        layer.name = std::move(name);
    }
    return layer;
}

void replaceRuns(Units& units, const std::vector<Run>& runs)
{
    if (runs.empty())
        return;
    Units result;
    result.reserve(units.size());
    std::size_t next = 0;
    for (const Run& run : runs) {
        // What lies between two stacks and is about as long as a layer is one that differs.
        const std::span<Unit> gap = std::span(units).subspan(next, run.first - next);
        if (next > 0 && run.period > 1 && 2 * gap.size() > run.period && gap.size() < 2 * run.period)
            result.push_back(layerOf(gap));
        else
            std::ranges::move(gap, std::back_inserter(result));
        Units layers;
        layers.reserve(run.layers);
        for (std::size_t layer = 0; layer < run.layers; ++layer)
            layers.push_back(layerOf(std::span(units).subspan(run.first + layer * run.period, run.period)));
        std::string name = rangeName(layers);
        result.push_back(groupOf(GroupKind::Stack, layers, std::move(name)));
        next = run.end();
    }
    std::ranges::move(std::span(units).subspan(next), std::back_inserter(result));
    units = std::move(result);
}

std::vector<std::uint64_t> signaturesOf(const Sequence& sequence, const Units& units)
{
    return transformed(units, [&](const Unit& unit) {
        return unit.kind == GroupKind::Stack
            ? digestOf(sequence.signatureOf(unit.begin, unit.parts.front().end), unit.parts.size())
            : sequence.signatureOf(unit.begin, unit.end);
    });
}

/// The commonest distances at which short and long windows of the sequence recur.
std::set<std::size_t> likelyPeriods(const std::vector<std::uint64_t>& signatures)
{
    std::set<std::size_t> periods;
    std::vector<std::uint64_t> windows = signatures;
    for (std::size_t length = 1; 2 * length <= signatures.size() && length <= 512; length *= 2) {
        if (length == 1 || length == 8 || length == 64 || length == 512) {
            // A hash table of where each window was last seen, counted from 1.
            std::vector<std::uint32_t> places(std::bit_ceil(2 * windows.size()));
            std::vector<std::uint32_t> votes(windows.size());
            for (std::uint32_t index = 0; index < windows.size(); ++index) {
                std::size_t slot = windows[index] & (places.size() - 1);
                while (places[slot] != 0 && windows[places[slot] - 1] != windows[index])
                    slot = (slot + 1) & (places.size() - 1);
                if (const std::uint32_t last = std::exchange(places[slot], index + 1); last != 0)
                    ++votes[index + 1 - last];
            }
            for (std::size_t tried = 0; tried < periodsTried; ++tried) {
                if (const auto most = std::ranges::max_element(votes); std::exchange(*most, 0) > 0)
                    periods.insert(most - votes.begin());
            }
        }
        for (std::size_t index = 0; index + length < windows.size(); ++index)
            windows[index] = digestOf(windows[index], windows[index + length]);
        windows.resize(windows.size() - length);
    }
    return periods;
}

/// The stretches, as first and end, in which the sequence repeats at least once with this period.
std::vector<std::pair<std::size_t, std::size_t>> repeatsOf(
    const std::vector<std::uint64_t>& signatures, std::size_t period)
{
    std::vector<std::pair<std::size_t, std::size_t>> stretches;
    std::size_t first = 0;
    for (std::size_t index = 0; index + period <= signatures.size(); ++index) {
        if (index + period < signatures.size() && signatures[index] == signatures[index + period])
            continue;
        if (index - first >= period)
            stretches.emplace_back(first, index + period);
        first = index + 1;
    }
    return stretches;
}

class RepeatFinder {
public:
    RepeatFinder(const Sequence& sequence, const Units& units)
        : m_sequence(sequence), m_units(units), m_signatures(signaturesOf(sequence, units)),
          m_widths(sequence.widthsBefore(units)), m_boxesBefore{0}
    {
        for (const Unit& unit : units)
            m_boxesBefore.push_back(m_boxesBefore.back() + unit.boxes);
    }

    /// Of the period with the longest run. Its multiples have runs about as long, so a longer one must be clearly
    /// better.
    std::vector<Run> find() const
    {
        std::size_t best = 0;
        std::size_t mostBoxes = 0;
        for (const std::size_t period : likelyPeriods(m_signatures)) {
            for (const auto& [first, end] : repeatsOf(m_signatures, period)) {
                const Run run{first, period, (end - first) / period};
                if (isWorthIt(run) && boxesOf(run) * 10 > mostBoxes * 11) {
                    best = period;
                    mostBoxes = boxesOf(run);
                }
            }
        }
        std::vector<Run> runs;
        if (best > 0) {
            for (const auto& [first, end] : repeatsOf(m_signatures, best))
                addRuns(runs, cutAtWaists(std::max(first, runs.empty() ? 0 : runs.back().end()), end, best));
        }
        return runs;
    }

private:
    std::size_t boxesOf(const Run& run) const { return m_boxesBefore[run.end()] - m_boxesBefore[run.first]; }

    bool isWorthIt(const Run& run) const
    {
        if (run.layers < 2)
            return false;
        const std::size_t layer = boxesOf(run) / run.layers;
        // A few alike neighbours, such as q_proj and k_proj, are no layers.
        const bool isLayer = run.period > 1 && layer > 1;
        return layer > 0 && boxesOf(run) >= fewestBoxes
            && (run.layers >= fewestBoxes || (isLayer && (run.layers > 2 || layer >= largeLayer)));
    }

    /// A repeating stretch can be cut anywhere; layers begin where the least passes from one to the next.
    /// Of equal waists the last is taken, since it is mostly the first layer that differs.
    Run cutAtWaists(std::size_t first, std::size_t end, std::size_t period) const
    {
        if (first + 2 * period > end)
            return {first, period, 0};
        const auto cost = [&](std::size_t start) {
            return std::tuple(m_widths[start + period], ~((end - start) / period), ~start);
        };
        const std::size_t start = std::ranges::min(std::views::iota(first, first + period), {}, cost);
        return {start, period, (end - start) / period};
    }

    /// Those parts of the run whose layers are also wired alike.
    void addRuns(std::vector<Run>& runs, const Run& whole) const
    {
        Run run{whole.first, whole.period, 0};
        std::uint64_t previous = 0;
        for (std::size_t first = whole.first; first <= whole.end(); first += whole.period) {
            const bool isEnd = first == whole.end();
            const std::uint64_t signature =
                isEnd ? 0 : m_sequence.signatureOf(m_units[first].begin, m_units[first + whole.period - 1].end);
            if (std::exchange(previous, signature) != signature || isEnd) {
                if (isWorthIt(run))
                    runs.push_back(run);
                run = {first, whole.period, 0};
            }
            ++run.layers;
        }
    }

    const Sequence& m_sequence;
    const Units& m_units;
    std::vector<std::uint64_t> m_signatures;
    std::vector<int> m_widths;
    std::vector<std::size_t> m_boxesBefore;
};

} // namespace

void stackSiblings(const Sequence& sequence, Units& units)
{
    const auto isCall = [](const Unit& unit) { return unit.opens && unit.boxes == 1; };
    const auto mayStack = [&](const Unit& unit) {
        return isCall(unit) || (unit.kind == GroupKind::Module && unit.boxes > 1 && !numberOf(unit.name).empty());
    };
    const auto signatureOf = [&](const Unit& unit) { return sequence.signatureOf(unit.begin, unit.end); };
    std::vector<Run> runs;
    for (std::size_t first = 0; first < units.size();) {
        const Unit& layer = units[first];
        const auto mayFollow = [&](std::size_t next) {
            return next < units.size() && mayStack(units[next])
                && units[next].end - units[next].begin == layer.end - layer.begin;
        };
        std::size_t end = first + 1;
        if (mayStack(layer) && mayFollow(end)) {
            const std::uint64_t signature = signatureOf(layer);
            while (mayFollow(end) && signatureOf(units[end]) == signature)
                ++end;
        }
        const std::size_t layers = end - first;
        if (isCall(layer) ? layers >= fewestCalls : layers > 1 && layers * layer.boxes >= fewestBoxes)
            runs.push_back({first, 1, layers});
        first = end;
    }
    replaceRuns(units, runs);
}

void stackRepeats(const Sequence& sequence, Units& units)
{
    for (int round = 0; round < mostRounds && units.size() > 1; ++round) {
        const std::vector<Run> runs = RepeatFinder(sequence, units).find();
        if (runs.empty())
            return;
        replaceRuns(units, runs);
    }
}

} // namespace scopelens::grouping
