#include "views/diagram/overlays/run_overlay.h"

#include "model/report/report.h"
#include "model/run/run_text.h"
#include "model/support/plain_text.h"
#include "views/diagram/paint/item_text.h"
#include "views/diagram/paint/shape_text.h"

namespace scopelens {
namespace {

constexpr double stepperHeight = 17;
constexpr double stepperButton = 15;
constexpr std::uint64_t mostLabelledElements = 4;

/// Findings and notes have a box's corners and its lines the middle, so this takes the side that hides less.
QPointF roomBeside(const Diagram& diagram, const Mark& mark, double textWidth)
{
    constexpr double gap = 11;
    const auto hiddenAt = [&](double x) {
        const QRectF rect(x - textWidth / 2, mark.target.center().y() - markSize / 2, textWidth, markSize);
        double hidden = rect.left() < 0 || rect.right() > diagram.size.width() ? textWidth : 0;
        if (const auto location = diagram.locate(mark.address)) {
            const Cluster& cluster = diagram.clusters[location->cluster];
            for (const Item& item : cluster.layout->items)
                hidden += rect.intersected(item.rect.translated(cluster.corner)).width();
        }
        return hidden;
    };
    const double left = mark.target.left() - gap - textWidth / 2;
    const double right = mark.target.right() + gap + textWidth / 2;
    return {hiddenAt(left) <= hiddenAt(right) ? left : right, mark.target.center().y()};
}

} // namespace

const Moment::Place& RunOverlay::placeOf(const Cluster& cluster) const
{
    const auto [found, isNew] = m_places.try_emplace(&cluster);
    if (isNew)
        found->second = m_moment.placeOf(cluster.key.scope, cluster.key.calls);
    return found->second;
}

void RunOverlay::toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const
{
    const Item& item = cluster.layout->items[index];
    const FrameId frame = placeOf(cluster).frame;
    const auto* node = std::get_if<NodeId>(&item.element);
    if (!frame || !node || item.kind != Item::Kind::Node || m_run.plan.nodes.empty())
        return;
    bool isComputed = Address{*node, cluster.key.calls} == m_culprit.place && frame == m_culprit.frame;
    for (const ValueId output : report.model()[*node].outputs) {
        const std::optional<Sample> sample = m_run.sample(frame, output);
        isComputed = isComputed || sample;
        if (sample && sample->nans > 0 && !m_run.match)
            tone.swatch = theme.severity(Severity::Error);
    }
    tone.dimmed = tone.dimmed || (!isComputed && m_run.end != Run::End::Ran);
}

QString RunOverlay::summaryOf(const Cluster& cluster, double room) const
{
    const Moment::Place& place = placeOf(cluster);
    if (cluster.layout->group || !place.instance || m_run.end == Run::End::Refused)
        return {};
    const Instance& instance = m_run.plan.instances[place.instance];
    if (!instance.owner || report.model()[instance.owner].callee || !m_moment.placeOf(instance.parent).frame)
        return {};
    const std::uint64_t entries = m_run.entries[place.instance];
    const std::uint64_t chances = m_run.entries[instance.parent];
    const auto fitting = [&](const QString& whole, const QString& brief) {
        return metrics.width(whole, Face::Detail) <= room ? whole : brief;
    };
    if (entries == 0)
        return "never ran";
    if (place.isDropped)
        return "not kept";
    if (instance.iterates)
        return entries == place.trips && entries > 1 && cluster.layout->open
            ? QString()
            : fitting("ran " + rounded(entries) + (chances > 1 ? "× in all" : "×"), rounded(entries) + u'×');
    return chances == 1 ? "taken"
                        : fitting("taken " + rounded(entries) + " of " + rounded(chances) + " times",
                              "taken " + rounded(entries) + u'×');
}

QString RunOverlay::labelOf(const Cluster& cluster, ValueId value, double room) const
{
    const std::optional<Sample> sample = m_run.sample(placeOf(cluster).frame, value);
    if (!sample || sample->stored)
        return {};
    const auto fits = [&](const QString& text) { return metrics.width(text, Face::Detail) <= room; };
    if (sample->type.kind != Type::Kind::Tensor)
        return metrics.elided(
            sample->type.kind == Type::Kind::Sequence ? counted(sample->items.size(), "item") : "empty", Face::Detail,
            room);
    const bool isShortList = !isFloat(sample->type.element) && sample->type.shape && sample->type.shape->size() == 1;
    if (const QString elements = elementsText(m_run, *sample, isShortList ? mostLabelledElements : 1);
        !elements.isEmpty() && fits("= " + elements))
        return "= " + elements;
    return fittedType(report, sample->type, metrics, room);
}

QRectF RunOverlay::Stepper::button(int direction) const
{
    return {direction < 0 ? rect.left() : rect.right() - stepperButton, rect.top(), stepperButton, rect.height()};
}

std::optional<RunOverlay::Stepper> RunOverlay::stepperOf(const Cluster& cluster) const
{
    const ClusterLayout& layout = *cluster.layout;
    const Moment::Place& place = placeOf(cluster);
    if (layout.group || !place.instance || !m_run.plan.instances[place.instance].iterates
        || m_run.entries[place.instance] < 2 || place.trips == 0)
        return std::nullopt;
    // It lies on the title, which is the one place that no line crosses. Its width is the same at every step.
    const QString last = grouped(place.trips - 1);
    const double left = layout.titleRect.left() + layout.titleRect.height();
    const double room = (layout.open ? layout.titleRect.right() : layout.size.width() - 3) - left;
    const auto widthWith = [&](const QString& word) {
        return metrics.width(word + QString(last.size(), u'0') + " of 0–" + last, Face::Detail) + 2 * stepperButton + 6;
    };
    const QString word =
        widthWith("iteration ") <= std::max(room, layout.open ? layout.size.width() / 2 : 0) ? "iteration " : "";
    return Stepper{place, word + grouped(place.ordinal) + " of 0–" + last,
        {left, layout.titleRect.center().y() - stepperHeight / 2, std::max(room, widthWith(word)), stepperHeight}};
}

void RunOverlay::drawOverCluster(Surface& surface, const Cluster& cluster) const
{
    const std::optional<Stepper> stepper = stepperOf(cluster);
    if (!stepper)
        return;
    surface.box(stepper->rect, stepperHeight / 2, {theme.background(), theme.selection()});
    surface.text(stepper->rect.center(), stepper->text, Face::Detail, theme.text(), Align::Middle);
    for (const int direction : {-1, 1}) {
        const QPointF centre = stepper->button(direction).center() - QPointF(direction, 0);
        const bool leadsOn = m_moment.stepped(stepper->place.instance, direction) != m_moment;
        surface.triangle(centre + QPointF(3 * direction, 0), centre + QPointF(-3 * direction, -4),
            centre + QPointF(-3 * direction, 4), leadsOn ? theme.selection() : theme.cluster(0).line);
    }
}

std::optional<Moment> RunOverlay::stepAt(const Cluster& cluster, QPointF point) const
{
    constexpr double slack = 3;
    const std::optional<Stepper> stepper = stepperOf(cluster);
    for (const int direction : {-1, 1}) {
        if (stepper && stepper->button(direction).marginsAdded(QMarginsF() + slack).contains(point))
            return m_moment.stepped(stepper->place.instance, direction);
    }
    return std::nullopt;
}

std::vector<Mark> RunOverlay::marks() const
{
    MarkList list(diagram);
    if (m_culprit)
        list.add(m_culprit.place, 0, Severity::Error);
    std::vector<Mark> marks = list.take();
    const Iteration iteration = m_run.iterationOf(m_culprit.frame);
    const bool isNow = !m_culprit.frame || m_moment.placeOf(m_run[m_culprit.frame].instance).frame == m_culprit.frame;
    for (Mark& mark : marks) {
        mark.entries.clear();
        mark.words = culpritText(m_culprit) + (isNow ? QString() : " in " + iterationText(iteration));
        mark.centre = roomBeside(diagram, mark, metrics.width(mark.words, Face::Detail));
    }
    return marks;
}

Legend::Entries RunOverlay::legend(const QRectF&) const
{
    const Swatch swatch = theme.severity(Severity::Error);
    if (!m_run.firstNonfinite || m_run.firstNonfinite->nans == 0 || m_run.match)
        return {};
    return {{Legend::Entry::Shape::Box, {swatch.fill, swatch.line}, {}, "gives NaN"}};
}

void RunOverlay::describeCluster(const Cluster& cluster, Attributes& attributes) const
{
    const Moment::Place& place = placeOf(cluster);
    if (cluster.layout->group || !place.instance)
        return;
    attributes.emplace_back("data-runs", QString::number(m_run.entries[place.instance]));
    if (place.frame && m_run.plan.instances[place.instance].iterates)
        attributes.emplace_back("data-iteration", QString::number(place.ordinal));
}

void RunOverlay::describeItem(const Cluster& cluster, ItemIndex index, Attributes& attributes) const
{
    const NodeId node = nodeShownBy(report.model(), *cluster.layout, cluster.layout->items[index]);
    const InstanceId instance = placeOf(cluster).instance;
    if (!node || !instance)
        return;
    const auto isAt = [&](const Address& place) {
        return nodeOf(*report.resolved, place.element) == node && place.calls == m_run.plan.instances[instance].calls;
    };
    const std::optional<Sample>& origin = m_run.firstNonfinite;
    if (m_run.failure && isAt(m_run.failure->place))
        attributes.emplace_back("data-run", "failed");
    else if (m_run.match ? isAt(m_run.match->first) : origin && isAt(m_run.addressOf(origin->frame, origin->value)))
        attributes.emplace_back("data-run", m_run.match ? "diverges" : "nonfinite");
}

} // namespace scopelens
