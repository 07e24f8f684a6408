#pragma once

#include "views/diagram/cluster_tree.h"
#include "views/diagram/scene.h"

namespace scopelens {

struct Finding;
struct NameTrace;

/// The name that a user would copy.
QString nameOf(const ResolvedModel& resolved, const Element& element);
/// The scope that the element is, or lies in; main for the empty element.
ScopeId scopeOf(const ResolvedModel& resolved, const Element& element);
/// The definition of a read, the value itself, or a node's first result; else none.
ValueId valueOf(const ResolvedModel& resolved, const Element& element);

/// The element within as much of `calls` as leads to its function.
ElementInstance instanceNear(const ResolvedModel& resolved, const Element& element, const CallPath& calls);
/// The cluster that the instance is, or lies in; main for the empty element.
ClusterKey clusterAt(const ResolvedModel& resolved, const ElementInstance& instance);
/// What opens and closes with the instance: the cluster that it is, or a node's bodies and function.
std::vector<ClusterKey> clustersOf(const ResolvedModel& resolved, const ElementInstance& instance);

/// What selecting a value or a read highlights; nothing for any other element.
Trace traceOf(const ResolvedModel& resolved, const ElementInstance& instance);
/// Every definition of a name, with their reads.
Trace traceOf(const ResolvedModel& resolved, const NameTrace& name);
/// Its places and, where they are few, the first reads of its values, which are what the fault affects.
Trace traceOf(const ResolvedModel& resolved, const Finding& finding);
/// Everything upstream or downstream.
Trace reachTrace(const ResolvedModel& resolved, const ElementInstance& instance, bool upstream);

} // namespace scopelens
