#pragma once

#include "model/analysis/resolved_model.h"

namespace scopelens {

/// Some nodes of one scope, with the values at their border.
struct Part {
    ScopeId scope;
    std::vector<NodeId> calls;   ///< That lead into its function, outermost first; may be empty.
    std::vector<NodeId> nodes;   ///< In file order.
    std::vector<ValueId> inputs; ///< Those that stay inputs, even where they are stored or unread.
    std::vector<ValueId> outputs;
};

// These throw CopyError.
Part wholeScope(const ResolvedModel& resolved, ScopeId scope, std::vector<NodeId> calls = {});
Part wholeGroup(const ResolvedModel& resolved, GroupId group, std::vector<NodeId> calls = {});
/// What the outputs need, back to the inputs or the scope's border. Without a scope, it is the one in which all the
/// names are in sight.
Part partBetween(const ResolvedModel& resolved, std::span<const std::string> inputs,
    std::span<const std::string> outputs, ScopeId scope = {}, std::vector<NodeId> calls = {});

} // namespace scopelens
