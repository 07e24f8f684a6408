#pragma once

#include "model/ir/model.h"
#include "model/onnx/skim.h"

namespace scopelens {

/// Parses the slim bytes and fills `model` from them. Throws Refusal and Cancelled.
void convert(const Skim& skim, Model& model, std::string& synthesized, const Progress& progress);

} // namespace scopelens
