#include "model/onnx/writer/splice.h"

#include "model/onnx/limits.h"
#include "model/onnx/message_kinds.h"
#include "model/onnx/refusal.h"
#include "model/onnx/source.h"

#include <onnx/onnx_pb.h>

namespace scopelens {
namespace {

/// A message's length is known only after its contents, so it is noted and put in afterwards, like a payload.
class Splicer {
public:
    Splicer(const ModelSource& source, const TensorFilter& filter) : m_source(source), m_filter(filter) {}

    std::shared_ptr<const ByteSource> run(std::string_view slim)
    {
        copyFields(MessageKind::Model, slim);
        if (size() > limits::binaryBytes)
            throw unreadable("The copy would pass protobuf's limit of 2 GiB. Save the model with external data first.");

        std::string structure;
        std::vector<ByteSource::Slice> slices{{}};
        std::size_t copied = 0;
        for (const Insertion& insertion : m_insertions) {
            structure.append(m_bytes, copied, insertion.at - copied);
            copied = insertion.at;
            if (insertion.field != 0) {
                appendField(structure, {insertion.field, WireType::Bytes, insertion.length});
                continue;
            }
            slices.back().length = structure.size() - slices.back().offset;
            slices.push_back({m_source.bytes, insertion.offset, insertion.length});
            slices.push_back({.offset = structure.size()});
        }
        structure.append(m_bytes, copied);
        slices.back().length = structure.size() - slices.back().offset;
        const auto held = std::make_shared<const ByteSource>(std::move(structure));
        for (ByteSource::Slice& slice : slices)
            slice.source = slice.source ? slice.source : held;
        return std::make_shared<ByteSource>(std::move(slices));
    }

private:
    struct Insertion {
        std::size_t at = 0;
        std::uint32_t field = 0; ///< That of a message's header; 0 for a stretch of the source.
        std::uint64_t offset = 0;
        std::uint64_t length = 0;
    };

    std::uint64_t size() const { return m_bytes.size() + m_inserted; }

    void copyFields(MessageKind message, std::string_view bytes)
    {
        forEachField(bytes, [&](const WireField& field, std::string_view contents, std::string_view whole) {
            const MessageKind inner = innerMessage(message, field);
            if (inner != MessageKind::None && inner != MessageKind::Type)
                copyMessage(inner, field.number, contents);
            else if (message != MessageKind::Sparse || field.number != Skim::spanField)
                m_bytes += whole;
        });
    }

    void copyMessage(MessageKind message, std::uint32_t field, std::string_view contents)
    {
        const std::size_t header = m_insertions.size();
        m_insertions.push_back({m_bytes.size(), field});
        const std::uint64_t start = size();
        if (message == MessageKind::Tensor)
            copyTensor(contents);
        else
            copyFields(message, contents);
        m_insertions[header].length = size() - start;
        std::string written;
        appendField(written, {field, WireType::Bytes, size() - start});
        m_inserted += written.size();
    }

    /// The skim has put its own data_location in place of the file's.
    static bool wasStripped(const WireField& field)
    {
        return isPayload(field) || field.number == onnx::TensorProto::kDataLocationFieldNumber;
    }

    void copyTensor(std::string_view bytes)
    {
        TensorSpan span;
        forEachField(bytes, [&](const WireField& field, std::string_view, std::string_view) {
            if (field.number == Skim::spanField)
                span = m_source.spans.at(field.value);
        });
        std::string kept;
        forEachField(bytes, [&](const WireField& field, std::string_view, std::string_view whole) {
            if (field.number != Skim::spanField && !(span.stripped && wasStripped(field)))
                kept += whole;
        });
        bool restores = true;
        if (onnx::TensorProto tensor; m_filter && parseMessage(kept, tensor)) {
            restores = m_filter(tensor, span);
            kept = tensor.SerializeAsString();
        }
        m_bytes += kept;
        if (span.stripped && restores)
            insertPayload(span);
    }

    void insertPayload(const TensorSpan& span)
    {
        WireReader reader(*m_source.bytes);
        reader.skip({.type = WireType::Bytes, .value = span.offset});
        for (const std::uint64_t end = span.offset + span.length; reader.position() < end;) {
            const std::uint64_t start = reader.position();
            const WireField field = reader.next(end);
            reader.skip(field);
            if (!wasStripped(field))
                continue;
            const std::uint64_t length = reader.position() - start;
            if (Insertion& last = m_insertions.back(); last.field == 0 && last.offset + last.length == start)
                last.length += length;
            else
                m_insertions.push_back({.at = m_bytes.size(), .offset = start, .length = length});
            m_inserted += length;
        }
    }

    const ModelSource& m_source;
    const TensorFilter& m_filter;
    std::string m_bytes;
    std::vector<Insertion> m_insertions;
    std::uint64_t m_inserted = 0;
};

} // namespace

std::shared_ptr<const ByteSource> splice(std::string_view slim, const ModelSource& source, const TensorFilter& filter)
{
    return Splicer(source, filter).run(slim);
}

} // namespace scopelens
