#include "model/onnx/tensors/tensor_reader.h"

#include "model/ir/model.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/onnx/wire.h"

#include <onnx/onnx_pb.h>

namespace scopelens {
namespace {

constexpr std::uint64_t bytesReadWhole = 4096;
/// Some models have a file for each tensor, and a process may hold only so many open.
constexpr std::size_t mostOpenFiles = 32;

/// Where the tensor's message holds its numbers as raw_data lays them out.
std::optional<std::uint64_t> offsetOfNumbers(const ByteSource& source, const TensorRef& tensor, std::uint64_t size)
{
    using Proto = onnx::TensorProto;
    WireReader reader(source);
    reader.skip({0, WireType::Bytes, tensor.offset});
    for (const std::uint64_t end = tensor.offset + tensor.length; reader.position() < end;) {
        const WireField field = reader.next(end);
        const bool isFixed = field.number == Proto::kRawDataFieldNumber
            || (field.number == Proto::kFloatDataFieldNumber && tensor.type.element == ElementType::Float32)
            || (field.number == Proto::kDoubleDataFieldNumber && tensor.type.element == ElementType::Float64);
        if (isFixed && field.type == WireType::Bytes && field.value == size)
            return reader.position();
        reader.skip(field);
    }
    return std::nullopt;
}

} // namespace

std::string TensorBytes::read(std::uint64_t offset, std::uint64_t length) const
{
    return m_source ? m_source->read(m_offset + offset, std::min(length, m_size - offset))
                    : m_held.substr(offset, length);
}

TensorBytes TensorReader::bytesOf(TensorId tensor)
{
    const TensorRef& ref = m_model[tensor];
    const std::uint64_t size = ref.sparse || !ref.held.empty() ? 0 : byteSize(ref.type).value_or(0);
    try {
        if (size > 0 && ref.external && ref.external->length.value_or(size) == size) {
            if (m_files.size() > mostOpenFiles)
                m_files.clear();
            auto& file = m_files[ref.external->location];
            if (!file || file->size() < ref.external->offset + size)
                file = openExternal(m_model, ref);
            return {file, ref.external->offset, size};
        }
        if (size > bytesReadWhole) {
            if (const auto offset = offsetOfNumbers(*m_model.source->bytes, ref, size))
                return {m_model.source->bytes, *offset, size};
        }

    } catch (const WireError&) {
        throw unreadable("The tensor's data is damaged.");
    }
    return TensorBytes(TensorData(m_model, tensor).bytes());
}

} // namespace scopelens
