#include "views/diagram/overlays/error_overlay.h"

#include "model/report/report.h"
#include "model/run/run_text.h"
#include "views/diagram/paint/item_text.h"

namespace scopelens {
namespace {

/// The least error for each level of heat, as a share of the tolerance.
constexpr std::array<double, Theme::heatLevels> errorLevels{0, 0.02, 0.1, 0.4, 1};

} // namespace

ErrorOverlay::ErrorOverlay(const Scene& shown, const TextMetrics& measuring) : Overlay(shown, measuring)
{
    const Model& model = report.model();
    for (const NodeId node : model.nodes.ids()) {
        const double error = m_match.errors[node];
        std::set<Element> holders;
        for (std::vector<NodeId> waiting(error > 0 ? 1 : 0, node); !waiting.empty();) {
            auto cluster = clusterOf(*report.resolved, {waiting.back()});
            for (waiting.pop_back(); cluster && holders.insert(cluster->element()).second;
                cluster = parentOf(*report.resolved, *cluster)) {
                if (const Scope& scope = model[cluster->scope]; !cluster->group && scope.kind == ScopeKind::Function) {
                    extend(waiting, model[scope.function].calls);
                    holders.insert(model[scope.function].calls.begin(), model[scope.function].calls.end());
                }
            }
        }
        for (const Element& holder : holders)
            m_sums[holder] = {m_sums[holder].total + error, std::max(m_sums[holder].worst, error)};
    }
}

ErrorOverlay::Sum ErrorOverlay::sumOf(const ClusterLayout& layout) const
{
    const std::vector<GroupId> boxed = groupsInBox(report.resolved->groups, layout);
    Sum sum;
    for (const Element& element : layout.group ? ElementSet(boxed.begin(), boxed.end()) : ElementSet{layout.scope}) {
        if (const auto found = m_sums.find(element); found != m_sums.end())
            sum = {sum.total + found->second.total, std::max(sum.worst, found->second.worst)};
    }
    return sum;
}

Swatch ErrorOverlay::swatchOf(double error) const
{
    const auto isReached = [&](double level) { return error > level * m_match.tolerance; };
    return theme.heat(std::ranges::count_if(errorLevels | std::views::drop(1), isReached));
}

// The colour is that of the worst node, so that many sound ones never look like one that is at fault.
void ErrorOverlay::toneCluster(const Cluster& cluster, Tone& tone) const
{
    if (!cluster.layout->open)
        tone.swatch = swatchOf(sumOf(*cluster.layout).worst);
}

void ErrorOverlay::toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const
{
    if (const auto* node = std::get_if<NodeId>(&cluster.layout->items[index].element)) {
        const auto inside = m_sums.find(*node);
        tone.swatch = swatchOf(std::max(m_match.errors[*node], inside == m_sums.end() ? 0 : inside->second.worst));
    }
}

QString ErrorOverlay::summaryOf(const Cluster& cluster, double room) const
{
    const Sum sum = cluster.layout->open ? Sum() : sumOf(*cluster.layout);
    if (sum.total == 0)
        return {};
    const QString whole = "errors add up to " + errorText(sum.total);
    return metrics.width(whole, Face::Detail) <= room ? whole : "Σ " + errorText(sum.total);
}

Legend::Entries ErrorOverlay::legend(const QRectF&) const
{
    using Shape = Legend::Entry::Shape;
    Legend::Entries entries{{.sample = Shape::None, .text = "Own error:"}};
    for (std::size_t level = 1; level < errorLevels.size(); ++level)
        entries.push_back({Shape::Box, {theme.heat(level).fill, theme.heat(level).line}, {},
            "over " + errorText(errorLevels.at(level) * m_match.tolerance)
                + (level + 1 == errorLevels.size() ? ", the tolerance" : "")});
    return entries;
}

void ErrorOverlay::describeItem(const Cluster& cluster, ItemIndex index, Attributes& attributes) const
{
    if (const NodeId node = nodeShownBy(report.model(), *cluster.layout, cluster.layout->items[index]);
        node && m_match.errors[node] >= 0)
        attributes.emplace_back("data-error", QString::number(m_match.errors[node]));
}

} // namespace scopelens
