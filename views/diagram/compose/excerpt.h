#pragma once

#include "views/diagram/view_state.h"

#include <set>

namespace scopelens::compose {

/// The part of a model that is drawn: all of it, or an element set with its near neighbours and the
/// clusters around them.
class Excerpt {
public:
    Excerpt(const ResolvedModel& resolved, const ElementSet& around);

    bool whole() const { return m_whole; }
    bool has(const Element& element) const { return m_whole || m_elements.contains(element); }

private:
    void addWithNeighbours(NodeId node);
    void addValue(ValueId value);
    void addRead(ReadId read);
    void add(const Element& element);

    const ResolvedModel& m_resolved;
    bool m_whole;
    std::set<Element> m_elements;
};

} // namespace scopelens::compose
