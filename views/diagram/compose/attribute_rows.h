#pragma once

#include <QStringList>

namespace scopelens {
struct Model;
struct Node;
} // namespace scopelens

namespace scopelens::compose {

/// The few attributes that change what a node does, in at most two short lines, such as "kernel 3×3, stride 2×2".
QStringList attributeRows(const Model& model, const Node& node);

} // namespace scopelens::compose
