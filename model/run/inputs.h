#pragma once

#include "model/analysis/types/assumptions.h"
#include "model/onnx/tensors/tensor_data.h"

namespace scopelens {

struct Value;

struct RunInput {
    enum class Source : std::uint8_t { File, Assumed, Default, MadeUp };
    ValueId value;
    Source source = Source::MadeUp;
    std::shared_ptr<const TensorData> tensor; ///< Null for a default.
};
using RunInputs = std::vector<RunInput>;

/// As in JSON.
const char* sourceName(RunInput::Source source);

/// Gives the tensor the input's element type. Says why it does not fit, or nothing.
Text fitTo(const Value& input, TensorData& tensor);

/// Each argument is FILE or NAME=FILE, and a later one overrides an earlier. The tensors get the inputs' element types.
/// Throws Error, which then lists what the model takes.
RunInputs readFeeds(const Model& model, const QStringList& arguments, const Progress& progress = {});

/// Of made-up floats. No root, logarithm or division makes a NaN of positive ones, but they hide what a Relu does.
enum class Signs : std::uint8_t { Positive, Both };

/// All the model's inputs: those that are given, those that are assumed, and the rest made up. Where that leaves a
/// choice, there are several, the likeliest first. Throws Error.
std::vector<RunInputs> completions(const Model& model, const RunInputs& given, const AssumedInputs& assumed,
    unsigned seed, Signs signs = Signs::Positive);

/// That of the tensors in a sequence or an optional.
const Type& tensorTypeIn(const Type& type);

} // namespace scopelens
