#pragma once

#include "model/support/helper_frames.h"

namespace scopelens {

/// The helper's side of OperatorRules.
protocol::RuleAnswerT answerRuleRequest(const protocol::RuleRequestT& request);

} // namespace scopelens
