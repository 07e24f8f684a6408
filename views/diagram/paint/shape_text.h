#pragma once

#include "model/ir/small_value.h"
#include "model/ir/type.h"
#include "views/diagram/text_metrics.h"

namespace scopelens {

struct Report;

// Each says as much as fits into `room`, with the report's short names for the dimensions.

/// Such as "[batch,seq,16]" or "int64[2]". Without an element type, it is float32 or there was no room for it.
QString fittedType(
    const Report& report, const Type& type, const TextMetrics& metrics, double room, bool namesFloat = false);
/// Such as "shape = [batch, seq, -1, 8]".
QString fittedFormula(
    const Report& report, const QString& operand, const SmallValue& value, const TextMetrics& metrics, double room);

} // namespace scopelens
