#pragma once

#include "views/diagram/compose/context.h"

namespace scopelens::compose {

/// Adds the words at a Loop's operands, and with `showTypes` a place for a type wherever a value leaves a box. They
/// take only room that the finished, indexed layout has to spare, so they move nothing. Says whether it added any.
bool addEdgeLabels(const Context& context, ClusterLayout& layout);

} // namespace scopelens::compose
