// NaN and Inf in weights.
#include "model/checks/checker.h"
#include "model/onnx/tensors/elements.h"
#include "model/onnx/tensors/tensor_reader.h"
#include "model/support/error.h"

#include <cmath>

namespace scopelens {
namespace {

struct Census {
    std::uint64_t nans = 0;
    std::uint64_t infinities = 0;
    bool hasOtherNumbers = false; ///< Than 0 and 1.
};

Census censusOf(const TensorBytes& bytes, ElementType element, const Progress& progress)
{
    constexpr std::uint64_t bytesAtOnce = 1 << 20;
    Census census;
    for (std::uint64_t offset = 0; offset < bytes.size(); offset += bytesAtOnce) {
        progress.checkpoint();
        const std::string piece = bytes.read(offset, bytesAtOnce);
        for (std::uint64_t index = 0, count = piece.size() * 8 / elementBits(element); index < count; ++index) {
            const double number = elementValue(element, piece, index);
            census.nans += std::isnan(number) ? 1 : 0;
            census.infinities += std::isinf(number) ? 1 : 0;
            census.hasOtherNumbers = census.hasOtherNumbers || (std::isfinite(number) && number != 0 && number != 1);
        }
    }
    return census;
}

} // namespace

std::size_t checkWeightValues(Checker& checker, const Progress& progress)
{
    const Model& model = checker.model;
    TensorReader reader(model);
    std::size_t unread = 0;
    for (const ValueId id : model.values.ids()) {
        const TensorId tensor = model[id].tensor;
        if (!tensor || !isFloat(model[tensor].type.element) || checker.names.readsOf(id).empty())
            continue;
        progress.report(static_cast<double>(tensor.index()) / static_cast<double>(model.tensors.size()));
        const Type& type = model[tensor].type;
        Census census;
        try {
            unread += model[tensor].sparse ? 1 : 0;
            census = model[tensor].sparse ? Census() : censusOf(reader.bytesOf(tensor), type.element, progress);
        } catch (const Error&) {
            ++unread;
        }
        // A mask, a bound or a value to fill with is Inf on purpose, and so may a single NaN be.
        if (census.nans + census.infinities == 0 || elementCount(type) == 1U
            || (census.nans == 0 && !census.hasOtherNumbers))
            continue;
        QStringList counts;
        for (const auto& [count, word] : {std::pair(census.nans, " NaN"), std::pair(census.infinities, " Inf")})
            counts += QStringList(count > 0 ? 1 : 0, grouped(count) + word);
        checker.add(code::nonfiniteWeight, checker.at(id),
            Text("The weight %1 %2 in %3 holds %4.")
                .arg(Text::name(model[id].name), typeName(type), checker.text(model[id].scope), counts.join(" and ")),
            type.element == ElementType::Float16 && census.nans == 0
                ? "Float16 ends at 65,504. Keep this weight and its readers in float32, or scale it down before "
                  "converting."
                : "Look at the checkpoint that it was exported from, and at each conversion since.",
            {checker.at(checker.names.readsOf(id).front())});
    }
    return unread;
}

} // namespace scopelens
