#pragma once

#include "views/diagram/compose/context.h"

namespace scopelens::compose {

/// Port::channel. Those of the families follow.
enum Channel : int { mixedChannel, weightChannel, constantChannel, firstFamilyChannel };

/// Shares captured values out among ports. Few get one each; beyond `mostLines` they enter as one bundle.
std::vector<Port> capturePorts(const Context& context, std::span<const ValueId> values, std::size_t mostLines);
/// Such as "291 weights" or "past.* ×64".
QString bundleTitle(const Context& context, const Port& port, const char* noun);

} // namespace scopelens::compose
