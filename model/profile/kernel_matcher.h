#pragma once

#include "model/analysis/tracing/runtime_names.h"
#include "model/ir/model.h"
#include "model/profile/profile_events.h"

#include <unordered_map>

namespace scopelens {

/// Finds the node that a kernel stands for, given the graph that the runtime ran it in.
class KernelMatcher {
public:
    struct Match {
        NodeId node;    ///< None where no one node fits. It may lie in a branch that was folded or a function inlined.
        int weight = 0; ///< How much agrees.
    };
    /// How a scope whose nodes were moved hangs in the graph that ran them.
    struct Link {
        ScopeId outer;
        NodeId holder; ///< None for a function with several calls.
    };

    KernelMatcher(const Model& model, const ProfileEvents& profile);

    Match match(ScopeId graph, KernelId kernel);
    /// For each branch and function that the runtime could have merged into the graph.
    const std::unordered_map<ScopeId, Link>& linksOf(ScopeId graph);
    /// Whether it may belong to the model even if no node is called so.
    bool isMadeUp(KernelId kernel) const { return m_names.isMadeUp(squeezedName(m_profile.kernels[kernel].name)); }
    /// The nodes that have events in a run without optimizations.
    std::size_t kernelsIn(ScopeId scope) const { return m_indexed[scope].size(); }

private:
    Match find(ScopeId graph, KernelId id);
    std::vector<NodeId> originsOf(const ProfileEvents::Kernel& kernel) const;

    const Model& m_model;
    const ProfileEvents& m_profile;
    RuntimeNames m_names;
    Table<ScopeId, std::unordered_map<std::int64_t, NodeId>> m_indexed;
    Table<NodeId, std::int64_t> m_indices;
    std::unordered_map<std::string_view, std::vector<NodeId>> m_unnamedInFunctions; ///< By operator.
    Table<KernelId, std::optional<std::vector<NodeId>>> m_origins;
    std::unordered_map<std::uint64_t, Match> m_matches;
    std::unordered_map<ScopeId, std::unordered_map<ScopeId, Link>> m_links;
};

} // namespace scopelens
