#pragma once

#include "model/ir/ids.h"

namespace scopelens {

struct Structure;

/// Exporters slice, join and reshape a weight before its operator reads it. Where a few nodes make the value from
/// stored tensors alone, this is their read of the largest tensor; else none.
ReadId weightBehind(const Structure& structure, ValueId value);

} // namespace scopelens
