#pragma once

#include "model/ir/ids.h"

#include <map>

namespace scopelens {

struct Model;
class Names;

/// The nodes of its own scope whose results the node or its bodies read.
std::vector<NodeId> producersFor(const Model& model, const Names& names, NodeId node);

/// For each scope with a node that stands before something that it or its bodies read: the nodes in an order that
/// can run, as near to the file's as can be. A cycle is cut anywhere.
std::map<ScopeId, std::vector<NodeId>> sortedScopes(const Model& model, const Names& names);

} // namespace scopelens
