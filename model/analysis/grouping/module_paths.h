#pragma once

#include "model/analysis/grouping/flow_graph.h"

#include <map>
#include <string_view>

namespace scopelens::grouping {

using ModuleId = Id<struct ModuleTag>;

/// The tree of modules that the exporter recorded for a scope's nodes, in PyTorch's metadata or in their names.
/// A node without a path takes one from its neighbours. Where most have none, all are in the root.
class ModulePaths {
public:
    static constexpr ModuleId root{0};

    ModulePaths(const Model& model, ScopeId scope, const FlowGraph& graph);

    /// The child of `module` that the vertex lies in; none where it lies directly in `module`.
    ModuleId childToward(ModuleId module, Vertex vertex) const;
    /// Such as "layers.3". A bare number gets its parent's name in front.
    std::string nameOf(ModuleId module) const;

private:
    struct Module {
        ModuleId parent;
        int depth = 0;
        std::string_view name; ///< Into the model.
    };

    ModuleId childCalled(ModuleId parent, std::string_view name);
    ModuleId fromScopeList(std::string_view list);
    ModuleId fromSlashes(std::string_view path);
    ModuleId common(ModuleId first, ModuleId second) const;
    void inferMissing(const FlowGraph& graph);
    void hoistFromEntry(const FlowGraph& graph, Vertex vertex);

    Table<ModuleId, Module> m_modules;
    std::map<std::pair<ModuleId, std::string_view>, ModuleId> m_children;
    std::vector<ModuleId> m_ofVertex;
};

} // namespace scopelens::grouping
