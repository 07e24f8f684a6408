#include "app/gui/document/standpoint.h"

#include "model/analysis/structure.h"
#include "model/notes/anchor.h"
#include "views/diagram/spots.h"

namespace scopelens {
namespace {

constexpr std::size_t longestHistory = 100;

class Carrier {
public:
    Carrier(const Structure& from, const Structure& to) : m_from(from), m_to(to), m_finder(to) {}

    /// Empty where it is gone.
    Spot carry(const Spot& old)
    {
        Spot spot{carry(old.subject)};
        FunctionId function;
        for (const NodeId oldCall : old.calls) {
            const Subject subject = carry(oldCall);
            const auto* call = std::get_if<NodeId>(&subject);
            if (!call || !m_to.model[*call].callee)
                return {};
            spot.calls.push_back(*call);
            function = m_to.model[*call].callee;
        }
        return !function || function == m_to.model[scopeOf(m_to, spot.subject)].function ? spot : Spot();
    }

    std::optional<ClusterKey> carry(const ClusterKey& old)
    {
        const Spot spot = carry(spotOf(old));
        return spot.subject == Subject() ? std::nullopt : std::optional(clusterAt(m_to, spot));
    }

    Standpoint carry(const Standpoint& old)
    {
        Standpoint carried{old.view, carry(old.selection), {}, old.camera};
        carried.trace = traceOf(m_to, carried.selection);
        carried.view.root = old.view.root ? carry(*old.view.root) : std::nullopt;
        carried.view.chosen.clear();
        for (const auto& [cluster, open] : old.view.chosen) {
            if (const auto same = carry(cluster))
                carried.view.chosen[*same] = open;
        }
        return carried;
    }

private:
    Subject carry(const Subject& old)
    {
        if (const auto* id = std::get_if<ReadId>(&old); id && m_from.names[*id].node) {
            const Read& read = m_from.names[*id];
            const Subject reader = carry(read.node);
            const auto* node = std::get_if<NodeId>(&reader);
            if (node && read.slot < std::ssize(m_to.model[*node].inputs))
                return m_to.names.input(*node, read.slot);
        }
        const auto anchor = anchorOf(m_from, old);
        return anchor ? m_finder.find(*anchor) : Subject();
    }

    const Structure& m_from;
    const Structure& m_to;
    AnchorFinder m_finder;
};

Standpoint step(std::vector<Standpoint>& from, std::vector<Standpoint>& to, Standpoint here)
{
    to.push_back(std::move(here));
    Standpoint there = std::move(from.back());
    from.pop_back();
    return there;
}

} // namespace

void History::leave(Standpoint here)
{
    m_future.clear();
    m_past.push_back(std::move(here));
    if (m_past.size() > longestHistory)
        m_past.erase(m_past.begin());
}

Standpoint History::back(Standpoint here)
{
    return step(m_past, m_future, std::move(here));
}

Standpoint History::forward(Standpoint here)
{
    return step(m_future, m_past, std::move(here));
}

void History::carryOver(Standpoint& here, const Structure& from, const Structure& to)
{
    Carrier carrier(from, to);
    here = carrier.carry(here);
    for (std::vector<Standpoint>* standpoints : {&m_past, &m_future}) {
        for (Standpoint& standpoint : *standpoints)
            standpoint = carrier.carry(standpoint);
    }
}

} // namespace scopelens
