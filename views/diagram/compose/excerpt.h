#pragma once

#include "views/diagram/view_state.h"

#include <set>

namespace scopelens::compose {

/// The part of a model that is drawn: all of it, or a spotlight with its near neighbours and the
/// clusters around them.
class Excerpt {
public:
    Excerpt(const Structure& structure, const Spotlight& around);

    bool whole() const { return m_whole; }
    bool has(const Subject& subject) const { return m_whole || m_subjects.contains(subject); }

private:
    void addWithNeighbours(NodeId node);
    void addValue(ValueId value);
    void addRead(ReadId read);
    void add(const Subject& subject);

    const Structure& m_structure;
    bool m_whole;
    std::set<Subject> m_subjects;
};

} // namespace scopelens::compose
