#include "model/onnx/tensors/tensor_data.h"

#include "model/onnx/limits.h"
#include "model/support/files.h"
#include "model/support/plain_text.h"

#include <QIODevice>
#include <QtEndian>

#include <algorithm>

namespace scopelens {
namespace {

struct NumpyType {
    char kind;
    std::uint64_t bytes;
};

NumpyType numpyType(ElementType element)
{
    const auto bytes = static_cast<std::uint64_t>(elementBits(element) + 7) / 8;
    switch (element) {
    case ElementType::Bool:
        return {'b', bytes};
    case ElementType::Int2:
    case ElementType::Int4:
    case ElementType::Int8:
    case ElementType::Int16:
    case ElementType::Int32:
    case ElementType::Int64:
        return {'i', bytes};
    case ElementType::UInt2:
    case ElementType::UInt4:
    case ElementType::UInt8:
    case ElementType::UInt16:
    case ElementType::UInt32:
    case ElementType::UInt64:
        return {'u', bytes};
    case ElementType::Complex64:
    case ElementType::Complex128:
        return {'c', bytes};
    case ElementType::Float16:
    case ElementType::Float64:
        return {'f', bytes};
    default:
        return {'f', sizeof(float)};
    }
}

template <class Number> void append(std::string& bytes, Number number)
{
    bytes.resize(bytes.size() + sizeof(Number));
    qToLittleEndian(number, bytes.data() + bytes.size() - sizeof(Number));
}

std::string header(const Type& type, const NumpyType& numpy)
{
    constexpr std::size_t alignment = 64;
    constexpr std::size_t prefixBytes = 10;
    std::string text = std::string("{'descr': '") + (numpy.bytes == 1 ? '|' : '<') + numpy.kind
        + std::to_string(numpy.kind == 'U' ? numpy.bytes / 4 : numpy.bytes) + "', 'fortran_order': False, 'shape': (";
    for (const Dimension& dimension : *type.shape)
        text += std::to_string(*dimension.size) + ", ";
    text += "), }";
    text.append(alignment - 1 - (prefixBytes + text.size()) % alignment, ' ');
    text += '\n';
    std::string prefix("\x93NUMPY\x01\x00", prefixBytes - 2);
    append(prefix, static_cast<std::uint16_t>(text.size()));
    return prefix + text;
}

} // namespace

void TensorData::saveNpy(const QString& path, const Progress& progress) const
{
    try {
        replaceFile(path, [&](QIODevice& file) { writeNpy(file, progress); });
    } catch (const Error& error) {
        throw unwritable(plainText(path.toStdString()) + " cannot be saved: " + error.cause + u'.');
    }
}

void TensorData::writeNpy(QIODevice& file, const Progress& progress) const
{
    NumpyType numpy = isNumeric() ? numpyType(m_type.element) : NumpyType{'U', 4};
    for (const std::string& item : m_strings)
        numpy.bytes = std::max<std::uint64_t>(numpy.bytes, 4 * QString::fromStdString(item).toUcs4().size());
    if (m_type.shape->size() > 64)
        throw unwritable("NumPy allows 64 dimensions at most");
    if (m_size > 4 * limits::tensorBytes / numpy.bytes)
        throw unwritable("it would be larger than the limit of 32 GiB");

    std::string block = header(m_type, numpy);
    const auto flush = [&] {
        if (file.write(block.data(), std::ssize(block)) != std::ssize(block))
            throw unwritable(file.errorString());
        block.clear();
    };
    const bool sameLayout = 8 * numpy.bytes == static_cast<std::uint64_t>(elementBits(m_type.element));
    for (std::uint64_t index = 0; index < m_size; ++index) {
        const std::size_t end = block.size() + numpy.bytes;
        if (const auto slot = slotOf(index); slot && sameLayout) {
            block.append(m_numbers, *slot * numpy.bytes, numpy.bytes);
        } else if (slot && numpy.kind == 'U') {
            for (const uint character : QString::fromStdString(m_strings[*slot]).toUcs4())
                append(block, character);
        } else if (slot && numpy.kind == 'f') {
            append(block, static_cast<float>(value(index)));
        } else if (slot) {
            append(block, static_cast<std::int8_t>(value(index)));
        }
        block.resize(end);
        if (block.size() >= 1 << 20) {
            flush();
            progress.report(static_cast<double>(index) / static_cast<double>(m_size));
        }
    }
    flush();
    progress.checkpoint();
}

} // namespace scopelens
