#include "model/divergence/errors.h"

#include "model/report/report.h"

namespace scopelens {
namespace {

/// The coarsest first.
constexpr auto tolerances = std::to_array<Tolerance>({{0.3, "4-bit weights"}, {0.1, "quantizing"}, {0.05, "bfloat16"},
    {0.01, "float16"}, {1e-4, "the same number formats"}});

/// How many values have each of the coarse formats.
std::array<std::size_t, tolerances.size() - 1> coarseValuesOf(const Report& report)
{
    using enum ElementType;
    const Model& model = report.model();
    std::array<std::size_t, tolerances.size() - 1> counts{};
    for (const ValueId id : model.values.ids()) {
        const ElementType element = elementOf(report.types[id].type);
        const NodeId node = model[id].node;
        const int bits = element == Bool || element == Undefined || element == String ? 0 : elementBits(element);
        counts[0] += (bits > 0 && bits < 8) || (node && model[node].attribute("bits")) ? 1 : 0;
        counts[1] += (bits == 8 && (model[id].tensor || isFloat(element)))
                || (node && model[node].info.category == OperatorCategory::Quantization)
            ? 1
            : 0;
        counts[2] += element == BFloat16 ? 1 : 0;
        counts[3] += element == Float16 ? 1 : 0;
    }
    return counts;
}

} // namespace

Tolerance toleranceFor(const Comparison& comparison)
{
    const auto counts = forBoth([&](Side side) { return coarseValuesOf(*comparison.reports[side]); });
    for (std::size_t format = 0; format < counts[Before].size(); ++format) {
        // Where a model computes in a short float, a mere reordering changes its last digit.
        const bool isFloatFormat = format >= 2;
        if (counts[Before][format] != counts[After][format] || (isFloatFormat && counts[After][format] > 0))
            return tolerances.at(format);
    }
    return tolerances.back();
}

} // namespace scopelens
