#pragma once

#include "model/report/report.h"

namespace scopelens {

struct IrNeed {
    std::int64_t version = 3;
    Text reason; ///< Such as "the type int4".
};

/// The oldest IR version that has all that the model uses. Metadata does not count, since older readers skip it.
IrNeed irVersionNeeded(const Report& report);

/// A sentence for a runtime that refuses the model's IR version.
Text irVersionAdvice(const Report& report);

} // namespace scopelens
