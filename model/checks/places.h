#pragma once

#include "model/analysis/structure.h"
#include "model/checks/finding.h"

namespace scopelens {

inline Place placeOf(const Structure& structure, ValueId id)
{
    const Value& value = structure.model[id];
    return {id, value.scope, value.node, value.name};
}

inline Place placeOf(const Structure& structure, ReadId id)
{
    const Read& read = structure.names[id];
    return {id, read.scope, read.node, nameRead(structure.model, read)};
}

/// `name` is what the finding is about at that node or scope.
inline Place placeOf(const Structure& structure, NodeId id, std::string name = {})
{
    return {id, structure.model[id].scope, id, std::move(name)};
}

inline Place placeOf(const Structure& /*structure*/, ScopeId id, std::string name = {})
{
    return {id, id, {}, std::move(name)};
}

} // namespace scopelens
