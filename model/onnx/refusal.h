#pragma once

#include "model/onnx/limits.h"
#include "model/support/plain_text.h"

#include <stdexcept>
#include <string>

namespace scopelens {

/// Why some bytes cannot be read, in sentences that follow the file's name. The public functions add the name.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

inline Refusal tooDeep(int levels)
{
    return Refusal("The model is nested deeper than the limit of " + std::to_string(levels)
        + " levels. Extract the inner graph that you need and open that.");
}

inline Refusal tooManyNodes()
{
    return Refusal("The model has more than the limit of " + counted(limits::nodes, "node").toStdString()
        + ". Extract the part that you need, with onnx.utils.extract_model for example.");
}

} // namespace scopelens
