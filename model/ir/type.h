#pragma once

#include "model/support/plain_text.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scopelens {

/// ONNX's own numbers, up to IR 13. A newer file may hold any other number.
enum class ElementType : std::int32_t {
    Undefined,
    Float32,
    UInt8,
    Int8,
    UInt16,
    Int16,
    Int32,
    Int64,
    String,
    Bool,
    Float16,
    Float64,
    UInt32,
    UInt64,
    Complex64,
    Complex128,
    BFloat16,
    Float8E4M3FN,
    Float8E4M3FNUZ,
    Float8E5M2,
    Float8E5M2FNUZ,
    UInt4,
    Int4,
    Float4E2M1,
    Float8E8M0,
    UInt2,
    Int2,
};
inline constexpr ElementType newestElement = ElementType::Int2;

/// Such as "float32"; "type27" for a number that is newer than this program.
std::string elementName(ElementType element);
bool isFloat(ElementType element);
bool isSignedInteger(ElementType element);
/// 0 for strings and unknown types.
int elementBits(ElementType element);

/// A number, a symbol, or neither where it is unknown.
struct Dimension {
    enum class Symbol : std::uint8_t {
        Name,    ///< As the file spells it, whatever characters it has.
        Formula, ///< Inferred, in the names of the inputs' dimensions.
        Local,   ///< Inferred, with a name that only a graph inside the model has.
    };
    std::optional<std::int64_t> size;
    std::string symbol;
    Symbol kind = Symbol::Name;

    bool operator==(const Dimension&) const = default;
};

/// The number, the symbol, or "?".
std::string dimensionText(const Dimension& dimension);
/// Whether the symbol only says that the size is open, as "-1", "None" and "dynamic" do. No two are known to be equal.
bool isPlaceholderName(std::string_view symbol);
/// Whether it is a placeholder, or an exporter made the symbol up for a size that it did not know, as in
/// "Add_output_0_dim_1" or "unk__7".
bool isInventedName(std::string_view symbol);

struct Type {
    enum class Kind : std::uint8_t { Unknown, Tensor, SparseTensor, Sequence, Optional, Map, Opaque };

    Kind kind = Kind::Unknown;
    ElementType element = ElementType::Undefined; ///< Of a tensor, or of a map's keys.
    std::optional<std::vector<Dimension>> shape;  ///< Absent where the rank is unknown.
    std::vector<Type> contents;                   ///< What a sequence, optional or map holds: at most one.

    bool known() const { return kind != Kind::Unknown; }
    /// None where the rank is unknown.
    std::span<const Dimension> dimensions() const { return shape ? std::span(*shape) : std::span<const Dimension>(); }
    std::span<Dimension> dimensions() { return shape ? std::span(*shape) : std::span<Dimension>(); }
    bool operator==(const Type&) const = default;
};

Type tensorType(ElementType element, std::span<const std::int64_t> dims);
/// Such as "int64[batch,4,?]", "float32[]" for a scalar, "float32" without a rank; empty where unknown.
std::string typeText(const Type& type);
/// The same, for people.
QString typeName(const Type& type);
QStringList dimensionNames(const Type& type);
/// For writing into a file, where a symbol is only a name: formulas and local symbols become unknown.
Type withoutFormulas(Type type);
/// With its rank, and every size open.
Type withoutSizes(Type type);
Type withoutShape(Type type);
/// Whether no value can have both kinds and element types.
bool typesConflict(const Type& left, const Type& right);
/// Whether they differ in rank, or in the numbers on some axis. A negative size is open.
bool shapesConflict(const Type& left, const Type& right);
/// From the front, where a negative axis counts from the back; absent where it is out of range.
std::optional<std::size_t> axisIndex(std::int64_t axis, std::size_t rank);
/// Absent where a dimension is open.
std::optional<std::vector<std::int64_t>> sizesOf(const Type& type);
/// Absent where a dimension is open or the count overflows.
std::optional<std::uint64_t> elementCount(const Type& type);
std::optional<std::uint64_t> byteSize(const Type& type);

} // namespace scopelens
