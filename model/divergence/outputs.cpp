#include "model/divergence/errors.h"

#include <cmath>

namespace scopelens {
namespace {

double errorBetween(const TensorData& before, const TensorData& after)
{
    if (before.dims() != after.dims() || before.isNumeric() != after.isNumeric())
        return HUGE_VAL;
    if (!before.isNumeric())
        return before == after ? 0 : 1;
    double difference = 0;
    double size = 0;
    for (std::uint64_t index = 0; index < before.size(); ++index) {
        const double was = before.value(index);
        const double is = after.value(index);
        if (std::isfinite(was) && std::isfinite(is)) {
            difference += (is - was) * (is - was);
            size += was * was;
        } else if (was != is && !(std::isnan(was) && std::isnan(is))) {
            return HUGE_VAL;
        }
    }
    return difference == 0 ? 0 : size == 0 ? 1 : std::sqrt(difference / size);
}

} // namespace

std::optional<double> errorOfOutput(Both<const Run*> runs, Both<ValueId> values)
{
    Both<std::vector<Sample>> items;
    for (const Side side : bothSides) {
        const std::vector<Sample> samples = runs[side]->samples(values[side]);
        if (samples.empty())
            return std::nullopt;
        items[side] = samples.front().type.kind == Type::Kind::Tensor ? samples : samples.front().items;
    }
    if (items[Before].size() != items[After].size())
        return HUGE_VAL;
    double largest = 0;
    for (std::size_t index = 0; index < items[Before].size(); ++index) {
        const auto data = forBoth([&](Side side) { return runs[side]->dataOf(items[side][index]); });
        if (!data[Before] || !data[After])
            return std::nullopt;
        largest = std::max(largest, errorBetween(*data[Before], *data[After]));
    }
    return largest;
}

} // namespace scopelens
