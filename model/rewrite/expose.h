#pragma once

#include "model/rewrite/graph_editor.h"

namespace scopelens {

/// A Scan around the value that must become a Loop first, since the items may differ in number or shape; else none.
NodeId scanInTheWay(const Report& report, const edit::Expose& edit);

/// Carries out edit::Expose, and returns the name of the new output. Throws Error.
std::string expose(GraphEditor& editor, const edit::Expose& edit);

} // namespace scopelens
