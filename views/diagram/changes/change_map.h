#pragma once

#include "model/diff/comparison.h"
#include "views/diagram/theme.h"

#include <set>

namespace scopelens {

inline constexpr std::array allDeltas{Delta::Added, Delta::Removed, Delta::Changed};

struct DeltaCounts {
    std::array<std::size_t, allDeltas.size() + 1> counts{};

    std::size_t& operator[](Delta delta) { return counts.at(static_cast<std::size_t>(delta)); }
    std::size_t operator[](Delta delta) const { return counts.at(static_cast<std::size_t>(delta)); }
};

/// Where the changes of a comparison fall in one of its models. Renames fall nowhere: they would cover all else.
class ChangeMap {
public:
    ChangeMap(std::shared_ptr<const Comparison> comparison, Side side);

    const Comparison& comparison() const { return *m_comparison; }
    Side side() const { return m_side; }
    const ResolvedModel& resolved() const { return *m_comparison->pairing->resolved[m_side]; }

    bool has(Delta delta) const { return m_total[delta] > 0; }
    Delta deltaOf(const Element& element) const;
    /// The changes in a scope or a group, at any depth.
    DeltaCounts countsIn(const Element& cluster) const;
    /// The layers of stacks that have not changed in the same way as the layer before them.
    std::set<GroupId> splits() const;
    /// Its elements on this side; where it has none, what stands nearest to those of the other side.
    ElementSet elementsOf(const Change& change) const;

private:
    struct Holder {
        DeltaCounts counts;
        Digest changes = 0;             ///< Of their wording.
        const Change* latest = nullptr; ///< So that each counts once.
    };

    void mark(const Element& element, Delta delta);
    void count(const Change& change, const Element& element, Delta delta);
    void markLoneScopes();
    void markLoneGroups();

    std::shared_ptr<const Comparison> m_comparison;
    Side m_side;
    DeltaCounts m_total;
    Table<ScopeId, Delta> m_scopes;
    Table<NodeId, Delta> m_nodes;
    Table<ValueId, Delta> m_values;
    Table<ReadId, Delta> m_reads;
    Table<GroupId, Delta> m_groups;
    Table<ScopeId, Holder> m_inScopes;
    Table<GroupId, Holder> m_inGroups;
};

} // namespace scopelens
