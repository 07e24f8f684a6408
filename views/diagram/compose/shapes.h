#pragma once

#include "views/diagram/compose/plan.h"

namespace scopelens::compose {

/// Gives a block its text and size: adds its items, measured from its own corner, and returns the size.
/// The block's own item comes first, then those of its parts. A node's parts that find no room all get the
/// rectangle of the row that counts them, and no text.
QSizeF shapeBlock(const Context& context, ScopeId scope, const Block& block, std::vector<Item>& items);

} // namespace scopelens::compose
