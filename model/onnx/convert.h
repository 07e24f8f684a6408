#pragma once

#include "model/ir/model.h"
#include "model/onnx/skim.h"

namespace scopelens {

/// Parses the source's slim bytes and fills `model` from them. Throws Error and Cancelled.
void convert(const Skim& skim, Model& model, ModelSource& source, const Progress& progress);

} // namespace scopelens
