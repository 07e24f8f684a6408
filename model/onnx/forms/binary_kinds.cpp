#include "model/onnx/forms/binary_kinds.h"

#include "model/onnx/byte_source.h"
#include "model/onnx/wire.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace scopelens {
namespace {

/// The first fields of a message.
class Outline {
public:
    Outline(const ByteSource& bytes, std::uint64_t begin, std::uint64_t end) : m_bytes(bytes)
    {
        constexpr std::size_t enough = 4096;
        WireReader reader(bytes);
        try {
            reader.skip({.type = WireType::Bytes, .value = begin});
            while (reader.position() < end && m_fields.size() < enough) {
                const WireField field = reader.next(end);
                m_fields.push_back({field, reader.position()});
                reader.skip(field);
            }
            m_intact = true;
        } catch (const WireError& error) {
            if (error.overrun)
                m_fields.push_back({*error.overrun, error.position});
        }
    }

    bool intact() const { return m_intact; }
    bool hasNumber(std::uint32_t number) const { return find(number, WireType::Varint) != nullptr; }
    bool hasBytes(std::uint32_t number) const { return find(number, WireType::Bytes) != nullptr; }
    bool startsWithNumber(std::uint32_t number, std::uint64_t atMost) const
    {
        const Placed* found = find(number, WireType::Varint);
        return found && found == m_fields.data() && found->field.value <= atMost;
    }

    /// The start of the first such field's contents.
    std::string text(std::uint32_t number) const
    {
        const Placed* found = find(number, WireType::Bytes);
        return found ? m_bytes.read(found->offset, std::min<std::uint64_t>(endOf(*found) - found->offset, 64)) : "";
    }
    Outline inner(std::uint32_t number) const
    {
        const Placed* found = find(number, WireType::Bytes);
        return {m_bytes, found ? found->offset : 0, found ? endOf(*found) : 0};
    }
    /// Whether the field holds a name and not a message.
    bool hasName(std::uint32_t number) const
    {
        const std::string name = text(number);
        return !name.empty() && std::ranges::none_of(name, [](unsigned char byte) { return byte < ' '; });
    }

private:
    struct Placed {
        WireField field;
        std::uint64_t offset;
    };

    const Placed* find(std::uint32_t number, WireType type) const
    {
        return findIf(
            m_fields, [&](const Placed& placed) { return placed.field.number == number && placed.field.type == type; });
    }
    std::uint64_t endOf(const Placed& placed) const
    {
        return std::min(m_bytes.size(), placed.offset + placed.field.length());
    }

    const ByteSource& m_bytes;
    std::vector<Placed> m_fields;
    bool m_intact = false;
};

/// In an ONNX node and a Caffe2 operator alike, field 4 is the operator's type. TensorFlow has a device there.
bool isNode(const Outline& node)
{
    return node.hasName(4) && !node.text(4).starts_with('/') && (node.hasBytes(1) || node.hasBytes(2));
}

bool startsWithIrVersion(const Outline& top)
{
    return top.startsWithNumber(1, 9999) && !top.hasNumber(2) && !top.hasBytes(1);
}

bool isModel(const Outline& top)
{
    if (startsWithIrVersion(top))
        return top.hasBytes(7) || top.hasBytes(25);
    // Without a leading version, only a plausible graph or function tells a model from noise.
    if (!top.intact() || top.hasBytes(1) || top.hasNumber(2))
        return false;
    const Outline graph = top.inner(7);
    const Outline function = top.inner(25);
    return (graph.intact() && (isNode(graph.inner(1)) || graph.inner(11).hasName(1) || graph.inner(12).hasName(1)))
        || (function.intact() && function.hasName(1));
}

struct Signature {
    std::size_t offset;
    std::string_view magic;
    const char* what;
    const char* remedy;
};

constexpr const char* unpackAdvice = "Unpack it and open the model inside.";
constexpr auto signatures = std::to_array<Signature>({
    {4, "TFL3", "a TFLite model", remedies::tensorflow},
    {4, "ET12", "an ExecuTorch program", remedies::pytorch},
    {0, "GGUF", "a GGUF file", remedies::weights},
    {0, "\x80\x02", "a PyTorch or other Python pickle", remedies::pytorch},
    {0, "\x80\x03", "a PyTorch or other Python pickle", remedies::pytorch},
    {0, "\x80\x04", "a PyTorch or other Python pickle", remedies::pytorch},
    {0, "\x80\x05", "a PyTorch or other Python pickle", remedies::pytorch},
    {0, "\x89HDF", "an HDF5 file, such as Keras saves", remedies::tensorflow},
    {0, "\x93NUMPY", "a NumPy array", remedies::tensor},
    {0, "\x89PNG", "a PNG picture", "Open the model itself."},
    {0, "\xff\xd8\xff", "a JPEG picture", "Open the model itself."},
    {0, "7z\xbc\xaf", "a 7-Zip archive", unpackAdvice},
    {0, "Rar!", "a RAR archive", unpackAdvice},
    {0, "BZh", "a bzip2 file", unpackAdvice},
    {0,
        "\xfd"
        "7zXZ",
        "an xz file", unpackAdvice},
    {0, "\x28\xb5\x2f\xfd", "a Zstandard file", unpackAdvice},
    {5, std::string_view("\0\0\0{", 4), "a safetensors file", remedies::weights},
});

const Signature* findSignature(std::string_view head)
{
    return findIf(signatures, [&](const Signature& signature) {
        return head.size() > signature.offset && head.substr(signature.offset).starts_with(signature.magic);
    });
}

} // namespace

std::optional<Root> binaryRoot(const ByteSource& bytes)
{
    const Outline top(bytes, 0, bytes.size());
    if (isModel(top))
        return Root::Model;
    if (top.hasNumber(1) || top.hasNumber(2))
        return std::nullopt;
    if (top.hasBytes(1) ? isNode(top.inner(1)) && !top.hasBytes(4) : top.intact() && top.inner(12).hasName(1))
        return Root::Graph;
    if (top.hasName(1) && !top.hasBytes(2)
        && (isNode(top.inner(7)) || (top.intact() && top.hasName(4) && top.hasName(5))))
        return Root::Function;
    return std::nullopt;
}

bool mayBeModelHead(const ByteSource& bytes)
{
    return !findSignature(bytes.head(16)) && startsWithIrVersion(Outline(bytes, 0, bytes.size()));
}

Error binaryRefusal(const ByteSource& bytes, const QString& name)
{
    if (const Signature* signature = findSignature(bytes.head(16)))
        return notOnnx(signature->what, signature->remedy);

    const Outline top(bytes, 0, bytes.size());
    if (top.intact() && top.hasNumber(2)
        && (top.hasBytes(8) || top.hasBytes(9) || top.hasBytes(4) || top.hasBytes(5) || top.hasBytes(6)
            || top.hasBytes(7) || top.hasBytes(10) || top.hasBytes(11) || top.hasBytes(13)))
        return notOnnx("a lone tensor", remedies::tensor);
    if (top.intact() && isNode(top.inner(2)))
        return notOnnx("a Caffe2 network", remedies::caffe);
    if (top.intact() && top.hasBytes(100))
        return notOnnx("a Caffe network", remedies::caffe);
    if (const Outline node = top.inner(1); top.intact() && node.intact() && node.hasName(1) && node.hasName(2))
        return notOnnx("a TensorFlow graph", remedies::tensorflow);
    if (top.intact() && top.startsWithNumber(1, 1) && top.inner(2).hasBytes(2) && !top.hasName(2))
        return notOnnx("a TensorFlow SavedModel", remedies::tensorflow);

    // Weights have no signature, so only the name can tell.
    static const QRegularExpression weights(R"(([._]data(_\d+)?|\.(bin|weights?|bias|raw)|onnx__\w+)$)");
    if (weights.match(name).hasMatch()) {
        return notOnnx(
            "probably a file of external data, which holds a model's weights", "Open the .onnx file beside it.");
    }
    if (startsWithIrVersion(top) && (top.hasName(2) || bytes.size() < 8))
        return unreadable(
            "The file begins like an ONNX model but has no graph, so it is probably truncated. Download or "
            "export it again.");
    return unreadable(
        "This is not an ONNX model in any form that Scopelens reads. If it is a file of external data, which "
        "holds a model's weights, open the .onnx file beside it.");
}

} // namespace scopelens
