#pragma once

#include <QString>

namespace scopelens {

struct Attribute;
struct Model;
struct Node;

/// The value of an attribute in one line, cut after `mostItems` items of a list.
QString attributeText(const Model& model, const Attribute& attribute, std::size_t mostItems);
/// The element type that an attribute such as Cast's `to` gives by its number; empty for any other attribute.
QString elementTypeText(const Node& node, const Attribute& attribute);

} // namespace scopelens
