#pragma once

#include "views/diagram/cluster_tree.h"
#include "views/diagram/scene.h"

#include <span>

namespace scopelens {

struct Finding;
struct NameTrace;

/// The name that a user would copy.
QString nameOf(const Structure& structure, const Subject& subject);
/// The scope that the subject is, or lies in; main for the empty subject.
ScopeId scopeOf(const Structure& structure, const Subject& subject);
/// The definition of a read, the value itself, or a node's first result; else none.
ValueId valueOf(const Structure& structure, const Subject& subject);

/// The subject within as much of `calls` as leads to its function.
Spot spotNear(const Structure& structure, const Subject& subject, const CallPath& calls);
/// The cluster that the spot is, or lies in; main for the empty subject.
ClusterKey clusterAt(const Structure& structure, const Spot& spot);
Spot spotOf(const ClusterKey& cluster);
/// With its owner or call, such as "pick › then_branch".
QString clusterTitle(const Structure& structure, const ClusterKey& cluster);

/// What selecting a value or a read lights; nothing for any other subject.
LitTrace traceOf(const Structure& structure, const Spot& spot);
/// Every definition of a name, with their reads.
LitTrace traceOf(const Structure& structure, const NameTrace& name);
/// Its places and, where they are few, the first reads of its values, which are what the fault affects.
LitTrace traceOf(const Structure& structure, const Finding& finding);
/// The pins that are not detached.
std::vector<LitTrace> tracesOf(const Structure& structure, std::span<const ValueId> pins);

} // namespace scopelens
