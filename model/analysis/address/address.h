#pragma once

#include "model/analysis/address/cluster_tree.h"
#include "model/ir/id_map.h"

namespace scopelens {

/// The name that a user would copy.
QString nameOf(const ResolvedModel& resolved, const Element& element);
/// The scope that the element is, or lies in; main for the empty element.
ScopeId scopeOf(const ResolvedModel& resolved, const Element& element);
/// The definition of a read, the value itself, or a node's first result; else none.
ValueId valueOf(const ResolvedModel& resolved, const Element& element);

/// A scope, a node or a value in an edited copy; empty where it is gone, and for any other element.
Element mapped(const IdMap& ids, const Element& element);

/// The element within as much of `calls` as leads to its function.
Address addressNear(const ResolvedModel& resolved, const Element& element, const CallPath& calls);
/// The cluster that the address is, or lies in; main for the empty element.
ClusterKey clusterAt(const ResolvedModel& resolved, const Address& address);
/// What opens and closes with the address: the cluster that it is, or a node's bodies and function.
std::vector<ClusterKey> clustersOf(const ResolvedModel& resolved, const Address& address);

} // namespace scopelens
