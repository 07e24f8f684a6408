#pragma once

#include "model/diff/pairing.h"
#include "views/diagram/diagram.h"

namespace scopelens {

/// Carries what happens in the picture of one side over to that of the other.
class Mirror {
public:
    Mirror(const Pairing& pairing, Side from) : m_pairing(pairing), m_from(from) {}

    /// The same thing, or else the nearest; the empty element where there is none.
    Address operator()(const Address& address) const;
    /// Absent where the other side has no such cluster.
    std::optional<ClusterKey> operator()(const ClusterKey& cluster) const;
    /// Does to the other side's view what was done between two views of this side.
    ViewState follow(ViewState other, const ViewState& from, const ViewState& to) const;

private:
    const ResolvedModel& here() const { return *m_pairing.resolved[m_from]; }
    const ResolvedModel& there() const { return *m_pairing.resolved[opposite(m_from)]; }
    GroupId groupLike(GroupId group) const;
    CallPath callsLike(const CallPath& calls) const;
    ElementSet elementsLike(const ElementSet& elements) const;

    const Pairing& m_pairing;
    Side m_from;
};

/// Takes points of one side's diagram to the other's, smoothly, so that partners come to lie at the same place.
class Alignment {
public:
    Alignment() = default;
    Alignment(const Pairing& pairing, Both<const Diagram*> diagrams);

    QPointF operator()(Side from, QPointF point) const;

private:
    std::vector<Both<QPointF>> m_landmarks;
};

} // namespace scopelens
