#pragma once

#include "views/diagram/compose/context.h"

namespace scopelens::compose {

/// An owner's operator and name, as wide as its words. The name of an If or a Loop follows its condition instead.
Item titleItem(const Context& context, NodeId owner);
/// The condition and the name that follow a title. They say as much as fits before `right`, but go beyond it rather
/// than say too little.
std::vector<Item> conditionItems(const Context& context, const Item& title, double right);

} // namespace scopelens::compose
