#include "model/onnx/tensors/tensor_data.h"

#include "model/ir/model.h"
#include "model/onnx/proto_types.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/onnx/tensors/elements.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/wire.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace scopelens {
namespace {

struct Elements {
    std::uint64_t count = 0;
    std::string numbers;
    std::vector<std::string> strings;
};

template <class Message> Message readMessage(const Model& model, const TensorRef& tensor)
{
    const std::string read = tensor.held.empty() ? model.source->bytes->read(tensor.offset, tensor.length) : "";
    Message message;
    if (!parseMessage(tensor.held.empty() ? read : tensor.held, message))
        throw unreadable("The tensor's data is damaged.");
    return message;
}

std::uint64_t countOf(const Type& type)
{
    const auto count = elementCount(type);
    if (!count)
        throw unreadable("The shape " + excerpt(typeText(type)) + " is impossible.");
    return *count;
}

void requireAmount(const Type& type, std::uint64_t held, std::uint64_t needed, const char* unit)
{
    if (held == needed)
        return;
    if (held == 0)
        throw unreadable("The model holds no data for this tensor. Its weights seem to have been stripped.");
    throw unreadable("The declared " + excerpt(typeText(type)) + " needs " + counted(needed, unit).toStdString()
        + ", but the data has " + counted(held, unit).toStdString() + ".");
}

Elements readElements(const Model& model, onnx::TensorProto& proto)
{
    const TensorRef tensor{.type = toType(proto), .external = toExternalData(proto)};
    Elements elements{.count = countOf(tensor.type)};
    if (tensor.type.element == ElementType::String) {
        elements.strings.assign(proto.string_data().begin(), proto.string_data().end());
        requireAmount(tensor.type, elements.strings.size(), elements.count, "string");
        return elements;
    }
    if (elementBits(tensor.type.element) == 0)
        throw unreadable("The element type, number " + std::to_string(proto.data_type()) + ", is not known.");

    const std::uint64_t needed = byteSize(tensor.type).value_or(UINT64_MAX);
    elements.numbers = proto.raw_data().empty() ? packedNumbers(proto) : std::move(*proto.mutable_raw_data());
    if (tensor.external && elements.numbers.empty()) {
        requireAmount(tensor.type, tensor.external->length.value_or(needed), needed, "byte");
        if (needed > limits::tensorBytes)
            throw unreadable("The tensor is larger than the limit of 8 GiB.");
        elements.numbers = readExternal(model, tensor);
    }
    requireAmount(tensor.type, elements.numbers.size(), needed, "byte");
    return elements;
}

/// Indices come as one row-major position for each value, or as one coordinate for each value and dimension.
std::vector<std::pair<std::uint64_t, std::uint64_t>> readPositions(
    const Model& model, onnx::SparseTensorProto& proto, std::uint64_t values, std::uint64_t denseSize)
{
    std::vector<std::pair<std::uint64_t, std::uint64_t>> stored;
    if (values == 0)
        return stored;
    const Elements indices = readElements(model, *proto.mutable_indices());
    const auto element = static_cast<ElementType>(proto.indices().data_type());
    const bool flat = proto.indices().dims_size() < 2;
    const std::uint64_t rank = flat ? 1 : static_cast<std::uint64_t>(proto.dims_size());
    if (element == ElementType::String || indices.count != values * rank)
        throw unreadable("The sparse tensor's indices do not match its values.");

    stored.reserve(values);
    for (std::uint64_t slot = 0; slot < values; ++slot) {
        std::uint64_t position = 0;
        for (std::uint64_t axis = 0; axis < rank; ++axis) {
            const auto size = flat ? denseSize : static_cast<std::uint64_t>(proto.dims(static_cast<int>(axis)));
            const double index = elementValue(element, indices.numbers, slot * rank + axis);
            if (std::isnan(index) || index < 0 || index >= static_cast<double>(size))
                throw unreadable("An index of the sparse tensor lies outside its shape.");
            position = position * size + static_cast<std::uint64_t>(index);
        }
        stored.emplace_back(position, slot);
    }
    std::ranges::sort(stored);
    if (std::ranges::adjacent_find(stored, {}, [](const auto& entry) { return entry.first; }) != stored.end())
        throw unreadable("The sparse tensor gives two values for one element.");
    return stored;
}

} // namespace

TensorData::TensorData(const Model& model, TensorId tensor, const Progress& progress) : m_type(model[tensor].type)
{
    try {
        progress.report(0);
        m_size = countOf(m_type);
        Elements elements;
        Type found;
        if (model[tensor].sparse) {
            auto proto = readMessage<onnx::SparseTensorProto>(model, model[tensor]);
            found = toType(proto);
            elements = readElements(model, *proto.mutable_values());
            m_stored = readPositions(model, proto, elements.count, m_size);
        } else {
            auto proto = readMessage<onnx::TensorProto>(model, model[tensor]);
            progress.report(0.5);
            found = toType(proto);
            elements = readElements(model, proto);
        }
        if (found != m_type)
            throw unreadable("The tensor in the file is not the one that was opened. Open the model again.");
        m_numbers = std::move(elements.numbers);
        m_strings = std::move(elements.strings);
        progress.report(1);

    } catch (const std::bad_alloc&) {
        throw unreadable("There is not enough memory for this tensor.");
    }
}

TensorData::TensorData(
    ElementType element, std::span<const std::int64_t> dims, std::string numbers, std::vector<std::string> strings)
    : m_type(tensorType(element, dims)), m_size(countOf(m_type)), m_numbers(std::move(numbers)),
      m_strings(std::move(strings))
{
    if (isNumeric())
        requireAmount(m_type, m_numbers.size(), byteSize(m_type).value_or(UINT64_MAX), "byte");
    else
        requireAmount(m_type, m_strings.size(), m_size, "string");
}

std::optional<TensorData> TensorData::ofValues(
    ElementType element, std::span<const std::int64_t> dims, const std::function<long double(std::uint64_t)>& valueAt)
{
    std::string numbers;
    for (std::uint64_t index = 0, count = countOf(tensorType(element, dims)); index < count; ++index) {
        if (!appendElement(element, valueAt(index), numbers))
            return std::nullopt;
    }
    return TensorData(element, dims, std::move(numbers));
}

TensorData TensorData::fromProto(const std::string& bytes, std::string& name)
{
    onnx::TensorProto proto;
    if (!parseMessage(bytes, proto) || proto.data_type() == 0 || toExternalData(proto))
        throw unreadable("This is neither a NumPy array nor an ONNX tensor with its data.");
    name = proto.name();
    const auto element = static_cast<ElementType>(proto.data_type());
    const std::vector<std::int64_t> dims(proto.dims().begin(), proto.dims().end());
    Elements elements = readElements(Model(), proto);
    return {element, dims, std::move(elements.numbers), std::move(elements.strings)};
}

std::vector<std::int64_t> TensorData::dims() const
{
    return transformed(*m_type.shape, [](const Dimension& dimension) { return *dimension.size; });
}

std::optional<std::uint64_t> TensorData::slotOf(std::uint64_t index) const
{
    if (!m_stored)
        return index;
    const auto found = std::ranges::lower_bound(*m_stored, std::pair(index, std::uint64_t{0}));
    return found != m_stored->end() && found->first == index ? std::optional(found->second) : std::nullopt;
}

QString TensorData::text(std::uint64_t index) const
{
    if (index >= m_size)
        return {};
    const auto slot = slotOf(index);
    if (!isNumeric())
        return slot ? plainText(m_strings[*slot]) : QString();
    if (!slot)
        return m_type.element == ElementType::Bool ? "false" : "0";
    return QString::fromStdString(elementText(m_type.element, m_numbers, *slot));
}

double TensorData::value(std::uint64_t index) const
{
    if (index >= m_size || !isNumeric())
        return std::numeric_limits<double>::quiet_NaN();
    const auto slot = slotOf(index);
    return slot ? elementValue(m_type.element, m_numbers, *slot) : 0;
}

std::optional<std::int64_t> TensorData::integer(std::uint64_t index) const
{
    const auto slot = slotOf(index);
    return slot ? elementInteger(m_type.element, m_numbers, *slot) : 0;
}

std::string TensorData::bytes() const
{
    std::string result = m_numbers;
    for (const std::string& string : m_strings)
        result += std::to_string(string.size()) + ':' + string;
    if (m_stored) {
        for (const auto& [index, slot] : *m_stored)
            result += std::to_string(index) + '@' + std::to_string(slot) + ',';
    }
    return result;
}

TensorData::Statistics TensorData::statistics(int bins, const Progress& progress) const
{
    Statistics result;
    if (!isNumeric())
        return result;
    const std::uint64_t stored = m_stored ? m_stored->size() : m_size;
    const auto forEachValue = [&](double pass, auto visit) {
        for (std::uint64_t slot = 0; slot < stored; ++slot) {
            if (slot % (1 << 20) == 0)
                progress.report((pass + static_cast<double>(slot) / static_cast<double>(stored)) / 2);
            visit(elementValue(m_type.element, m_numbers, slot), 1);
        }
        if (stored < m_size)
            visit(0.0, m_size - stored);
    };

    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    long double sum = 0;
    forEachValue(0, [&](double value, std::uint64_t times) {
        if (!std::isfinite(value)) {
            (std::isnan(value) ? result.nans : result.infinities) += times;
            return;
        }
        low = std::min(low, value);
        high = std::max(high, value);
        sum += value;
        result.zeros += value == 0 ? times : 0;
    });
    const std::uint64_t finite = m_size - result.nans - result.infinities;
    if (finite == 0)
        return result;
    result.minimum = low;
    result.maximum = high;
    result.mean = static_cast<double>(sum / static_cast<long double>(finite));

    // Halved, so that the width of the widest range is finite.
    const double halfWidth = high / 2 - low / 2;
    if (halfWidth == 0 || bins <= 1) {
        result.histogram = {finite};
        return result;
    }
    result.histogram.resize(static_cast<std::size_t>(bins));
    forEachValue(1, [&](double value, std::uint64_t times) {
        if (std::isfinite(value)) {
            const int bin = std::min(bins - 1, static_cast<int>((value / 2 - low / 2) / halfWidth * bins));
            result.histogram[static_cast<std::size_t>(bin)] += times;
        }
    });
    return result;
}

} // namespace scopelens
