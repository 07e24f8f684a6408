#pragma once

#include "views/diagram/view_state.h"

#include <set>

namespace scopelens::compose {

/// The part of a model that is drawn: all of it, or an element set with its near neighbours and the
/// clusters around them.
class Excerpt {
public:
    Excerpt(const ResolvedModel& resolved, const ExcerptChoice& choice);

    bool whole() const { return m_whole; }
    bool has(const Element& element) const { return m_whole || m_elements.contains(element); }
    /// Whether it makes or reads what was chosen, and is no mere neighbour.
    bool isAbout(NodeId node) const { return m_ends.contains(node); }
    bool opens(const ClusterKey& cluster) const { return m_open.contains(cluster); }

private:
    void addChosen(const Element& element);
    void addWithNeighbours(NodeId node);
    void addValue(ValueId value);
    void addRead(ReadId read);
    void add(const Element& element);

    const ResolvedModel& m_resolved;
    bool m_whole;
    bool m_neighbours;
    CallPath m_calls;
    std::set<Element> m_elements;
    std::set<NodeId> m_ends;
    std::set<ClusterKey> m_open;
};

} // namespace scopelens::compose
