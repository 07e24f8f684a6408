#pragma once

#include "views/diagram/compose/context.h"
#include "views/diagram/compose/plan.h"

#include <QStringList>

namespace scopelens::compose {

/// The item for a label in `scope`, with its words but without a size.
Item describe(const Context& context, ScopeId scope, const Label& label);
/// Its type or small value, and how many scopes up it is defined.
QString capturedDetail(const Context& context, ScopeId scope, ValueId value);

/// Gives a block its text and size: adds its items, measured from its own corner, and returns the size.
/// The block's own item comes first, then those of its parts. A node's parts that find no room all get the
/// rectangle of the row that counts them, and no text.
QSizeF shapeBlock(const Context& context, ScopeId scope, const Block& block, std::vector<Item>& items);

/// The few attributes that change what a node does, in at most two short lines, such as "kernel 3×3, stride 2×2".
QStringList attributeRows(const Model& model, const Node& node);

/// An owner's operator and name, as wide as its words. The name of an If or a Loop follows its condition instead.
Item titleItem(const Context& context, NodeId owner);
/// The condition and the name that follow a title. They say as much as fits before `right`, but go beyond it rather
/// than say too little.
std::vector<Item> conditionItems(const Context& context, const Item& title, double right);

/// Adds the words at a Loop's operands, and with `showTypes` a place for a type wherever a value leaves a box. They
/// take only room that the finished, indexed layout has to spare, so they move nothing. Says whether it added any.
bool addEdgeLabels(const Context& context, ClusterLayout& layout);

} // namespace scopelens::compose
