#pragma once

#include "model/rewrite/copy.h"

namespace scopelens {

/// Some nodes of one scope, with the values at their border.
using Part = edit::Extract;

// These throw Error.
Part wholeScope(const ResolvedModel& resolved, ScopeId scope, std::vector<NodeId> calls = {});
Part wholeGroup(const ResolvedModel& resolved, GroupId group, std::vector<NodeId> calls = {});
/// What the outputs need, back to the inputs or the scope's border. Without a scope, it is the one in which all the
/// names are in sight.
Part partBetween(const ResolvedModel& resolved, std::span<const std::string> inputs,
    std::span<const std::string> outputs, ScopeId scope = {}, std::vector<NodeId> calls = {});

/// The part as a model of its own. Stored values come along, and all else that it reads becomes an input.
/// Throws Error and Cancelled.
Copy extractPart(const std::shared_ptr<const Report>& original, Part part, const CopyOptions& options = {});

} // namespace scopelens
