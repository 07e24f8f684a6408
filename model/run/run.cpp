#include "model/run/run.h"

namespace scopelens {

InstanceId Run::instanceAt(ScopeId scope, const CallPath& calls) const
{
    const Model& model = resolved->model;
    CallPath within = calls;
    while (!within.empty() && model[within.back()].callee != model[scope].function)
        within.pop_back();
    const auto found = m_instances.lower_bound({scope, within});
    if (found == m_instances.end() || found->first.first != scope)
        return {};
    const bool isOnly =
        within.empty() && (std::next(found) == m_instances.end() || std::next(found)->first.first != scope);
    return isOnly || found->first.second == within ? found->second : InstanceId();
}

std::span<const FrameId> Run::framesIn(FrameId parent, InstanceId instance) const
{
    return std::ranges::equal_range(m_framesByParent, std::pair(parent, instance), {},
        [this](FrameId frame) { return std::pair((*this)[frame].parent, (*this)[frame].instance); });
}

std::uint32_t Run::tripsIn(FrameId parent, InstanceId instance) const
{
    const auto frames = framesIn(parent, instance);
    return frames.empty() ? 0 : (*this)[frames.front()].trips;
}

FrameId Run::frameIn(FrameId parent, InstanceId instance, std::uint32_t ordinal) const
{
    const auto found = std::ranges::equal_range(
        framesIn(parent, instance), ordinal, {}, [this](FrameId frame) { return (*this)[frame].ordinal; });
    return found.empty() ? FrameId() : found.front();
}

Iteration Run::iterationOf(FrameId frame) const
{
    Iteration iteration;
    for (; frame; frame = (*this)[frame].parent) {
        if (plan.instances[(*this)[frame].instance].iterates)
            iteration.insert(iteration.begin(), (*this)[frame].ordinal);
    }
    return iteration;
}

Sample Run::sampleOf(const Record& record) const
{
    Sample sample{.frame = record.frame,
        .value = record.value,
        .type = m_types[record.type],
        .nans = record.nans,
        .infinities = record.infinities};
    if (record.error >= 0)
        sample.error = record.error;
    if (record.data)
        sample.bytes.emplace(record.data, record.length);
    if (sample.type.kind == Type::Kind::Tensor && record.minimum <= record.maximum) {
        sample.minimum = record.minimum;
        sample.maximum = record.maximum;
        sample.mean = record.sum / static_cast<double>(*elementCount(sample.type) - record.nans - record.infinities);
    }
    return sample;
}

std::optional<Sample> Run::sample(FrameId frame, ValueId id) const
{
    const Model& model = resolved->model;
    while (id && frame && plan.instances[(*this)[frame].instance].scope != model[id].scope)
        frame = (*this)[frame].parent;
    if (!id || !frame)
        return std::nullopt;
    const Value& value = model[id];
    const auto found = std::ranges::equal_range(m_recordsByFrame, std::pair(frame, id), {},
        [this](std::uint32_t index) { return std::pair(m_records[index].frame, m_records[index].value); });
    if (!found.empty()) {
        Sample sample = sampleOf(m_records[found.front()]);
        for (const std::uint32_t index : found | std::views::drop(1)) {
            const Sample& item = sample.items.emplace_back(sampleOf(m_records[index]));
            sample.nans += item.nans;
            sample.infinities += item.infinities;
        }
        return sample;
    }
    if (value.tensor)
        return Sample{.frame = frame, .value = id, .type = model[value.tensor].type, .stored = value.tensor};

    // A function's parameter is its argument.
    const NodeId call = plan.instances[(*this)[frame].instance].owner;
    if (value.kind != ValueKind::Input || model[value.scope].kind != ScopeKind::Function
        || value.slot >= std::ssize(model[call].inputs))
        return std::nullopt;
    std::optional<Sample> argument = sample((*this)[frame].parent, resolved->names.operand(call, value.slot));
    if (argument)
        std::tie(argument->frame, argument->value) = std::tie(frame, id);
    return argument;
}

std::vector<Sample> Run::samples(ValueId value) const
{
    std::vector<Sample> all;
    for (std::size_t index = 0; index < m_frames.size(); ++index) {
        if (plan.instances[m_frames[index].instance].scope != resolved->model[value].scope)
            continue;
        if (std::optional<Sample> found = sample(FrameId(index), value))
            all.push_back(std::move(*found));
    }
    return all;
}

std::vector<Sample> Run::samplesIn(FrameId frame, const auto& values) const
{
    std::vector<Sample> all;
    for (const ValueId value : values) {
        if (std::optional<Sample> found = sample(frame, value))
            all.push_back(std::move(*found));
    }
    return all;
}

std::vector<Sample> Run::operands(FrameId frame, NodeId node) const
{
    return node ? samplesIn(frame, resolved->names.operands(node)) : std::vector<Sample>();
}

std::vector<Sample> Run::outputs() const
{
    return samplesIn(m_frames.empty() ? FrameId() : FrameId(0), resolved->names.results(Model::main));
}

std::optional<Sample> Run::firstNan() const
{
    const auto found = std::ranges::find_if(m_records, [](const Record& record) { return record.nans > 0; });
    return found == m_records.end() ? std::nullopt : sample(found->frame, found->value);
}

void Run::forEachError(const std::function<void(FrameId, ValueId, double)>& visit) const
{
    for (const Record& record : m_records) {
        if (record.error >= 0)
            visit(record.frame, record.value, record.error);
    }
}

std::shared_ptr<const TensorData> Run::dataOf(const Sample& sample) const
{
    if (sample.stored)
        return std::make_shared<const TensorData>(resolved->model, sample.stored);
    if (!sample.bytes || sample.type.kind != Type::Kind::Tensor)
        return nullptr;
    const std::vector<std::int64_t> dims =
        transformed(*sample.type.shape, [](const Dimension& dimension) { return *dimension.size; });
    if (sample.type.element != ElementType::String)
        return std::make_shared<const TensorData>(sample.type.element, dims, std::string(*sample.bytes));

    // As Recorder::appendStrings() writes them.
    std::vector<std::size_t> starts(*elementCount(sample.type));
    const std::string_view contents = sample.bytes->substr(starts.size() * sizeof(std::size_t));
    std::ranges::copy(
        sample.bytes->substr(0, starts.size() * sizeof(std::size_t)), reinterpret_cast<char*>(starts.data()));
    starts.push_back(contents.size());
    std::vector<std::string> strings;
    for (std::size_t index = 1; index < starts.size(); ++index)
        strings.emplace_back(contents.substr(starts[index - 1], starts[index] - starts[index - 1]));
    return std::make_shared<const TensorData>(sample.type.element, dims, "", std::move(strings));
}

Sample Run::withStoredValues(Sample sample) const
{
    if (sample.stored) {
        const TensorData::Statistics statistics = dataOf(sample)->statistics(1);
        std::tie(sample.minimum, sample.maximum, sample.mean) =
            std::tie(statistics.minimum, statistics.maximum, statistics.mean);
        std::tie(sample.nans, sample.infinities) = std::tie(statistics.nans, statistics.infinities);
    }
    return sample;
}

} // namespace scopelens
