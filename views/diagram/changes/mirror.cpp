#include "views/diagram/changes/mirror.h"

#include "model/analysis/address/address.h"

namespace scopelens {
namespace {

constexpr std::size_t mostSamples = 64;
constexpr std::size_t mostLandmarks = 2000;

} // namespace

/// The smallest group that holds the partners of most of its nodes.
GroupId Mirror::groupLike(GroupId group) const
{
    const std::vector<NodeId> nodes = here().groups.nodesWithin(group);
    const Groups& groups = there().groups;
    std::map<GroupId, std::size_t> votes;
    std::size_t voters = 0;
    for (std::size_t index = 0; index < nodes.size(); index += nodes.size() / mostSamples + 1) {
        if (!m_pairing.nodes.of(m_from, nodes[index]) && !m_pairing.replacementOf(m_from, nodes[index]))
            continue;
        const NodeId partner = nodeOf(there(), m_pairing.counterpart(m_from, nodes[index]));
        voters += partner ? 1 : 0;
        for (GroupId holder = groups.of(partner); holder; holder = groups[holder].parent)
            ++votes[holder];
    }
    GroupId best;
    for (const auto& [holder, count] : votes) {
        if (2 * count > voters && groups[holder].name == here().groups[group].name)
            return holder;
        if (4 * count >= 3 * voters && (!best || groups[holder].size < groups[best].size))
            best = holder;
    }
    return best;
}

CallPath Mirror::callsLike(const CallPath& calls) const
{
    CallPath partners;
    for (const NodeId call : calls) {
        const NodeId partner = m_pairing.nodes.of(m_from, call);
        if (!partner || !there().model[partner].callee)
            return {};
        partners.push_back(partner);
    }
    return partners;
}

Address Mirror::operator()(const Address& address) const
{
    Element element = m_pairing.counterpart(m_from, address.element);
    if (const auto* group = std::get_if<GroupId>(&address.element)) {
        const GroupId partner = groupLike(*group);
        element =
            partner ? Element(partner) : m_pairing.counterpart(m_from, here().groups.firstNodeOf(here().model, *group));
    }
    // What was in a function that has been inlined is where its call went.
    if (element == Element() && !address.calls.empty())
        return (*this)(Address{address.calls.front()});
    return element == Element() ? Address() : addressNear(there(), element, callsLike(address.calls));
}

std::optional<ClusterKey> Mirror::operator()(const ClusterKey& cluster) const
{
    const CallPath calls = callsLike(cluster.calls);
    const GroupId group = cluster.group ? groupLike(cluster.group) : GroupId();
    const ScopeId scope = cluster.group ? ScopeId() : m_pairing.scopes.of(m_from, cluster.scope);
    if ((!group && !scope) || calls.size() != cluster.calls.size())
        return std::nullopt;
    return clusterOf(there(), {group ? Element(group) : Element(scope), calls});
}

ElementSet Mirror::elementsLike(const ElementSet& elements) const
{
    auto partners =
        transformed<ElementSet>(elements, [&](const Element& element) { return (*this)(Address{element}).element; });
    std::erase(partners, Element());
    return partners;
}

ViewState Mirror::follow(ViewState other, const ViewState& from, const ViewState& to) const
{
    if (from.root != to.root)
        other.root = to.root ? (*this)(*to.root) : std::nullopt;

    std::set<ClusterKey> touched;
    for (const ViewState* view : {&from, &to}) {
        for (const auto& [cluster, open] : view->chosen)
            touched.insert(cluster);
    }
    const bool startsAnew = std::tie(from.openDepth, from.groupsOpen, from.functionsOpen)
        != std::tie(to.openDepth, to.groupsOpen, to.functionsOpen);
    if (startsAnew) {
        other.chosen.clear();
        std::tie(other.openDepth, other.groupsOpen, other.functionsOpen) =
            std::tie(to.openDepth, to.groupsOpen, to.functionsOpen);
    }
    // Closing first, so that whatever opens keeps its way there open.
    for (const bool open : {false, true}) {
        for (const ClusterKey& cluster : touched) {
            if (isOpen(here(), to, cluster) != open || (!startsAnew && isOpen(here(), from, cluster) == open))
                continue;
            const std::optional<ClusterKey> partner = (*this)(cluster);
            if (partner && open)
                other = revealing(there(), other, {partner->element()}, partner->calls);
            else if (partner)
                other.chosen[*partner] = false;
        }
    }
    for (const ClusterKey& stack : to.spread) {
        if (const auto partner = from.spread.contains(stack) ? std::nullopt : (*this)(stack))
            other.spread.insert(*partner);
    }
    for (const NodeId node : to.unfolded) {
        if (const NodeId partner = m_pairing.nodes.of(m_from, node); partner && there().arithmetic.rowOf(partner))
            other.unfolded.insert(partner);
    }
    if (from.excerpt != to.excerpt || !to.excerpt.empty())
        other.excerpt = {elementsLike(to.excerpt.around), callsLike(to.excerpt.calls), to.excerpt.neighbours};
    return other;
}

Alignment::Alignment(const Pairing& pairing, Both<const Diagram*> diagrams)
{
    const Diagram& before = *diagrams[Before];
    std::size_t items = 0;
    for (const Cluster& cluster : before.clusters)
        items += cluster.layout->items.size() + 1;
    const std::size_t stride = items / mostLandmarks + 1;
    const Mirror mirror(pairing, Before);
    const auto add = [&](const QRectF& rect, const Address& address) {
        if (const auto location = diagrams[After]->locate(mirror(address));
            location && (location->item || !diagrams[After]->clusters[location->cluster].layout->open))
            m_landmarks.push_back({rect.center(), location->rect.center()});
    };
    std::size_t seen = 0;
    for (const Cluster& cluster : before.clusters) {
        if (!cluster.layout->open && seen++ % stride == 0)
            add(cluster.rect(), cluster.key.address());
        for (const Item& item : cluster.layout->items) {
            const auto* node = std::get_if<NodeId>(&item.element);
            if (item.kind == Item::Kind::Node && seen++ % stride == 0 && node
                && (pairing.nodes.of(Before, *node) || pairing.replacementOf(Before, *node)))
                add(item.rect.translated(cluster.corner), {item.element, cluster.key.calls});
        }
    }
    if (m_landmarks.empty())
        m_landmarks.push_back(forBoth([&](Side side) { return QRectF(QPointF(), diagrams[side]->size).center(); }));
}

/// Shepard's interpolation: each landmark pulls by its own offset, and the near ones much more than the far.
QPointF Alignment::operator()(Side from, QPointF point) const
{
    constexpr double softening = 60 * 60;
    QPointF offset;
    double weights = 0;
    for (const Both<QPointF>& landmark : m_landmarks) {
        const QPointF away = landmark[from] - point;
        const double weight = std::pow(QPointF::dotProduct(away, away) / softening + 1, -3);
        offset += (landmark[opposite(from)] - landmark[from]) * weight;
        weights += weight;
    }
    return weights > 0 ? point + offset * (1 / weights) : point;
}

} // namespace scopelens
