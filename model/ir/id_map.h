#pragma once

#include "model/ir/ids.h"

namespace scopelens {

struct Model;

/// Where the parts of a model are in an edited copy of it. A part that is gone maps to none.
struct IdMap {
    Table<ScopeId, ScopeId> scopes;
    Table<NodeId, NodeId> nodes;
    Table<ValueId, ValueId> values;

    static IdMap identity(const Model& model);

    ScopeId operator[](ScopeId id) const { return id ? scopes[id] : id; }
    NodeId operator[](NodeId id) const { return id ? nodes[id] : id; }
    ValueId operator[](ValueId id) const { return id ? values[id] : id; }

    /// The map of two edits in a row.
    IdMap then(const IdMap& next) const;
    /// From the copy back to the original.
    IdMap inverse(const Model& copy) const;
};

} // namespace scopelens
