#pragma once

#include "model/onnx/tensors/tensor_data.h"

namespace scopelens {

/// The name is empty where the file gives none.
using NamedTensors = std::vector<std::pair<std::string, TensorData>>;

/// Of an .npz, .npy or .pb file, Polygraphy's JSON, or a folder of input_N.pb in their order. Throws Error.
NamedTensors readTensors(const QString& path, const Progress& progress = {});
/// Throws Error, and then leaves an existing file as it was.
void saveNpz(const QString& path, const NamedTensors& tensors);

} // namespace scopelens
