#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/checks/finding.h"

namespace scopelens {

inline Place placeOf(const ResolvedModel& resolved, ValueId id)
{
    const Value& value = resolved.model[id];
    return {id, value.scope, value.node, std::string(value.name)};
}

inline Place placeOf(const ResolvedModel& resolved, ReadId id)
{
    const Read& read = resolved.names[id];
    return {id, read.scope, read.node, std::string(nameRead(resolved.model, read))};
}

/// `name` is what the finding is about at that node or scope.
inline Place placeOf(const ResolvedModel& resolved, NodeId id, std::string_view name = {})
{
    return {id, resolved.model[id].scope, id, std::string(name)};
}

inline Place placeOf(const ResolvedModel& /*resolved*/, ScopeId id, std::string_view name = {})
{
    return {id, id, {}, std::string(name)};
}

} // namespace scopelens
