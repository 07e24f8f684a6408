#pragma once

#include "model/runtime/reference.h"
#include "model/support/helper_loop.h"

namespace scopelens {

/// The helper's side of runModel(). `reference` lasts from one request to the next. The process ends soon, so little of
/// the runtime's is released.
protocol::RunAnswerT answerRunRequest(
    const protocol::RunRequestT& request, const SendFrame& send, Reference& reference);

} // namespace scopelens
