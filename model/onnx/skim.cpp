#include "model/onnx/skim.h"

#include "model/onnx/byte_source.h"
#include "model/onnx/limits.h"
#include "model/onnx/message_kinds.h"
#include "model/onnx/refusal.h"
#include "model/onnx/wire.h"

#include <onnx/onnx_pb.h>

namespace scopelens {
namespace {

using onnx::TensorProto;

/// Enough for the shapes and indices that inference reads.
constexpr std::uint64_t inlinePayloadBytes = 1024;
/// Protobuf accepts a length that is padded to this, so it can be filled in afterwards.
constexpr std::size_t paddedLengthBytes = 5;

/// In the parsed message and in the model.
constexpr std::uint64_t numberBytes = 16;

bool holdsPackedNumbers(MessageKind outer, const WireField& field)
{
    return (outer == MessageKind::Attribute && field.holds(onnx::AttributeProto::kIntsFieldNumber))
        || (outer == MessageKind::Tensor && field.holds(TensorProto::kDimsFieldNumber))
        || (outer == MessageKind::Sparse && field.holds(onnx::SparseTensorProto::kDimsFieldNumber));
}

/// Roughly what a field that is copied whole will take, in the slim bytes, the parsed message and the model.
std::uint64_t memoryFor(MessageKind outer, MessageKind inner, const WireField& field)
{
    // A tree ensemble has millions of these, in lists.
    const bool isListed = outer == MessageKind::Attribute;
    if (field.type != WireType::Bytes)
        return isListed ? numberBytes + 3 : 32;
    return (isListed ? 80 : 96) + field.length() * (inner == MessageKind::Type ? 20 : 3);
}

class Skimmer {
public:
    Skimmer(const ByteSource& bytes, const Progress& progress)
        : m_size(bytes.size()), m_reader(bytes), m_progress(progress)
    {}

    Skim run(Root root)
    {
        if (root == Root::Model) {
            copyFields(MessageKind::Model, m_size, -1);
        } else {
            const bool graph = root == Root::Graph;
            const std::uint32_t number =
                graph ? +onnx::ModelProto::kGraphFieldNumber : +onnx::ModelProto::kFunctionsFieldNumber;
            copyMessage(graph ? MessageKind::Graph : MessageKind::Function, {number, WireType::Bytes, m_size}, -1);
        }
        return std::move(m_skim);
    }

private:
    WireField next(std::uint64_t end)
    {
        if (++m_fields % 16384 == 0)
            m_progress.report(static_cast<double>(m_reader.position()) / static_cast<double>(m_size));
        return m_reader.next(end);
    }

    void charge(std::uint64_t bytes)
    {
        m_memory += bytes;
        if (m_memory <= limits::structureBytes)
            return;
        constexpr std::size_t fewNodes = 1000;
        throw unreadable(
            std::string("Apart from its weights, this model would take more than the limit of 2 GiB of memory. ")
            + (m_skim.nodes > fewNodes ? "Extract the part that you need, with onnx.utils.extract_model for example."
                                       : "Export a smaller one, such as an ensemble with fewer trees."));
    }

    void copyMessage(MessageKind message, const WireField& field, int depth)
    {
        if ((message == MessageKind::Graph || message == MessageKind::Function) && ++depth > limits::scopeDepth)
            throw tooDeep(limits::scopeDepth);
        if (message == MessageKind::Node && ++m_skim.nodes > limits::nodes)
            throw tooManyNodes();
        m_skim.hasGraph |= message == MessageKind::Graph;
        charge(400);

        std::string& slim = m_skim.slim;
        appendField(slim, {field.number, WireType::Bytes, 0});
        slim.append(paddedLengthBytes - 1, '\0');
        const std::size_t start = slim.size();
        if (message == MessageKind::Tensor || message == MessageKind::Sparse)
            copyTensor(message, field.length(), depth);
        else
            copyFields(message, m_reader.position() + field.length(), depth);

        std::size_t length = slim.size() - start;
        for (std::size_t at = start - paddedLengthBytes; at < start; ++at, length >>= 7)
            slim[at] = static_cast<char>((length & 0x7f) | (at + 1 < start ? 0x80 : 0));
    }

    void copyField(MessageKind outer, const WireField& field, int depth)
    {
        const MessageKind inner = innerMessage(outer, field);
        if ((outer == MessageKind::Node && field.number == onnx::NodeProto::kOutputFieldNumber)
            || (outer == MessageKind::Function && field.number == onnx::FunctionProto::kInputFieldNumber)
            || (outer == MessageKind::Graph && field.number == onnx::GraphProto::kInputFieldNumber)
            || (outer == MessageKind::Graph && (inner == MessageKind::Tensor || inner == MessageKind::Sparse))) {
            ++m_skim.values;
            charge(160);
        }
        if (inner == MessageKind::None || inner == MessageKind::Type) {
            charge(memoryFor(outer, inner, field));
            m_reader.copy(field, m_skim.slim);
            if (holdsPackedNumbers(outer, field))
                charge(numberBytes
                    * std::ranges::count_if(std::string_view(m_skim.slim).substr(m_skim.slim.size() - field.length()),
                        [](unsigned char byte) { return byte < 0x80; }));
        } else {
            copyMessage(inner, field, depth);
        }
    }

    void copyFields(MessageKind message, std::uint64_t end, int depth)
    {
        while (m_reader.position() < end)
            copyField(message, next(end), depth);
        // Only a group can run over the end of its message.
        if (m_reader.position() > end)
            throw WireError(end, {});
    }

    void copyTensor(MessageKind message, std::uint64_t length, int depth)
    {
        TensorSpan span{.offset = m_reader.position(), .length = length, .slimOffset = m_skim.slim.size()};
        std::uint64_t payload = 0;
        for (const std::uint64_t end = span.offset + length; m_reader.position() < end;) {
            const std::uint64_t start = m_reader.position();
            const WireField field = next(end);
            const bool holdsData = message == MessageKind::Tensor && isPayload(field);
            if (holdsData) {
                payload += m_reader.position() - start + field.length();
                span.stripped = payload > inlinePayloadBytes;
                if (field.number == TensorProto::kRawDataFieldNumber && field.length() > 0) {
                    span.rawBytes = field.length();
                    span.rawOffset = m_reader.position();
                }
                if (field.number == TensorProto::kFloatDataFieldNumber
                    || field.number == TensorProto::kDoubleDataFieldNumber)
                    span.realBytes += field.length();
            }
            if ((holdsData && span.stripped) || field.number == Skim::spanField)
                m_reader.skip(field);
            else
                copyField(message, field, depth);
        }
        span.slimLength = m_skim.slim.size() - span.slimOffset;
        if (span.stripped)
            appendField(m_skim.slim, {TensorProto::kDataLocationFieldNumber, WireType::Varint, TensorProto::EXTERNAL});
        appendField(m_skim.slim, {Skim::spanField, WireType::Varint, m_skim.spans.size()});
        m_skim.spans.push_back(span);
    }

    std::uint64_t m_size;
    WireReader m_reader;
    const Progress& m_progress;
    Skim m_skim;
    std::uint64_t m_fields = 0;
    std::uint64_t m_memory = 0;
};

} // namespace

Skim skim(const ByteSource& bytes, Root root, const Progress& progress)
{
    return Skimmer(bytes, progress).run(root);
}

} // namespace scopelens
