#include "views/widgets/inspector/tensor_sources.h"

#include "model/run/runner.h"

namespace scopelens {
namespace {

TensorSource sampledTensor(
    const QString& label, const Moment& moment, const Sample& sample, std::optional<std::size_t> item = {})
{
    return {label,
        [run = moment.run, sample, item](const Progress& progress) { return fetchData(*run, sample, item, progress); }};
}

TensorSource differenceOf(const TensorSource& after, const TensorSource& before)
{
    return {"After minus before", [after, before](const Progress& progress) {
                const auto left = after.load(progress);
                const auto right = before.load(progress);
                std::vector<double> difference(left->size());
                for (std::uint64_t index = 0; index < difference.size(); ++index)
                    difference[index] =
                        left->value(index) == right->value(index) ? 0 : left->value(index) - right->value(index);
                return std::make_shared<const TensorData>(ElementType::Float64, left->dims(),
                    std::string(reinterpret_cast<const char*>(difference.data()), difference.size() * sizeof(double)));
            }};
}

} // namespace

TensorSource storedTensor(std::shared_ptr<const Model> model, TensorId tensor)
{
    return {{}, [model = std::move(model), tensor](const Progress& progress) {
                return std::make_shared<const TensorData>(*model, tensor, progress);
            }};
}

std::vector<TensorSource> sampledTensors(const Moment& moment, ValueId value, const CallPath& calls)
{
    constexpr std::size_t mostItems = 200;
    const std::optional<Sample> sample = moment.sample(value, calls);
    std::vector<TensorSource> sources;
    for (std::size_t item = 0; sample && item < std::min(sample->items.size(), mostItems); ++item)
        sources.push_back(sampledTensor("Item " + QString::number(item), moment, *sample, item));
    if (!sample || sample->type.kind != Type::Kind::Tensor)
        return sources;

    const std::optional<Run::Match>& match = moment.run->match;
    const Address there = match ? match->across({value, calls}) : Address();
    const auto* partner = std::get_if<ValueId>(&there.element);
    const std::optional<Sample> other = partner ? moment.across().sample(*partner, there.calls) : std::nullopt;
    if (!other || other->type.kind != Type::Kind::Tensor)
        return {sampledTensor({}, moment, *sample)};
    sources = {sampledTensor(match->isReference ? "Before" : "After", moment, *sample),
        sampledTensor(match->isReference ? "After" : "Before", moment.across(), *other)};
    if (match->isReference)
        std::swap(sources[0], sources[1]);
    if (other->type.shape == sample->type.shape && sample->type.element != ElementType::String)
        sources.insert(sources.begin(), differenceOf(sources[0], sources[1]));
    return sources;
}

} // namespace scopelens
