#pragma once

#include "model/analysis/tracing/runtime_names.h"
#include "model/explain/error_message.h"
#include "model/explain/explain.h"
#include "model/report/report.h"

namespace scopelens {

/// The findings and places that one message may be about, the best first.
std::vector<Match> rankMatches(const Report& report, const RuntimeNames& names, const ErrorMessage& message);

} // namespace scopelens
