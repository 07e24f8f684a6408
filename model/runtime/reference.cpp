#include "model/runtime/reference.h"

#include "model/onnx/tensors/elements.h"

#include <QFloat16>

#include <cmath>
#include <cstring>

namespace scopelens {
namespace {

constexpr std::uint64_t mostKeptBytes = 4'000'000'000;
constexpr std::uint64_t bytesPerEntry = 200;
constexpr double maskLevel = -60'000;
constexpr double leastNormalHalf = 0x1p-14;

/// Attention masks hold the lowest number of their type, or -Inf, and converters move that to float16's lowest.
bool areOneMask(double before, double after)
{
    const auto isLowest = [](double number) { return number < -1e30 || (number > -66'000 && number < -65'000); };
    return before < maskLevel && after < maskLevel && (isLowest(before) || isLowest(after));
}

double numberAt(ElementType element, const char* data, std::uint64_t index)
{
    if (element == ElementType::Float32)
        return reinterpret_cast<const float*>(data)[index];
    if (element == ElementType::Float16)
        return static_cast<float>(reinterpret_cast<const qfloat16*>(data)[index]);
    return elementValue(element, {data, ((index + 1) * elementBits(element) + 7) / 8}, index);
}

} // namespace

void Reference::keep(Key key, const LiveTensor& tensor)
{
    if (tensor.element == ElementType::String)
        return;
    m_outOfRoom = m_outOfRoom || m_bytes + tensor.data.size() > mostKeptBytes;
    if (m_outOfRoom)
        return;
    m_bytes += tensor.data.size() + bytesPerEntry;
    m_kept.try_emplace(std::move(key), Kept{tensor.element, tensor.dims, {tensor.data.begin(), tensor.data.end()}});
}

const Reference::Kept* Reference::partnerOf(const Key& key, const LiveTensor& tensor) const
{
    const Kept* kept = tensor.element == ElementType::String ? nullptr : findIn(m_kept, key);
    return kept && isFloat(kept->element) == isFloat(tensor.element) ? kept : nullptr;
}

double Reference::errorOf(const Key& key, const LiveTensor& tensor) const
{
    const Kept* kept = partnerOf(key, tensor);
    if (!kept)
        return notMeasured;
    if (kept->dims != tensor.dims)
        return HUGE_VAL;
    double difference = 0;
    double size = 0;
    double differing = 0;
    for (std::uint64_t index = 0; index < tensor.count; ++index) {
        const double before = numberAt(kept->element, kept->data.data(), index);
        const double after = numberAt(tensor.element, tensor.data.data(), index);
        if (isFloat(tensor.element) && areOneMask(before, after))
            continue;
        differing += before != after ? 1 : 0;
        if (std::isfinite(before) && std::isfinite(after)) {
            difference += (after - before) * (after - before);
            size += before * before;
        } else if (before != after && !(std::isnan(before) && std::isnan(after))) {
            return HUGE_VAL;
        }
    }
    // Below its normal numbers float16 has no relative precision, and what is lost there is no fault.
    if (tensor.element == ElementType::Float16 || kept->element == ElementType::Float16)
        size = std::max(size, static_cast<double>(tensor.count) * leastNormalHalf * leastNormalHalf);
    // Ids and indices are right or wrong, however large they are.
    if (differing > 0 && (tensor.element == ElementType::Int64 || tensor.element == ElementType::Int32))
        difference = std::max(difference, size * differing / static_cast<double>(tensor.count));
    return difference == 0 ? 0 : size == 0 ? 1 : std::sqrt(difference / size);
}

void Reference::overwrite(const Key& key, const LiveTensor& tensor) const
{
    const Kept* kept = partnerOf(key, tensor);
    if (!kept || kept->dims != tensor.dims)
        return;
    if (kept->element == tensor.element) {
        std::ranges::copy(kept->data, tensor.data.begin());
    } else if (kept->element == ElementType::Float32 && tensor.element == ElementType::Float16) {
        const auto* from = reinterpret_cast<const float*>(kept->data.data());
        auto* to = reinterpret_cast<qfloat16*>(tensor.data.data());
        for (std::uint64_t index = 0; index < tensor.count; ++index) {
            // A mask keeps the level that the model has chosen for it.
            if (!areOneMask(from[index], static_cast<float>(to[index])))
                qFloatToFloat16(to + index, from + index, 1);
        }
    } else {
        std::string element;
        for (std::uint64_t index = 0; index < tensor.count; ++index, element.clear()) {
            if (appendElement(tensor.element, numberAt(kept->element, kept->data.data(), index), element))
                std::memcpy(&tensor.data[index * element.size()], element.data(), element.size());
        }
    }
}

} // namespace scopelens
