#include "model/run/run_builder.h"

#include <numeric>

namespace scopelens {
namespace {

/// Of the head's size.
constexpr std::uint64_t tailShare = 10;
constexpr int mostNewsKept = 16;

std::uint64_t bytesOf(const protocol::RunEventsT& events)
{
    return events.data.size() + events.events.size() * (sizeof(protocol::Event) + sizeof(std::uint64_t));
}

std::uint32_t saturated(std::uint64_t count)
{
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, UINT32_MAX));
}

} // namespace

RunBuilder::RunBuilder(Run& run, RunFocus focus, std::uint64_t headBytes, double tolerance)
    : m_run(run), m_focus(std::move(focus)), m_headBytes(headBytes), m_tolerance(tolerance)
{
    m_run.m_instances.clear();
    for (const InstanceId id : run.plan.instances.ids())
        m_run.m_instances.emplace(std::pair(run.plan.instances[id].scope, run.plan.instances[id].calls), id);
    restart();
}

void RunBuilder::restart()
{
    m_run.entries = Table<InstanceId, std::uint64_t>(m_run.plan.instances.size());
    m_run.keptAll = true;
    m_run.m_frames.clear();
    m_run.m_records.clear();
    m_run.m_data.clear();
    m_cursors = Table<InstanceId, Cursor>(m_run.plan.instances.size());
    m_tail.clear();
    m_nonfinite.clear();
    m_keptBytes = m_tailBytes = m_newsKept = 0;
    m_lastEvent = INT_MIN;
}

void RunBuilder::add(protocol::RunEventsT events)
{
    if (events.restarts)
        restart();
    if (m_keptBytes < m_headBytes) {
        m_keptBytes += bytesOf(events);
        bringsNews(events);
        replay(events, true);
        return;
    }
    m_tailBytes += bytesOf(events);
    m_tail.push_back(std::move(events));
    while (m_tail.size() > 2 && m_tailBytes > m_headBytes / tailShare) {
        // The operands of what is new may lie in the stretch before.
        const bool keeps =
            m_newsKept > 0 && m_newsKept % 2 == 1 ? true : m_newsKept < mostNewsKept && bringsNews(m_tail[1]);
        m_newsKept += keeps ? 1 : 0;
        m_run.keptAll = m_run.keptAll && keeps;
        m_tailBytes -= bytesOf(m_tail.front());
        replay(m_tail.front(), keeps);
        m_tail.pop_front();
    }
}

bool RunBuilder::bringsNews(const protocol::RunEventsT& events)
{
    const std::size_t known = m_nonfinite.size();
    for (const protocol::Event& event : events.events) {
        if (event.nans() > 0 || event.infinities() > 0 || event.error() > m_tolerance)
            m_nonfinite.emplace(event.probe(), event.nans() > 0);
    }
    return m_nonfinite.size() > known;
}

void RunBuilder::enter(InstanceId id)
{
    const Instance& instance = m_run.plan.instances[id];
    Cursor& cursor = m_cursors[id];
    const std::uint64_t parentEntry = instance.parent ? m_run.entries[instance.parent] : 1;
    if (std::exchange(cursor.parentEntry, parentEntry) == parentEntry) {
        cursor.ordinal = saturated(cursor.ordinal + std::uint64_t{1});
    } else {
        cursor.ordinal = 0;
        cursor.first = {};
    }
    cursor.frame = {};
    if (cursor.first)
        m_run.m_frames[cursor.first.index()].trips = cursor.ordinal + 1;
    ++m_run.entries[id];

    const Cursor outer = instance.parent ? m_cursors[instance.parent] : Cursor();
    cursor.depth = outer.depth + (instance.iterates ? 1 : 0);
    cursor.inFocus = outer.inFocus
        && (!instance.iterates || outer.depth >= m_focus.iteration.size()
            || m_focus.iteration[outer.depth] == cursor.ordinal);
}

FrameId RunBuilder::currentFrame(InstanceId id)
{
    if (!id || m_run.entries[id] == 0)
        return {};
    Cursor& cursor = m_cursors[id];
    if (!cursor.frame) {
        const FrameId parent = currentFrame(m_run.plan.instances[id].parent);
        cursor.frame = FrameId(m_run.m_frames.size());
        cursor.first = cursor.first ? cursor.first : cursor.frame;
        m_run.m_frames.push_back({id, parent, cursor.ordinal, cursor.ordinal + 1});
    }
    return cursor.frame;
}

std::uint32_t RunBuilder::typeIndex(Type::Kind kind, ElementType element, std::span<const std::int64_t> dims)
{
    m_typeKey = {static_cast<std::int64_t>(kind), static_cast<std::int64_t>(element)};
    extend(m_typeKey, dims);
    const auto [entry, isNew] = m_typeIndices.try_emplace(m_typeKey, saturated(m_run.m_types.size()));
    if (isNew)
        m_run.m_types.push_back(kind == Type::Kind::Tensor ? tensorType(element, dims) : Type{kind});
    return entry->second;
}

void RunBuilder::replay(protocol::RunEventsT& events, bool keepsAll)
{
    using Kind = ProbePlan::Probe::Kind;
    std::span<const std::int64_t> dims = events.dims;
    std::string_view data = keepsAll ? m_run.m_data.emplace_back(std::move(events.data)) : events.data;
    for (const protocol::Event& event : events.events) {
        m_lastEvent = event.probe();
        const bool enters = event.probe() < 0;
        const ProbePlan::Probe probe =
            enters ? ProbePlan::Probe{InstanceId(~event.probe())} : m_run.plan.probes.at(event.probe());
        // The outputs of a model without probes come without an entry.
        if (enters || m_run.entries[probe.instance] == 0)
            enter(probe.instance);
        const auto shape = dims.first(event.rank());
        std::string_view bytes = data.substr(0, std::max<std::int64_t>(event.length(), 0));
        dims = dims.subspan(shape.size());
        data.remove_prefix(bytes.size());

        // Main runs once, and is what everything else captures from.
        const Cursor& cursor = m_cursors[probe.instance];
        const bool isWanted = cursor.inFocus
            && (m_focus.values.contains(probe.value)
                || (cursor.depth <= m_focus.iteration.size() && m_keptBytes < 2 * m_headBytes));
        if (!keepsAll && !isWanted)
            continue;
        const FrameId frame = currentFrame(probe.instance);
        if (enters || (probe.kind == Kind::Presence && event.maximum() != 0))
            continue;
        if (!keepsAll) {
            m_keptBytes += bytes.size() + sizeof(Run::Record);
            bytes = m_run.m_data.emplace_back(bytes);
        }
        const Type::Kind kind = probe.kind == Kind::Length ? Type::Kind::Sequence
            : probe.kind == Kind::Presence                 ? Type::Kind::Optional
                                                           : Type::Kind::Tensor;
        m_run.m_records.push_back({frame, probe.value,
            typeIndex(kind, static_cast<ElementType>(event.element()), shape), saturated(bytes.size()),
            saturated(event.nans()), saturated(event.infinities()), event.error(), event.minimum(), event.maximum(),
            event.sum(), event.length() >= 0 && kind == Type::Kind::Tensor ? bytes.data() : nullptr});
    }
}

void RunBuilder::finish()
{
    for (; !m_tail.empty(); m_tail.pop_front())
        replay(m_tail.front(), true);
    for (const InstanceId instance : m_run.plan.instances.ids()) {
        const InstanceId parent = m_run.plan.instances[instance].parent;
        if (!parent || m_cursors[instance].parentEntry == m_run.entries[parent])
            currentFrame(instance);
    }

    m_run.m_framesByParent.clear();
    for (std::size_t index = 0; index < m_run.m_frames.size(); ++index)
        m_run.m_framesByParent.emplace_back(index);
    std::ranges::stable_sort(m_run.m_framesByParent, {},
        [this](FrameId frame) { return std::pair(m_run[frame].parent, m_run[frame].instance); });
    m_run.m_recordsByFrame.resize(m_run.m_records.size());
    std::iota(m_run.m_recordsByFrame.begin(), m_run.m_recordsByFrame.end(), 0);
    std::ranges::stable_sort(m_run.m_recordsByFrame, {}, [&records = m_run.m_records](std::uint32_t index) {
        return std::pair(records[index].frame, records[index].value);
    });
}

std::pair<InstanceId, NodeId> RunBuilder::nextNode() const
{
    if (m_lastEvent == INT_MIN)
        return {};
    const Model& model = m_run.resolved->model;
    const ProbePlan::Probe last =
        m_lastEvent < 0 ? ProbePlan::Probe{InstanceId(~m_lastEvent)} : m_run.plan.probes.at(m_lastEvent);
    const NodeId done = last.value ? model[last.value].node : NodeId();
    const Instance& instance = m_run.plan.instances[last.instance];
    for (const NodeId node : model[instance.scope].nodes | std::views::drop(done ? model[done].position + 1 : 0)) {
        if (!model[node].is("Constant"))
            return {last.instance, node};
    }
    return {instance.parent, instance.owner};
}

} // namespace scopelens
