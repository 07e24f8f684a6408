#pragma once

#include "model/inference/operation.h"

// What ONNX's own rules lose or lack.
namespace scopelens::inference {

struct Rule {
    void (*apply)(Operation&) = nullptr;
    /// It gives the element types too, so it serves where ONNX does not know the operator.
    bool standsAlone = false;
};
using Rules = std::map<std::string_view, Rule>;

/// Of the default domain: operators that rearrange tensors, and those that compute.
const Rules& layoutRules();
const Rules& layerRules();
/// Of com.microsoft.
const Rules& runtimeRules();
/// Computes the elements of small outputs, once they have their shapes.
void evaluateElements(Operation& operation);

// For more than one of those.

/// The part of one axis that a Slice takes.
struct SlicedAxis {
    std::size_t axis = 0;
    Formula first;
    std::int64_t step = 1;
    Formula length;
};
std::vector<SlicedAxis> slicedAxes(Operation& operation);

void sameAsInput(Operation& operation);
void convolution(Operation& operation);
void gemm(Operation& operation);
Shape matrixProduct(const Operation& operation, Shape left, Shape right);

} // namespace scopelens::inference
