#include "app/gui/picture/navigation_state.h"

#include "model/analysis/address/address.h"
#include "model/analysis/address/resolved_model.h"
#include "model/notes/anchor.h"

namespace scopelens {
namespace {

constexpr std::size_t longestHistory = 100;

class Carrier {
public:
    Carrier(const ResolvedModel& from, const ResolvedModel& to, const IdMap* ids)
        : m_from(from), m_to(to), m_ids(ids), m_finder(to)
    {}

    /// Empty where it is gone.
    Address carry(const Address& old)
    {
        Address address{carry(old.element)};
        FunctionId function;
        for (const NodeId oldCall : old.calls) {
            const Element element = carry(oldCall);
            const auto* call = std::get_if<NodeId>(&element);
            if (!call || !m_to.model[*call].callee)
                return {};
            address.calls.push_back(*call);
            function = m_to.model[*call].callee;
        }
        return !function || function == m_to.model[scopeOf(m_to, address.element)].function ? address : Address();
    }

    std::optional<ClusterKey> carry(const ClusterKey& old)
    {
        const Address address = carry(old.address());
        return address.element == Element() ? std::nullopt : std::optional(clusterAt(m_to, address));
    }

    NavigationState carry(const NavigationState& old)
    {
        NavigationState carried{old.view, carry(old.selection), {}, old.camera};
        if (carried.selection.element == Element())
            carried.cameraOptions = old.cameraOptions;
        carried.trace = traceOf(m_to, carried.selection);
        carried.view.root = old.view.root ? carry(*old.view.root) : std::nullopt;
        carried.view.chosen.clear();
        for (const auto& [cluster, open] : old.view.chosen) {
            if (const auto same = carry(cluster))
                carried.view.chosen[*same] = open;
        }
        carried.view.spread.clear();
        for (const ClusterKey& stack : old.view.spread) {
            if (const auto same = carry(stack))
                carried.view.spread.insert(*same);
        }
        carried.view.unfolded.clear();
        for (const NodeId node : old.view.unfolded) {
            if (const Element same = carry(node); same != Element())
                carried.view.unfolded.insert(std::get<NodeId>(same));
        }
        carried.view.openLists.clear();
        for (const Element& cell : old.view.openLists)
            carried.view.openLists.insert(carry(cell));

        // The new export may have grouped it otherwise.
        if (!std::holds_alternative<GroupId>(carried.selection.element)
            && !std::holds_alternative<ScopeId>(carried.selection.element) && wasShown(old))
            carried.view = revealing(m_to, carried.view, {carried.selection.element}, carried.selection.calls);
        carried.view.excerpt = old.view.root ? ExcerptChoice() : carry(old.view.excerpt);
        return carried;
    }

private:
    /// Empty unless all of it is still there.
    ExcerptChoice carry(ExcerptChoice excerpt)
    {
        if (excerpt.focus) {
            excerpt.focus->centre = carry(excerpt.focus->centre);
            return excerpt.focus->centre.element == Element() ? ExcerptChoice() : excerpt;
        }
        for (Element& element : excerpt.around)
            element = carry(element);
        return excerpt.calls.empty() && !contains(excerpt.around, Element()) ? excerpt : ExcerptChoice();
    }
    bool wasShown(const NavigationState& old) const
    {
        auto cluster = clusterOf(m_from, old.selection);
        while (cluster && (isOpen(m_from, old.view, *cluster) || cluster->group))
            cluster = parentOf(m_from, *cluster);
        return !cluster;
    }

    Element carry(const Element& old)
    {
        const auto* use = std::get_if<ReadId>(&old);
        if (use) {
            const Read& read = m_from.names[*use];
            const Element reader = read.node ? carry(read.node) : carry(read.scope);
            if (const auto* node = std::get_if<NodeId>(&reader);
                node && read.slot < std::ssize(m_to.model[*node].inputs))
                return m_to.names.input(*node, read.slot);
            if (const auto* same = std::get_if<ScopeId>(&reader); same
                && read.slot < std::ssize(m_to.model[*same].outputs)
                && m_to.model[*same].outputs[read.slot].name == nameRead(m_from.model, read))
                return m_to.names.output(*same, read.slot);
        }
        if (const Element same = m_ids ? mapped(*m_ids, use ? m_from.names[*use].value : old) : Element();
            same != Element())
            return same;
        const auto anchor = anchorOf(m_from, old);
        return anchor ? m_finder.find(*anchor) : Element();
    }

    const ResolvedModel& m_from;
    const ResolvedModel& m_to;
    const IdMap* m_ids;
    AnchorFinder m_finder;
};

} // namespace

void History::leave(NavigationState here)
{
    m_future.clear();
    m_past.push_back(std::move(here));
    if (m_past.size() > longestHistory)
        m_past.erase(m_past.begin());
}

NavigationState History::back(NavigationState here)
{
    m_future.push_back(std::move(here));
    return takeLast(m_past);
}

NavigationState History::forward(NavigationState here)
{
    m_past.push_back(std::move(here));
    return takeLast(m_future);
}

void History::carryOver(NavigationState& here, const ResolvedModel& from, const ResolvedModel& to, const IdMap* ids)
{
    Carrier carrier(from, to, ids);
    here = carrier.carry(here);
    for (std::vector<NavigationState>* states : {&m_past, &m_future}) {
        for (NavigationState& state : *states)
            state = carrier.carry(state);
    }
}

} // namespace scopelens
