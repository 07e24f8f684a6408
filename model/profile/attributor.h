#pragma once

#include "model/profile/attribution.h"
#include "model/profile/kernel_matcher.h"

namespace scopelens {

/// The state of attributeEvents(). The end of a file that is cut off is handled in unfinished_run.cpp.
class Attributor {
public:
    Attributor(const ResolvedModel& resolved, const Inference& inference, Profile& profile, const Progress& progress)
        : m_resolved(resolved), m_model(resolved.model), m_inference(inference), m_profile(profile),
          m_events(profile.events()), m_progress(progress), m_matcher(m_model, m_events)
    {}

    Attribution run() &&;

private:
    using Event = ProfileEvents::Event;
    using Events = std::vector<const Event*>;

    void countRuns(ScopeId scope, std::uint64_t runs);
    /// Those that the nodes fit best.
    std::vector<ScopeId> bestOf(std::span<const ScopeId> scopes, std::span<const Event* const> nodes);
    void addPass(ScopeId scope, const Event& pass);
    void addNodes(ScopeId graph, std::span<const Event* const> events);
    template <class Visit> void forEachLink(ScopeId graph, NodeId node, Visit visit);
    Microseconds selfTimeOf(const Event& event) const;
    void addNode(NodeId node, const Event& event);
    void addBodies(NodeId owner, const Event& event);
    /// Whether optimizing can leave nothing of it.
    bool mayVanish(ScopeId scope) const;
    /// Where it is not known which, it lists the pass's nodes as unmatched.
    ScopeId bodyOf(NodeId owner, const Event& pass);
    void addUnmatched(ScopeId around, const Event& event, bool eitherBranch, bool fits);
    /// The bodies in a scope, at any depth, and those in functions.
    const std::vector<ScopeId>& bodiesBelow(ScopeId outer);
    /// For a pass whose owner is unmatched or missing. Returns its scope, if the nodes fit just one.
    ScopeId addPassSomewhere(ScopeId around, const Event& pass, bool eitherBranch);
    void addUnfinishedRun(const Events& loose);
    bool fitsMain(const Event& pass);

    const ResolvedModel& m_resolved;
    const Model& m_model;
    const Inference& m_inference;
    Profile& m_profile;
    const ProfileEvents& m_events;
    const Progress& m_progress;
    KernelMatcher m_matcher;
    Attribution m_result;

    std::map<ScopeId, std::vector<ScopeId>> m_bodiesBelow;
    Iterations m_iterations;
    std::int64_t m_iteration = -1; ///< Of the nearest loop.
    std::unordered_map<std::uint64_t, std::size_t> m_seen;
    std::map<std::pair<KernelId, ScopeId>, std::size_t> m_unmatched;
};

} // namespace scopelens
