#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/types/inference.h"
#include "model/profile/profile_events.h"

namespace scopelens {

/// A profile, with how it is to be read.
struct ProfileChoice {
    std::shared_ptr<const ProfileEvents> events; ///< Null for none.
    bool skipFirstRun = false;                   ///< Has no effect on a profile of one run.

    bool operator==(const ProfileChoice&) const = default;
};

/// A profile's events, added up on one model. A function has the sums over all its calls.
struct Profile {
    /// One combination of shapes that a node had.
    struct Seen {
        ShapesId shapes;
        std::uint64_t runs = 0;
        std::int64_t firstIteration = -1; ///< The least and the greatest of the nearest loop; -1 outside any.
        std::int64_t lastIteration = -1;
    };

    struct OfNode {
        std::uint64_t runs = 0;
        Microseconds self = 0;  ///< Without its bodies.
        Microseconds total = 0; ///< With them, or with the nodes that it was replaced by.
        KernelId kernel;        ///< The first that stood for it.
        std::vector<Seen> seen; ///< As they first occurred.
    };

    struct OfScope {
        std::optional<std::uint64_t> runs; ///< Absent where the events do not tell.
        Microseconds total = 0;
    };

    struct Unmatched {
        KernelId kernel;
        ScopeId around;            ///< The innermost scope that it is known to lie in.
        bool eitherBranch = false; ///< It fits several bodies alike.
        std::uint64_t runs = 0;
        Microseconds self = 0;
    };

    ProfileChoice choice;
    std::size_t runs = 0; ///< The whole ones that are counted.
    Table<NodeId, OfNode> nodes;
    Table<ScopeId, OfScope> scopes;
    Table<GroupId, Microseconds> groups;
    std::vector<Unmatched> unmatched; ///< The slowest first.

    const ProfileEvents& events() const { return *choice.events; }
    Microseconds total() const { return scopes[Model::main].total; }
    double shareOf(Microseconds time) const
    {
        return static_cast<double>(time) / static_cast<double>(std::max<Microseconds>(total(), 1));
    }
    bool neverRan(ScopeId scope) const { return scopes[scope].runs == 0U; }
};

/// Throws Error where it is the profile of another model, and Cancelled.
std::shared_ptr<const Profile> applyProfile(const ResolvedModel& resolved, const Inference& inference,
    const ProfileChoice& choice, const Progress& progress = {});

} // namespace scopelens
