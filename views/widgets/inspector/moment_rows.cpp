#include "views/widgets/inspector/moment_rows.h"

#include "model/run/run_text.h"
#include "model/support/plain_text.h"
#include "views/widgets/requests.h"
#include "views/widgets/rows/plot.h"

namespace scopelens {
namespace {

constexpr std::uint64_t mostShownElements = 16;
constexpr std::size_t mostPlotted = 300;
constexpr std::size_t mostShownSamples = 40;

void addPlot(const PageMaker& make, const Moment& moment, ValueId value, std::vector<Row>& rows)
{
    Plot plot;
    for (const auto& [iteration, sample] : moment.history(value, make.calls(), mostPlotted))
        plot.points.push_back({iteration, sample.minimum.value_or(NAN), sample.maximum.value_or(NAN),
            sample.mean.value_or(NAN), sample.isFinite()});
    if (plot.points.size() < 2 || std::ranges::all_of(plot.points, [](const Plot::Point& point) {
            return point.isFinite && std::isnan(point.mean);
        }))
        return;
    const InstanceId loop = moment.loopAround({make.model()[value].scope, make.calls()});
    plot.current = moment.placeOf(loop).ordinal;
    plot.choose = [requests = &make.requests(), moment, loop](std::uint32_t iteration) {
        Moment there = moment;
        there.chosen[loop] = iteration;
        emit requests->stepTo(there);
    };
    const bool marks = !std::ranges::all_of(plot.points, &Plot::Point::isFinite);
    const QString title =
        "Iterations " + grouped(plot.points.front().iteration) + " to " + grouped(plot.points.back().iteration);
    rows.push_back(
        {.lines = {{{muted(title)}, {marks ? Cell{"NaN or Inf", Cell::Look::Fault} : muted("mean and range")}}},
            .plot = std::make_shared<const Plot>(std::move(plot))});
}

/// Why there is nothing to show of a scope.
Row absenceRow(const PageMaker& make, const Moment& moment, const Moment::Place& place)
{
    const Run& run = *moment.run;
    if (place.isDropped)
        return {{paragraph("The run was too long to keep this iteration.", Cell::Look::Muted),
            {{{"Run again and keep it", Cell::Look::Plain, [requests = &make.requests(), iteration = place.iteration] {
                   emit requests->fetchIteration(iteration);
               }}}}}};
    const char* why = run.end == Run::End::Refused ? "Nothing ran."
        : !place.instance
        ? (make.calls().empty() && !run.plan.nodes.empty() ? "Open one call of this function to see its values."
                                                           : "The run cannot see in here.")
        : run.entries[place.instance] == 0 ? "This scope never ran."
                                           : "This scope did not run in this iteration.";
    return remarkRow(why);
}

/// The follower's own error, whichever side the sample is of.
std::optional<double> errorOf(const Moment& moment, const Sample& sample)
{
    if (!moment.run->match || !moment.run->match->isReference)
        return sample.error;
    const Address there = moment.run->match->across(moment.run->addressOf(sample.frame, sample.value));
    const auto* value = std::get_if<ValueId>(&there.element);
    const std::optional<Sample> other = value ? moment.across().sample(*value, there.calls) : std::nullopt;
    return other ? other->error : std::nullopt;
}

} // namespace

Row sampleRow(const PageMaker& make, const Moment& moment, const Sample& sample, const QString& label)
{
    const Run& run = *moment.run;
    const Address address = run.addressOf(sample.frame, sample.value);
    const Action view = [requests = &make.requests(), there = moment.at(sample.frame), address] {
        emit requests->stepTo(there);
        emit requests->viewSample(address);
    };
    const std::optional<double> error = errorOf(moment, sample);
    const bool hasData = sample.type.kind == Type::Kind::Tensor || !sample.items.empty();
    Row row{{{{muted(label), make.at(address.calls).link(sample.value)}, {muted(sampleTypeText(sample))}}}};
    const QString elements = elementsText(run, sample, mostShownElements);
    if (const QString text = elements.isEmpty() ? statisticsText(sample) : elements; !text.isEmpty())
        row.lines.push_back(paragraph(text, sample.nans > 0 ? Cell::Look::Fault : Cell::Look::Plain));
    if (error)
        row.lines.push_back({{{*error == 0 ? "Equal on both sides" : "Own error " + errorText(*error),
                                 *error > run.match->tolerance ? Cell::Look::Fault : Cell::Look::Muted}},
            {{"View both", Cell::Look::Plain, view}}});
    else if (hasData && (elements.isEmpty() || elementCount(sample.type) > 1U))
        row.lines.front().trailing.push_back({"View", Cell::Look::Plain, view});
    return row;
}

Section momentSection(const PageMaker& make, const Moment& moment, const Element& element)
{
    if (element == Element() || std::holds_alternative<GroupId>(element))
        return {};
    const Run& run = *moment.run;
    const Model& model = make.model();
    const Moment::Place place = moment.placeOf(scopeOf(make.resolved(), element), make.calls());
    std::vector<Row> rows;
    const auto add = [&](ValueId value, const char* label) {
        const std::optional<Sample> sample =
            rows.size() < mostShownSamples ? run.sample(place.frame, value) : std::nullopt;
        if (sample)
            rows.push_back(sampleRow(make, moment, *sample, label));
        return sample.has_value();
    };
    const auto addAbsence = [&] {
        rows.push_back(remarkRow(
            run.end == Run::End::Ran ? "The run cannot see this value." : "The run ended before this was computed."));
    };

    if (!place.frame) {
        rows.push_back(absenceRow(make, moment, place));
    } else if (const auto* scope = std::get_if<ScopeId>(&element)) {
        rows.push_back(factRow("Ran", {counted(run.entries[place.instance], "time")}));
        for (const ValueId input : model[*scope].inputs)
            add(input, "in");
        for (const ValueId result : make.names().results(*scope))
            add(result, "out");
    } else if (const auto* node = std::get_if<NodeId>(&element)) {
        const bool failed = run.failure && run.failure->frame == place.frame && run.failure->place.element == element;
        if (failed)
            rows.push_back({{paragraph(run.failure->message, Cell::Look::Fault)}});
        for (const ValueId operand : make.names().operands(*node))
            add(operand, "in");
        if (std::ranges::count_if(model[*node].outputs, [&](ValueId output) { return add(output, "out"); }) == 0
            && !failed && rows.size() < mostShownSamples)
            addAbsence();
    } else if (const ValueId value = valueOf(make.resolved(), element);
        value && !model[value].tensor && !add(value, "")) {
        addAbsence();
    }
    if (const ValueId plotted =
            std::holds_alternative<ScopeId>(element) ? ValueId() : valueOf(make.resolved(), element))
        addPlot(make, moment, plotted, rows);

    return sectionOf(place.iteration.empty() ? "In this run" : "In " + iterationText(place.iteration), std::move(rows))
        .uncounted();
}

} // namespace scopelens
