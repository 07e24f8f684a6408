#pragma once

#include <QFlags>

#include <cstdint>
#include <span>
#include <string_view>

namespace scopelens {

enum class OperatorCategory : std::uint8_t {
    Other,
    Convolution,
    Linear,
    Attention,
    Recurrent,
    Activation,
    Normalization,
    Pooling,
    Quantization,
    Arithmetic,
    Indexing, ///< Picks or joins elements.
    Layout,   ///< Changes only the shape or the type, or tells the shape.
    Control,
};

/// Empty for those that do no work of note.
const char* categoryName(OperatorCategory category);

enum class Trait : std::uint16_t {
    KeepsElements = 1 << 0, ///< Its result has the elements of its first input, in their order.
    KeepsType = 1 << 1,     ///< Its result has the element type of its first input.
    GivesBool = 1 << 2,
    GivesInt64 = 1 << 3,
    ReadsOnlyShape = 1 << 4,
    TakesShape = 1 << 5, ///< Its inputs after the first give only a shape or a type.
    ShapeFromData = 1 << 6,
    Random = 1 << 7,
    MakesSequence = 1 << 8,
    HasBodies = 1 << 9,
    Generator = 1 << 10,   ///< A search of ONNX Runtime, which runs its bodies once for each token.
    RuntimesOwn = 1 << 11, ///< ONNX Runtime has it in the default domain, also in opsets for which ONNX does not.
    NeverFails = 1 << 12,
    FailsOnlyToBroadcast = 1 << 13,
    FailsOnlyOnRanks = 1 << 14, ///< And on the integers that it takes, such as axes.
    FailsOnlyOnSizes = 1 << 15, ///< The same.
};
Q_DECLARE_FLAGS(Traits, Trait)

/// What an operator is. Analyses ask this, and leave the operator's name to the rules that are about it alone.
struct OperatorInfo {
    OperatorCategory category = OperatorCategory::Other;
    Traits traits;

    bool has(Trait trait) const { return traits.testFlag(trait); }
    /// Whether it does a model's main work, with its weights.
    bool isLayer() const;
};

/// An operator that is not in the table has no traits, and the category that its name suggests.
OperatorInfo operatorInfo(std::string_view domain, std::string_view opType);

/// The words that a standard operator's attribute takes in some opset, which no schema lists; none for any other.
std::span<const std::string_view> attributeChoices(std::string_view opType, std::string_view attribute);

/// `count` outputs from `output` on are the new values of as many inputs from `input` on.
struct StateUpdate {
    std::string_view domain;
    std::string_view opType;
    int input;
    int output;
    int count = 1;
    bool inPlace = false; ///< It overwrites the inputs, whether or not the node lists those outputs.
};
std::span<const StateUpdate> stateUpdates();

inline constexpr std::string_view microsoftDomain = "com.microsoft";

} // namespace scopelens
