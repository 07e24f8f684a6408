#include "model/run/run_text.h"

#include "model/analysis/tracing/trace.h"
#include "model/ir/labels.h"

namespace scopelens {
QString shortNumber(double number)
{
    constexpr double largestWhole = 1e15;
    return number == std::trunc(number) && std::abs(number) < largestWhole ? QString::number(number, 'f', 0)
                                                                           : QString::number(number, 'g', 5);
}

Text whereText(const Run& run, const Address& place, FrameId frame)
{
    const NodeId node = nodeOf(*run.resolved, place.element);
    const Model& model = run.resolved->model;
    const QString when = iterationText(run.iterationOf(frame));
    Text where = node ? nodeText(model, node) + " in " + scopeText(model, model[node].scope)
                      : Text(nameOf(*run.resolved, place.element));
    if (!place.calls.empty())
        where += ", called by " + nodeLabel(model, place.calls.back());
    return when.isEmpty() ? where : where + ", in " + when;
}

QString elementsText(const Run& run, const Sample& sample, std::uint64_t most)
{
    if (sample.stored)
        return elementCount(sample.type) <= most ? plainText(run.resolved->model[sample.stored].preview) : QString();
    const auto data = sample.bytes && elementCount(sample.type) <= most ? run.dataOf(sample) : nullptr;
    if (!data)
        return {};
    constexpr qsizetype longestString = 40;
    QStringList items;
    for (std::uint64_t index = 0; index < data->size(); ++index)
        items.append(
            isFloat(sample.type.element) ? shortNumber(data->value(index)) : data->text(index).left(longestString));
    return sample.type.shape->empty() ? items.front() : u'[' + items.join(", ") + u']';
}

QString statisticsText(const Sample& sample)
{
    QStringList parts;
    if (sample.minimum && sample.minimum == sample.maximum)
        parts += (sample.isFinite() ? "all " : "") + shortNumber(*sample.minimum);
    else if (sample.minimum)
        parts += "from " + shortNumber(*sample.minimum) + " to " + shortNumber(*sample.maximum) + ", mean "
            + shortNumber(*sample.mean);
    if (sample.nans > 0)
        parts += grouped(sample.nans) + " NaN";
    if (sample.infinities > 0)
        parts += grouped(sample.infinities) + " Inf";
    return parts.join(", ");
}

QString sampleTypeText(const Sample& sample)
{
    if (sample.type.kind == Type::Kind::Sequence)
        return "a sequence of " + grouped(sample.items.size());
    return sample.type.kind == Type::Kind::Optional ? "an empty optional" : typeName(sample.type);
}

QString sampleText(const Run& run, const Sample& sample)
{
    constexpr std::uint64_t mostElements = 8;
    if (const QString elements = elementsText(run, sample, mostElements); !elements.isEmpty())
        return sampleTypeText(sample) + " = " + elements;
    const QString statistics = statisticsText(sample);
    return sampleTypeText(sample) + (statistics.isEmpty() ? QString() : ", " + statistics);
}

QString iterationText(const Iteration& iteration)
{
    const auto numbers =
        transformed<QStringList>(iteration, [](std::uint32_t number) { return QString::number(number); });
    return numbers.isEmpty() ? QString() : "iteration " + numbers.join(", ");
}

QString errorText(double error)
{
    constexpr double leastAsShare = 1e-4;
    return std::isinf(error)                  ? "∞"
        : error < leastAsShare || error >= 10 ? QString::number(error, 'g', 2)
                                              : QString::number(100 * error, 'g', 3) + u'%';
}

QString culpritText(const Culprit& culprit)
{
    constexpr std::array words{"", "first divergence", "failure", "first NaN", "first Inf"};
    return words.at(static_cast<std::size_t>(culprit.kind));
}

QString heldText(const Moment& moment, ValueId value, const CallPath& calls)
{
    const Moment::Place place =
        moment.run && value ? moment.placeOf(moment.run->resolved->model[value].scope, calls) : Moment::Place();
    const std::optional<Sample> sample = place.frame ? moment.sample(value, calls) : std::nullopt;
    if (!sample || sample->stored)
        return {};
    return (place.iteration.empty() ? "In this run" : "In " + iterationText(place.iteration)) + " it held "
        + sampleText(*moment.run, *sample) + u'.';
}

Text failureText(const Run& run)
{
    const auto& [place, frame, message, explanation] = *run.failure;
    const char* what = run.end == Run::End::Refused ? "ONNX Runtime refuses the model"
        : run.end == Run::End::Crashed              ? "ONNX Runtime crashed"
                                                    : "The run failed";
    return what + (place != Address() ? " at " + whereText(run, place, frame) : Text()) + ": " + message
        + (message.endsWith(u'.') ? "" : ".") + (explanation.isEmpty() ? explanation : "\n" + explanation);
}

Text outcomeText(const Run& run)
{
    if (run.match)
        return run.match->verdict;
    Texts sentences;
    if (run.failure)
        sentences += failureText(run);
    else if (run.end == Run::End::Stopped)
        sentences += "The run was stopped. What it had computed is kept.";
    if (const auto& origin = run.firstNonfinite) {
        const Value& value = run.resolved->model[origin->value];
        const char* what = origin->nans > 0 ? "NaN" : "Inf that matters";
        sentences += value.node ? Text("The first %1 is in %2, made by %3.")
                                      .arg(what, Text::name(value.name),
                                          whereText(run, run.addressOf(origin->frame, value.node), origin->frame))
                                : Text("The first %1 comes in with %2.").arg(what, Text::name(value.name));
    }
    return sentences.isEmpty() ? "It ran, with no NaN, and no Inf that matters." : sentences.join(" ");
}

} // namespace scopelens
