#include "model/onnx/wire.h"

#include "model/onnx/byte_source.h"
#include "model/onnx/limits.h"

#include <google/protobuf/message_lite.h>

#include <array>
#include <google/protobuf/wire_format_lite.h>

namespace scopelens {
namespace {

namespace io = google::protobuf::io;
using google::protobuf::internal::WireFormatLite;

// Small, because a block is read after each payload that is skipped.
constexpr int blockSize = 16 << 10;

std::uint32_t tagOf(const WireField& field)
{
    return field.number << 3 | static_cast<std::uint32_t>(field.type);
}

} // namespace

bool parseMessage(std::string_view bytes, google::protobuf::MessageLite& message)
{
    if (bytes.size() > limits::binaryBytes)
        return false;
    io::CodedInputStream input(reinterpret_cast<const std::uint8_t*>(bytes.data()), static_cast<int>(bytes.size()));
    input.SetRecursionLimit(limits::messageDepth);
    return message.ParseFromCodedStream(&input) && input.ConsumedEntireMessage();
}

int WireReader::Stream::Read(void* buffer, int size)
{
    const std::uint64_t start = m_position;
    const int length = Skip(size);
    try {
        m_source.read(start, static_cast<std::uint64_t>(length), static_cast<char*>(buffer));
        return length;
    } catch (...) {
        failure = std::current_exception();
        return -1;
    }
}

int WireReader::Stream::Skip(int count)
{
    const std::uint64_t length = std::min(static_cast<std::uint64_t>(count), m_source.size() - m_position);
    m_position += length;
    return static_cast<int>(length);
}

WireReader::WireReader(const ByteSource& source) : m_stream(source), m_blocks(&m_stream, blockSize), m_input(&m_blocks)
{}

void WireReader::fail(std::optional<WireField> overrun) const
{
    if (m_stream.failure)
        std::rethrow_exception(m_stream.failure);
    throw WireError(position(), overrun);
}

WireField WireReader::next(std::uint64_t end)
{
    const std::optional<WireField> field = readField(m_input);
    if (!field || position() > end || field->length() > limits::binaryBytes)
        fail();
    if (field->length() > end - position())
        fail(field);
    return *field;
}

void WireReader::skip(const WireField& field)
{
    if (!skipContents(m_input, field))
        fail();
}

void WireReader::copy(const WireField& field, std::string& target)
{
    if (field.type == WireType::StartGroup) {
        io::StringOutputStream appending(&target);
        io::CodedOutputStream output(&appending);
        if (!WireFormatLite::SkipField(&m_input, tagOf(field), &output))
            fail();
        return;
    }
    appendField(target, field);
    const std::size_t start = target.size();
    target.resize(start + field.length());
    if (!m_input.ReadRaw(target.data() + start, static_cast<int>(field.length())))
        fail();
}

std::optional<WireField> readField(io::CodedInputStream& input)
{
    const std::uint32_t tag = input.ReadTag();
    WireField field{.number = tag >> 3, .type = static_cast<WireType>(tag & 7)};
    if (field.number == 0)
        return std::nullopt;
    switch (field.type) {
    case WireType::Varint:
    case WireType::Bytes:
        return input.ReadVarint64(&field.value) ? std::optional(field) : std::nullopt;
    case WireType::Fixed64:
        field.value = 8;
        return field;
    case WireType::Fixed32:
        field.value = 4;
        return field;
    case WireType::StartGroup:
        return field;
    case WireType::EndGroup:
        break;
    }
    return std::nullopt;
}

bool skipContents(io::CodedInputStream& input, const WireField& field)
{
    return field.type == WireType::StartGroup ? WireFormatLite::SkipField(&input, tagOf(field))
                                              : input.Skip(static_cast<int>(field.length()));
}

void appendField(std::string& target, const WireField& field)
{
    std::array<std::uint8_t, 16> buffer{};
    std::uint8_t* end = io::CodedOutputStream::WriteVarint32ToArray(tagOf(field), buffer.data());
    if (field.type == WireType::Varint || field.type == WireType::Bytes)
        end = io::CodedOutputStream::WriteVarint64ToArray(field.value, end);
    target.append(reinterpret_cast<const char*>(buffer.data()), static_cast<std::size_t>(end - buffer.data()));
}

} // namespace scopelens
