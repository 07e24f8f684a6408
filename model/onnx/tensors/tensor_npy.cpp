#include "model/onnx/tensors/tensor_data.h"

#include "model/onnx/limits.h"
#include "model/support/files.h"
#include "model/support/plain_text.h"

#include <QIODevice>
#include <QtEndian>

#include <QRegularExpression>
#include <QStringDecoder>
#include <algorithm>
#include <ranges>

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

ElementType elementOfNumpy(char kind, std::uint64_t bytes)
{
    using enum ElementType;
    for (const ElementType element : {Bool, Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64, Float16, Float32,
             Float64, Complex64, Complex128}) {
        if (numpyType(element).kind == kind && numpyType(element).bytes == bytes)
            return element;
    }
    return kind == 'U' || kind == 'S' ? String : Undefined;
}

/// From the first axis running fastest to the last.
std::string inRowOrder(std::string_view data, std::span<const std::int64_t> dims, std::size_t itemBytes)
{
    std::string ordered;
    for (std::size_t index = 0; index < data.size() / itemBytes; ++index) {
        std::size_t rest = index;
        std::size_t source = 0;
        for (const std::int64_t size : dims | std::views::reverse) {
            source = source * size + rest % size;
            rest /= size;
        }
        ordered += data.substr(source * itemBytes, itemBytes);
    }
    return ordered;
}

} // namespace

TensorData TensorData::fromNpy(std::string_view bytes)
{
    constexpr std::size_t magicBytes = 8;
    constexpr std::size_t mostAxes = 64;
    const std::size_t start = magicBytes + (bytes.size() > magicBytes && bytes[6] == 1 ? 2 : 4);
    if (!bytes.starts_with("\x93NUMPY") || bytes.size() < start)
        throw unreadable("This is no NumPy array.");
    const std::size_t length =
        bytes[6] == 1 ? qFromLittleEndian<quint16>(&bytes[magicBytes]) : qFromLittleEndian<quint32>(&bytes[magicBytes]);
    const QString head = QString::fromStdString(std::string(bytes.substr(start, length)));
    const auto field = [&](const char* pattern) { return QRegularExpression(pattern).match(head); };
    const auto type = field(R"('descr': *'([<>|=])([a-zA-Z])(\d{0,6})')");
    const auto shape = field(R"('shape': *\(([\d, L]*)\))");
    const char kind = type.hasMatch() ? type.capturedView(2).front().toLatin1() : '?';
    const ElementType element = elementOfNumpy(kind, type.captured(3).toULongLong());
    if (kind == 'O')
        throw unreadable(
            "This array holds pickled Python objects, which are never loaded. Save it with a plain dtype.");
    if (!shape.hasMatch() || element == ElementType::Undefined)
        throw unreadable("This array has a dtype that no ONNX tensor has, or a damaged header.");

    const std::vector<std::int64_t> dims =
        transformed(shape.captured(1).remove(u' ').remove(u'L').split(u',', Qt::SkipEmptyParts),
            [](const QString& size) { return std::int64_t{size.toLongLong()}; });
    const std::size_t itemBytes = type.captured(3).toULongLong() * (kind == 'U' ? 4 : 1);
    const auto count = elementCount(tensorType(element, dims));
    std::string data(bytes.substr(std::min(bytes.size(), start + length)));
    if (!count || dims.size() > mostAxes || itemBytes == 0 || data.size() % itemBytes != 0
        || data.size() / itemBytes != *count)
        throw unreadable("The array is cut off, or does not have the size that its header states.");
    if (head.contains(QRegularExpression("'fortran_order': *True")))
        data = inRowOrder(data, dims, itemBytes);
    const std::size_t word = kind == 'U' ? 4 : kind == 'S' ? 1 : kind == 'c' ? itemBytes / 2 : itemBytes;
    for (std::size_t at = 0; at < data.size() && type.capturedView(1) == u">"; at += word)
        std::ranges::reverse(std::span(data).subspan(at, word));
    if (element != ElementType::String)
        return {element, dims, std::move(data)};

    std::vector<std::string> strings;
    for (std::size_t at = 0; at < data.size(); at += itemBytes) {
        std::string text = data.substr(at, itemBytes);
        if (kind == 'U')
            text = QString(QStringDecoder(QStringDecoder::Utf32LE)(QByteArrayView(text))).toStdString();
        strings.push_back(text.erase(text.find_last_not_of('\0') + 1));
    }
    return {element, dims, {}, std::move(strings)};
}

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
