#pragma once

#include "model/onnx/skim.h"

#include <string>
#include <vector>

namespace scopelens {

struct BinaryForm {
    Root root = Root::Model;
    std::string bytes;
};

/// Whether a text, of which this is only the start, is meant as ONNX.
bool startsLikeModelText(std::string head);
/// Turns protobuf text, JSON or ONNX's own syntax into the binary form. Throws Error and Cancelled.
BinaryForm textToBinary(std::string bytes, std::vector<std::string>& notices, const Progress& progress);

} // namespace scopelens
