#pragma once

#include <protocol_generated.h>

#include <functional>
#include <string>

// Both ends of protocol.fbs. It is all in headers, so that a helper need not load Qt.
namespace scopelens::protocol {

template <class Content> MessageUnion messageOf(Content content)
{
    MessageUnion message;
    message.Set(std::move(content));
    return message;
}

inline std::string encode(MessageUnion message)
{
    FrameT frame;
    frame.message = std::move(message);
    flatbuffers::FlatBufferBuilder builder;
    builder.FinishSizePrefixed(Frame::Pack(builder, &frame));
    return {reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize()};
}

/// `read` gives the next bytes. The message is empty where they are no frame.
inline MessageUnion receive(const std::function<std::string(std::size_t)>& read)
{
    std::string bytes = read(sizeof(flatbuffers::uoffset_t));
    bytes += read(flatbuffers::ReadScalar<flatbuffers::uoffset_t>(bytes.data()));
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    FrameT frame;
    if (VerifySizePrefixedFrameBuffer(verifier))
        GetSizePrefixedFrame(bytes.data())->UnPackTo(&frame);
    return std::move(frame.message);
}

} // namespace scopelens::protocol
