#include "views/export/svg_links.h"

#include "views/diagram/paint/highlight.h"
#include "views/diagram/paint/scene_renderer.h"
#include "views/export/svg_surface.h"

#include "model/support/overloaded.h"
#include <numeric>

namespace scopelens {

int pageNumberOf(const ResolvedModel& resolved, const Element& element)
{
    const Model& model = resolved.model;
    // In the order of Element's alternatives.
    const std::array<std::size_t, std::variant_size_v<Element>> counts{0, model.scopes.size(), model.nodes.size(),
        model.values.size(), resolved.names.reads().size(), resolved.groups.size()};
    const std::size_t before = std::accumulate(counts.begin(), counts.begin() + element.index(), std::size_t{0});
    return std::visit(Overloaded{[](std::monostate) { return -1; },
                          [&](auto id) { return id ? static_cast<int>(before + id.index()) : -1; }},
        element);
}

SvgLinks::SvgLinks(const SceneRenderer& renderer, const Cluster& cluster, SvgSurface& svg)
    : m_renderer(renderer), m_resolved(*renderer.diagram().resolved), m_cluster(cluster), m_svg(svg),
      m_shown(cluster.layout->items.size())
{
    const std::vector<Item>& items = cluster.layout->items;
    // A hidden cell follows its list, and a title its frame.
    std::vector<ItemIndex> standIns(items.size());
    for (ItemIndex index = 1; index < items.size(); ++index) {
        const Item& item = items[index];
        const bool isPart = (item.hidden && item.kind != Item::Kind::Port) || item.isTitle();
        standIns[index] = isPart ? standIns[index - 1] : index;
    }
    for (const auto& [element, item] : cluster.layout->anchors)
        m_shown[standIns[item]].push_back(element);
}

void SvgLinks::writeNumbers(std::string_view attribute, const ElementSet& elements) const
{
    QStringList numbers;
    for (const Element& element : elements) {
        if (const int number = pageNumberOf(m_resolved, element); number >= 0)
            numbers += QString::number(number);
    }
    if (!numbers.isEmpty())
        m_svg.attribute(attribute, numbers.join(u' '));
}

void SvgLinks::describeCluster() const
{
    const std::vector<GroupId> boxed = groupsInBox(m_resolved.groups, *m_cluster.layout);
    writeNumbers("data-element", {m_cluster.key.element()});
    writeNumbers(
        "data-shows", boxed.empty() ? ElementSet{m_cluster.key.scope} : ElementSet(boxed.begin(), boxed.end()));
}

void SvgLinks::describeItem(ItemIndex index) const
{
    const Item& item = m_cluster.layout->items[index];
    Element picked = item.element;
    if (item.kind == Item::Kind::CallToggle)
        picked = m_resolved.model[m_resolved.model[std::get<NodeId>(item.element)].callee].body;
    else if (item.hidesCells() || picked == Element())
        picked = m_cluster.key.element();
    writeNumbers("data-element", {picked});
    writeNumbers("data-shows", m_shown[index]);
}

void SvgLinks::writeWire(const Wire& wire, bool highlighted, bool latent) const
{
    ElementSet values(wire.bundled.begin(), wire.bundled.end());
    values.emplace_back(wire.value);
    m_svg.openGroup(latent ? "wire latent" : "wire");
    writeNumbers("data-values", values);
    // A binding belongs to every trace of its value.
    if (wire.kind == Wire::Kind::Data || wire.kind == Wire::Kind::Capture)
        writeNumbers("data-target", {wire.target});
    m_svg.enterGroup();
    m_renderer.drawWire(m_svg, m_cluster, wire, highlighted || latent);
    m_svg.closeGroup();
}

void SvgLinks::writeHiddenLines() const
{
    const ClusterLayout& layout = *m_cluster.layout;
    for (const HiddenLine& line : layout.hiddenLines | std::views::take(mostDrawnLines))
        writeWire(wireOf(layout, line, m_renderer.diagram().axes), false, true);
}

} // namespace scopelens
