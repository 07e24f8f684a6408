#include "model/ir/type.h"

#include <algorithm>
#include <array>
#include <limits>

namespace scopelens {
namespace {

struct ElementFacts {
    std::string_view name;
    int bits;
};

constexpr auto elementFacts = std::to_array<ElementFacts>({
    {"?", 0},
    {"float32", 32},
    {"uint8", 8},
    {"int8", 8},
    {"uint16", 16},
    {"int16", 16},
    {"int32", 32},
    {"int64", 64},
    {"string", 0},
    {"bool", 8},
    {"float16", 16},
    {"float64", 64},
    {"uint32", 32},
    {"uint64", 64},
    {"complex64", 64},
    {"complex128", 128},
    {"bfloat16", 16},
    {"float8e4m3fn", 8},
    {"float8e4m3fnuz", 8},
    {"float8e5m2", 8},
    {"float8e5m2fnuz", 8},
    {"uint4", 4},
    {"int4", 4},
    {"float4e2m1", 4},
    {"float8e8m0", 8},
    {"uint2", 2},
    {"int2", 2},
});

const ElementFacts* factsOf(ElementType element)
{
    const auto index = static_cast<std::size_t>(element);
    return index < elementFacts.size() ? &elementFacts[index] : nullptr;
}

std::string tensorText(const Type& type)
{
    std::string text = elementName(type.element);
    if (!type.shape)
        return text;
    text += '[';
    for (const char* separator = ""; const Dimension& dimension : *type.shape)
        text += std::exchange(separator, ",") + dimensionText(dimension);
    return text + ']';
}

std::string contentsText(const Type& type)
{
    return type.contents.empty() || !type.contents.front().known() ? "?" : typeText(type.contents.front());
}

std::optional<std::uint64_t> product(std::uint64_t left, std::uint64_t right)
{
    if (right != 0 && left > std::numeric_limits<std::int64_t>::max() / right)
        return std::nullopt;
    return left * right;
}

} // namespace

std::string elementName(ElementType element)
{
    const ElementFacts* facts = factsOf(element);
    return facts ? std::string(facts->name) : "type" + std::to_string(static_cast<int>(element));
}

int elementBits(ElementType element)
{
    const ElementFacts* facts = factsOf(element);
    return facts ? facts->bits : 0;
}

std::string dimensionText(const Dimension& dimension)
{
    return dimension.size ? std::to_string(*dimension.size) : dimension.symbol.empty() ? "?" : dimension.symbol;
}

bool isPlaceholderName(std::string_view symbol)
{
    static constexpr auto words = std::to_array<std::string_view>({"", "any", "auto", "dyn", "dynamic", "dynamicaxes",
        "dynamicaxis", "dynamicdim", "dynamicdimension", "dynamicsize", "free", "na", "nan", "nil", "none", "null",
        "open", "undef", "undefined", "unk", "unknown", "unknowndim", "unspecified", "var", "variable"});
    const auto isAsciiSign = [](unsigned char letter) { return letter < 0x80 && !QChar::isLetterOrNumber(letter); };
    std::string word = lowered(symbol);
    std::erase_if(word, isAsciiSign);
    const bool isNumber = word.find_first_not_of("0123456789") == std::string::npos;
    return isNumber || std::ranges::binary_search(words, word);
}

bool isInventedName(std::string_view symbol)
{
    const std::string_view stem = withoutNumber(symbol);
    return isPlaceholderName(symbol) || (stem != symbol && (stem.ends_with("_dim_") || stem.ends_with("unk__")));
}

Type tensorType(ElementType element, std::span<const std::int64_t> dims)
{
    return {Type::Kind::Tensor, element, transformed(dims, [](std::int64_t size) { return Dimension{size}; })};
}

std::string typeText(const Type& type)
{
    switch (type.kind) {
    case Type::Kind::Tensor:
        return tensorText(type);
    case Type::Kind::SparseTensor:
        return "sparse<" + tensorText(type) + ">";
    case Type::Kind::Sequence:
        return "sequence<" + contentsText(type) + ">";
    case Type::Kind::Optional:
        return "optional<" + contentsText(type) + ">";
    case Type::Kind::Map:
        return "map<" + elementName(type.element) + "," + contentsText(type) + ">";
    case Type::Kind::Opaque:
        return "opaque";
    case Type::Kind::Unknown:
        break;
    }
    return {};
}

QString typeName(const Type& type)
{
    return plainText(typeText(type));
}

QStringList dimensionNames(const Type& type)
{
    return transformed<QStringList>(
        type.dimensions(), [](const Dimension& each) { return plainText(dimensionText(each)); });
}

Type withoutFormulas(Type type)
{
    for (Dimension& dimension : type.dimensions()) {
        if (dimension.kind != Dimension::Symbol::Name)
            dimension = {dimension.size};
    }
    for (Type& inner : type.contents)
        inner = withoutFormulas(std::move(inner));
    return type;
}

Type withoutSizes(Type type)
{
    std::ranges::fill(type.dimensions(), Dimension());
    for (Type& inner : type.contents)
        inner = withoutSizes(std::move(inner));
    return type;
}

Type withoutShape(Type type)
{
    type.shape.reset();
    for (Type& inner : type.contents)
        inner = withoutShape(std::move(inner));
    return type;
}

bool typesConflict(const Type& left, const Type& right)
{
    if (!left.known() || !right.known())
        return false;
    const bool bothHaveElements = left.element != ElementType::Undefined && right.element != ElementType::Undefined;
    return left.kind != right.kind || (bothHaveElements && left.element != right.element)
        || (!left.contents.empty() && !right.contents.empty() && typesConflict(left.contents[0], right.contents[0]));
}

bool shapesConflict(const Type& left, const Type& right)
{
    if (!left.contents.empty() && !right.contents.empty())
        return shapesConflict(left.contents.front(), right.contents.front());
    const auto mayEqual = [](const Dimension& one, const Dimension& other) {
        return one.size < 0 || other.size < 0 || one.size == other.size;
    };
    return left.shape && right.shape && !std::ranges::equal(*left.shape, *right.shape, mayEqual);
}

std::optional<std::vector<std::int64_t>> sizesOf(const Type& type)
{
    if (!type.shape || !elementCount(type))
        return std::nullopt;
    return transformed(*type.shape, [](const Dimension& dimension) { return dimension.size.value_or(0); });
}

std::optional<std::uint64_t> elementCount(const Type& type)
{
    if (!type.shape)
        return std::nullopt;
    std::optional<std::uint64_t> count = 1;
    for (const Dimension& dimension : *type.shape) {
        if (!count || !dimension.size || *dimension.size < 0)
            return std::nullopt;
        count = product(*count, static_cast<std::uint64_t>(*dimension.size));
    }
    return count;
}

std::optional<std::uint64_t> byteSize(const Type& type)
{
    const auto count = elementCount(type);
    const int bitsEach = elementBits(type.element);
    const auto bits = count && bitsEach > 0 ? product(*count, static_cast<std::uint64_t>(bitsEach)) : std::nullopt;
    return bits ? std::optional((*bits + 7) / 8) : std::nullopt;
}

std::optional<std::size_t> axisIndex(std::int64_t axis, std::size_t rank)
{
    const std::int64_t index = axis < 0 ? axis + static_cast<std::int64_t>(rank) : axis;
    return index >= 0 && std::cmp_less(index, rank) ? std::optional<std::size_t>(index) : std::nullopt;
}

bool isSignedInteger(ElementType element)
{
    using enum ElementType;
    return element == Int8 || (element >= Int16 && element <= Int64) || element == Int4 || element == Int2;
}

bool isFloat(ElementType element)
{
    using enum ElementType;
    return element == Float32 || element == Float16 || element == Float64 || element == Float4E2M1
        || element == Float8E8M0 || (element >= BFloat16 && element <= Float8E5M2FNUZ);
}

} // namespace scopelens
