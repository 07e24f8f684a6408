#pragma once

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace google::protobuf {
class MessageLite;
}

namespace scopelens {

class ByteSource;

/// As ParseFromString, but as deep as limits::messageDepth.
[[nodiscard]] bool parseMessage(std::string_view bytes, google::protobuf::MessageLite& message);

enum class WireType : std::uint8_t { Varint = 0, Fixed64 = 1, Bytes = 2, StartGroup = 3, EndGroup = 4, Fixed32 = 5 };

struct WireField {
    std::uint32_t number = 0;
    WireType type = WireType::Varint;
    std::uint64_t value = 0; ///< A varint's value; else the length of what follows.

    bool holds(std::uint32_t stringOrMessage) const { return type == WireType::Bytes && number == stringOrMessage; }
    std::uint64_t length() const { return type == WireType::Varint ? 0 : value; }
};

/// The bytes are not protobuf from here on.
struct WireError : std::exception {
    WireError(std::uint64_t at, std::optional<WireField> field) : position(at), overrun(field) {}

    std::uint64_t position;
    std::optional<WireField> overrun; ///< The field that is longer than its message, where that is the fault.
};

/// Walks protobuf fields, and seeks over those that are not wanted. Throws WireError.
class WireReader {
public:
    explicit WireReader(const ByteSource& source);

    std::uint64_t position() const { return static_cast<std::uint64_t>(m_input.CurrentPosition()); }
    /// Reads up to a field's contents, which are sure to lie before `end`.
    WireField next(std::uint64_t end);
    void skip(const WireField& field);
    void copy(const WireField& field, std::string& target);

private:
    class Stream : public google::protobuf::io::CopyingInputStream {
    public:
        explicit Stream(const ByteSource& source) : m_source(source) {}
        int Read(void* buffer, int size) override;
        int Skip(int count) override;

        std::exception_ptr failure; ///< Held back, because protobuf may be built without exceptions.

    private:
        const ByteSource& m_source;
        std::uint64_t m_position = 0;
    };

    [[noreturn]] void fail(std::optional<WireField> overrun = {}) const;

    Stream m_stream;
    google::protobuf::io::CopyingInputStreamAdaptor m_blocks;
    google::protobuf::io::CodedInputStream m_input;
};

/// Reads a field up to its contents; nothing where the bytes are no field.
std::optional<WireField> readField(google::protobuf::io::CodedInputStream& input);
/// Moves past a field's contents, which for a group are all fields up to its end.
[[nodiscard]] bool skipContents(google::protobuf::io::CodedInputStream& input, const WireField& field);

/// Visits each field with its contents and with all of its bytes. Throws WireError.
template <class Visit> void forEachField(std::string_view message, const Visit& visit)
{
    google::protobuf::io::CodedInputStream input(
        reinterpret_cast<const std::uint8_t*>(message.data()), static_cast<int>(message.size()));
    for (std::size_t start = 0; start < message.size();) {
        const std::optional<WireField> field = readField(input);
        const auto contents = static_cast<std::size_t>(input.CurrentPosition());
        if (!field || !skipContents(input, *field))
            throw WireError(start, {});
        const auto end = static_cast<std::size_t>(input.CurrentPosition());
        visit(*field, message.substr(contents, end - contents), message.substr(start, end - start));
        start = end;
    }
}

/// Writes a field up to its contents.
void appendField(std::string& target, const WireField& field);

} // namespace scopelens
