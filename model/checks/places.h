#pragma once

#include "model/analysis/resolved_model.h"
#include "model/checks/finding.h"

namespace scopelens {

inline Place placeOf(const ResolvedModel& resolved, ValueId id)
{
    const Value& value = resolved.model[id];
    return {id, value.scope, value.node, value.name};
}

inline Place placeOf(const ResolvedModel& resolved, ReadId id)
{
    const Read& read = resolved.names[id];
    return {id, read.scope, read.node, nameRead(resolved.model, read)};
}

/// `name` is what the finding is about at that node or scope.
inline Place placeOf(const ResolvedModel& resolved, NodeId id, std::string name = {})
{
    return {id, resolved.model[id].scope, id, std::move(name)};
}

inline Place placeOf(const ResolvedModel& /*structure*/, ScopeId id, std::string name = {})
{
    return {id, id, {}, std::move(name)};
}

} // namespace scopelens
