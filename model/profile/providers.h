#pragma once

#include "model/analysis/roles/roles.h"
#include "model/profile/profile.h"

namespace scopelens {

using ProviderId = Id<struct ProviderTag>;

/// Which of ONNX Runtime's execution providers runs each node, by a profile or else by an .ort file.
struct Providers {
    /// A node reads what another provider has made.
    struct Crossing {
        ReadId read;
        ProviderId from;
        ProviderId to;
        bool inLoop = false;
        std::optional<std::uint64_t> bytes; ///< For one read; from a profile, the most that occurred.
    };

    /// What lies in a node with its bodies, in a scope or in a group.
    struct Share {
        std::uint64_t providers = 0; ///< A bit for each.
        std::size_t crossings = 0;

        Share& operator+=(const Share& other);
    };

    Table<ProviderId, std::string> names; ///< The CPU's first.
    Table<NodeId, ProviderId> ofNode;     ///< Empty without any.
    std::vector<Crossing> crossings;      ///< Captures in loops first, then others in loops, each by size.
    // Empty unless there are several providers.
    Table<NodeId, Share> inNodes;
    Table<ScopeId, Share> inScopes;
    Table<GroupId, Share> inGroups;

    bool areSeveral() const { return names.size() > 1; }
    ProviderId of(NodeId node) const { return node && !ofNode.empty() ? ofNode[node] : ProviderId(); }
    /// Such as "CUDA".
    QString briefName(ProviderId provider) const;
};

/// `profile` may be null. Adds the placeholders of each provider's part to `roles`.
Providers findProviders(const ResolvedModel& resolved, const Types& types, const Profile* profile, Roles& roles);

} // namespace scopelens
