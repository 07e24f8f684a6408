#pragma once

#include "views/diagram/compose/context.h"

namespace scopelens::compose {

/// The values made in the groups from `first` to `last`, those inside included, that have a line to outside them.
std::vector<ValueId> drawnExports(const Context& context, GroupId first, GroupId last);

/// One box for a group, or for `layers` consecutive layers of a stack. Its ports have no places: lines end
/// wherever suits them, as at a node.
ClusterLayout closedGroupLayout(const Context& context, const ClusterKey& cluster, std::size_t layers);

} // namespace scopelens::compose
