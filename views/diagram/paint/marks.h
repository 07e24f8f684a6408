#pragma once

#include "model/checks/finding.h"
#include "views/diagram/diagram.h"

namespace scopelens {

struct Report;

inline constexpr double markSize = 15;

/// A badge on the corner of an item, or of the closed cluster that hides it.
struct Mark {
    QPointF centre;
    QRectF target;                    ///< What it is a corner of.
    std::optional<Severity> severity; ///< The worst of its findings; absent for notes.
    std::size_t leader = 0;           ///< The first of its worst entries.
    std::vector<std::size_t> entries; ///< Among the report's findings or the scene's notes.
    Address address;                  ///< What the leader is about, at this place.
    QString words;                    ///< Only of a run's culprit, which has no entries.

    /// From afar a badge is drawn larger than the picture. One that stands beside its target grows away from it.
    QPointF centreWhenGrown(double factor) const
    {
        const QPointF edge(std::clamp(centre.x(), target.left(), target.right()), centre.y());
        return edge + (centre - edge) * factor;
    }
};

/// What a badge shows in the window, such as "2 errors", or from afar "!". An export numbers its badges.
QString markText(const Mark& mark, const Report& report, bool brief);

/// Puts marks wherever an element is in a diagram, and gathers those that fall on one place.
class MarkList {
public:
    explicit MarkList(const Diagram& diagram) : m_diagram(diagram) {}

    /// Without calls, at every call of the element's function.
    void add(const Address& where, std::size_t entry, std::optional<Severity> severity);
    std::vector<Mark> take() { return std::move(m_marks); }

private:
    void addAt(const Address& place, const Address& address, std::size_t entry, std::optional<Severity> severity);
    QRectF rectOf(const Location& location) const;

    const Diagram& m_diagram;
    std::vector<Mark> m_marks;
    std::map<std::pair<ClusterId, std::optional<ItemIndex>>, std::size_t> m_byPlace;
};

} // namespace scopelens
