#pragma once

#include "model/ir/id_map.h"

namespace scopelens {

struct DraftProtos;

/// `copy` is what was read from the serialized `protos`, so the two have one structure. A message keeps its address
/// wherever it is moved, and so ties its id in the original to its id in the copy.
IdMap findIds(const DraftProtos& protos, const Model& original, const Model& copy);

} // namespace scopelens
