#pragma once

#include <QString>

namespace scopelens {

struct Attribute;
struct Model;

/// The value of an attribute in one line, cut after `mostItems` items of a list.
QString attributeText(const Model& model, const Attribute& attribute, std::size_t mostItems);

} // namespace scopelens
