#include "model/runtime/recorder.h"

#include "model/onnx/tensors/elements.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace scopelens {
namespace {

/// A tensor of up to this many elements always comes with its data, and larger ones until the budget is spent.
constexpr std::uint64_t alwaysSent = 1024;
constexpr std::uint64_t largeBudget = 96 << 20;
/// A frame cannot reach 2 GiB.
constexpr std::uint64_t largestSent = 1'800'000'000;
constexpr std::size_t frameBytes = 1 << 20;
constexpr std::chrono::milliseconds longestSilence(30);

struct Sums {
    double minimum = HUGE_VAL;
    double maximum = -HUGE_VAL;
    double sum = 0;
    std::uint64_t nans = 0;
    std::uint64_t infinities = 0;

    void add(double value)
    {
        if (!std::isfinite(value)) {
            ++(std::isnan(value) ? nans : infinities);
            return;
        }
        minimum = std::min(minimum, value);
        maximum = std::max(maximum, value);
        sum += value;
    }
};

Sums sumsOf(ElementType element, std::string_view data, std::uint64_t count)
{
    Sums sums;
    if (element == ElementType::Float32) {
        for (const float value : std::span(reinterpret_cast<const float*>(data.data()), count))
            sums.add(value);
    } else {
        for (std::uint64_t index = 0; index < count; ++index)
            sums.add(elementValue(element, data, index));
    }
    return sums;
}

} // namespace

Recorder::Recorder(ort::Api api, SendFrame send, const protocol::RunRequestT& request, Reference& reference)
    : m_api(api), m_send(std::move(send)), m_wanted(request.wanted.begin(), request.wanted.end()),
      m_tandem(request.tandem.get()), m_reference(reference)
{}

void Recorder::restart(int attempt, const std::string& version)
{
    m_pending = {};
    m_pending.restarts = true;
    m_pending.attempt = attempt;
    m_pending.version = version;
    m_largeBytes = 0;
    m_positions.assign(m_tandem ? m_tandem->parents.size() : 0, {});
    if (m_tandem && m_tandem->leads)
        m_reference = {};
    flush();
}

void Recorder::enter(int scope)
{
    if (m_looksAway)
        return;
    add({~scope, 0, 0, -1, 0, 0, 0, 0, 0, Reference::notMeasured});
    if (!m_tandem)
        return;
    Position& position = m_positions.at(scope);
    ++position.entries;
    if (m_tandem->parents[scope] < 0)
        return;
    const Position& outer = m_positions[m_tandem->parents[scope]];
    const std::int64_t ordinal =
        std::exchange(position.parentEntry, outer.entries) == outer.entries ? position.key.back() + 1 : 0;
    position.key = outer.key;
    if (m_tandem->counted[scope] != 0)
        position.key.push_back(ordinal);
}

LiveTensor Recorder::look(const ort::Value* tensor) const
{
    auto* info = m_api.get<ort::ShapeInfo*>(ort::getTensorTypeAndShape, tensor);
    LiveTensor live{static_cast<ElementType>(m_api.get<int>(ort::getTensorElementType, info))};
    live.dims.resize(m_api.get<std::size_t>(ort::getDimensionsCount, info));
    m_api(ort::getDimensions, info, live.dims.data(), live.dims.size());
    m_api(ort::releaseShapeInfo, info);
    live.count = std::accumulate(live.dims.begin(), live.dims.end(), std::uint64_t{1}, std::multiplies());
    if (const std::uint64_t bytes = (live.count * elementBits(live.element) + 7) / 8; bytes > 0)
        live.data = {static_cast<char*>(m_api.get<void*>(ort::getTensorMutableData, tensor)), bytes};
    return live;
}

void Recorder::record(int probe, const ort::Value* tensor)
{
    if (m_looksAway)
        return;
    const LiveTensor live = look(tensor);
    extend(m_pending.dims, live.dims);
    const std::string_view data(live.data.data(), live.data.size());
    const bool isLarge = live.count > alwaysSent && !m_wanted.contains(probe);
    const bool sends = data.size() <= largestSent
        && (!isLarge || m_largeBytes + std::max<std::uint64_t>(data.size(), live.count) <= largeBudget);
    const std::size_t before = m_pending.data.size();
    const Sums sums = sumsOf(live.element, data, data.empty() ? 0 : live.count);
    if (sends && live.element == ElementType::String)
        appendStrings(tensor, live.count);
    else if (sends)
        m_pending.data += data;
    m_largeBytes += isLarge ? m_pending.data.size() - before : 0;

    double error = Reference::notMeasured;
    if (m_tandem && m_tandem->links.at(probe) >= 0) {
        Reference::Key key = m_positions.at(m_tandem->scopes[probe]).key;
        key.front() = m_tandem->links[probe];
        if (m_tandem->leads) {
            m_reference.keep(std::move(key), live);
        } else if (error = m_reference.errorOf(key, live); error > 0) {
            // A probe runs before any reader of its value, and no two values share their memory.
            m_reference.overwrite(key, live);
        }
    }
    add({probe, static_cast<std::int16_t>(live.element), static_cast<std::int16_t>(live.dims.size()),
        sends ? static_cast<std::int64_t>(m_pending.data.size() - before) : -1, sums.minimum, sums.maximum, sums.sum,
        sums.nans, sums.infinities, error});
}

double Recorder::measureOutput(std::size_t slot, const ort::Value* tensor)
{
    const Reference::Key key{m_tandem ? m_tandem->output_links.at(slot) : -1};
    if (key.front() >= 0 && m_tandem->leads)
        m_reference.keep(key, look(tensor));
    return key.front() >= 0 && m_looksAway ? m_reference.errorOf(key, look(tensor)) : Reference::notMeasured;
}

/// Where each one starts, and then all their bytes.
void Recorder::appendStrings(const ort::Value* tensor, std::size_t count)
{
    std::string contents(m_api.get<std::size_t>(ort::getStringTensorDataLength, tensor), '\0');
    std::vector<std::size_t> starts(count);
    m_api(ort::getStringTensorContent, tensor, contents.data(), contents.size(), starts.data(), count);
    m_pending.data.append(reinterpret_cast<const char*>(starts.data()), count * sizeof(std::size_t)).append(contents);
}

void Recorder::add(const protocol::Event& event)
{
    m_pending.events.push_back(event);
    if (m_pending.events.size() * sizeof(event) + m_pending.data.size() > frameBytes
        || std::chrono::steady_clock::now() - m_flushed > longestSilence)
        flush();
}

void Recorder::flush()
{
    m_send(protocol::messageOf(std::exchange(m_pending, {})));
    m_flushed = std::chrono::steady_clock::now();
}

} // namespace scopelens
