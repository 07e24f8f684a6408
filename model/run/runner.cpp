#include "model/run/runner.h"

#include "model/analysis/names/calls.h"
#include "model/explain/explain.h"
#include "model/report/report.h"
#include "model/run/nonfinite.h"
#include "model/support/helper_process.h"

#include "model/explain/causes_behind.h"
#include "model/run/runtime_messages.h"
#include <QFileInfo>
#include <QRegularExpression>

namespace scopelens {
namespace {

using protocol::RunEnd;

/// The runtime refuses a probe on anything but a tensor, so each step asks for less.
enum class Probing : std::uint8_t { All, KnownTypes, None };

class Runner {
public:
    Runner(const Report& report, const RunOptions& options, const Progress& progress)
        : m_report(report), m_model(report.model()), m_options(options), m_progress(progress)
    {
        m_run->resolved = report.resolved;
        RunInputs given = options.inputs.empty() ? readFeeds(m_model, options.feeds, progress) : options.inputs;
        AssumedInputs assumed = report.assumed;
        for (const RunInput& input : options.suggested) {
            if (!assumed.integers.contains(input.value) && !assumed.reals.contains(input.value)
                && !contains(given, input.value, &RunInput::value))
                given.push_back(input);
        }
        for (const auto& [input, sizes] : options.suggestedShapes) {
            std::vector<Dimension>& shape =
                assumed.shapes.try_emplace(input, assumed.typeOf(m_model, input).shape.value_or(sizes)).first->second;
            for (std::size_t axis = 0; shape.size() == sizes.size() && axis < shape.size(); ++axis) {
                if (shape[axis].size >= 0 || sizes[axis].size < 0)
                    continue;
                if (const std::string& name = shape[axis].symbol; name.empty() || isPlaceholderName(name))
                    shape[axis] = sizes[axis];
                else
                    assumed.sizes.try_emplace(name, *sizes[axis].size);
            }
        }
        m_choices = completions(m_model, given, assumed, options.seed, options.signs);
        m_run->inputs = m_choices.front();
    }

    std::shared_ptr<Run> run()
    {
        // Probing renames nodes and inlines functions, which may hide what the runtime would refuse.
        const bool isSuspect = std::ranges::any_of(
            m_report.findings, [](const Finding& finding) { return finding.severity > Severity::Note; });
        const bool isSettled = !m_model.isOrt()
            && ((isSuspect && !attempt(Probing::None, false)) || attempt(Probing::All)
                || (!isSuspect && !attempt(Probing::None, false)) || attempt(Probing::KnownTypes));
        if (!isSettled)
            attempt(Probing::None);
        m_run->firstNonfinite = originOfNonfinite(*m_run);
        addNotices();
        return m_run;
    }

private:
    const Type* probedType(ValueId id, const Instance& instance, Probing probing) const
    {
        const Value& value = m_model[id];
        const auto isFed = [&](const RunInput& input) { return input.value == id && input.tensor; };
        if (value.tensor && (value.kind != ValueKind::Input || std::ranges::none_of(m_choices.front(), isFed)))
            return nullptr;
        const Type& type = m_report.types.at(id, instance.calls).type;
        const bool mayBeNoTensor =
            probing == Probing::KnownTypes || (value.node && m_model[value.node].has(Trait::MakesSequence));
        return !type.known() && mayBeNoTensor ? nullptr : &type;
    }

    void addModel(protocol::RunRequestT& request, Probing probing)
    {
        ProbePlan& plan = m_run->plan = {};
        if (probing != Probing::None) {
            const ProbeChoices choices{
                [&](ValueId value, const Instance& instance) { return probedType(value, instance, probing); },
                [this](const Attribute& attribute, const Instance& instance) {
                    const FunctionId function = m_model[instance.scope].function;
                    return function ? appliedAttribute(m_model, function, attribute.reference, instance.calls).value
                                    : &attribute;
                },
                m_options.rounding};
            request.bytes = probedModel(m_model, choices, plan, m_progress);
            return;
        }
        plan.instances.add({Model::main});
        if (!m_model.isOrt())
            request.bytes = plainModel(m_model);
        else if (QFile file(QString::fromStdString(m_model.path));
            m_model.member.empty() && file.open(QIODevice::ReadOnly))
            request.bytes = file.readAll().toStdString();
    }

    void addOutputs(protocol::RunRequestT& request)
    {
        std::vector<ProbePlan::Probe>& probes = m_run->plan.probes;
        auto probed = transformed<std::set<ValueId>>(probes, &ProbePlan::Probe::value);
        m_focus = m_options.focus;
        for (std::size_t slot = 0; slot < m_model[Model::main].outputs.size(); ++slot) {
            const ValueId value = m_report.names().result(Model::main, slot);
            const bool needsProbe = value && !m_model[value].tensor && probed.insert(value).second;
            request.outputs.push_back(m_model[Model::main].outputs[slot].name);
            request.results.push_back(needsProbe ? static_cast<int>(probes.size()) : -1);
            if (needsProbe)
                probes.push_back({InstanceId(0), value});
            if (value)
                m_focus.values.insert(value);
        }
        for (std::size_t probe = 0; probe < probes.size(); ++probe) {
            if (m_focus.values.contains(probes[probe].value))
                request.wanted.push_back(static_cast<int>(probe));
        }
    }

    std::unique_ptr<protocol::TandemT> describe(const Tandem& tandem) const
    {
        const ProbePlan& plan = m_run->plan;
        auto message = std::make_unique<protocol::TandemT>();
        message->leads = tandem.leads;
        message->output_links = tandem.outputLinks;
        for (const ProbePlan::Probe& probe : plan.probes) {
            message->links.push_back(probe.kind == ProbePlan::Probe::Kind::Tensor
                    ? tandem.linkOf({probe.value, plan.instances[probe.instance].calls})
                    : -1);
            message->scopes.push_back(static_cast<int>(probe.instance.index()));
        }
        Table<InstanceId, bool> isInside;
        for (const Instance& instance : plan.instances) {
            const bool liesInside =
                instance.parent && (isInside[instance.parent] || plan.instances[instance.parent].scope == tandem.root);
            isInside.add(liesInside);
            message->parents.push_back(instance.parent ? static_cast<int>(instance.parent.index()) : -1);
            message->counted.push_back(liesInside && instance.iterates ? 1 : 0);
        }
        return message;
    }

    std::unique_ptr<protocol::AttemptT> feedsOf(const RunInputs& inputs) const
    {
        auto attempt = std::make_unique<protocol::AttemptT>();
        for (const RunInput& input :
            inputs | std::views::filter([](const RunInput& each) { return each.tensor != nullptr; })) {
            const Type& type = m_model[input.value].declared;
            protocol::FeedT& feed = *attempt->feeds.emplace_back(std::make_unique<protocol::FeedT>());
            feed.name = m_model[input.value].name;
            feed.element = static_cast<int>(input.tensor->type().element);
            feed.dims = input.tensor->dims();
            feed.numbers = input.tensor->isNumeric() ? input.tensor->bytes() : "";
            feed.strings = input.tensor->strings();
            feed.listed = type.kind == Type::Kind::Sequence
                || (!type.contents.empty() && type.contents.front().kind == Type::Kind::Sequence);
        }
        return attempt;
    }

    /// False where the runtime refuses the model.
    bool attempt(Probing probing, bool runs = true)
    {
        protocol::RunRequestT request;
        request.library = runtimeLibrary(m_options.library);
        addModel(request, probing);
        addOutputs(request);
        if (m_options.tandem)
            request.tandem = describe(*m_options.tandem);
        for (const RunInputs& inputs : runs ? std::span(m_choices) : std::span<RunInputs>())
            request.attempts.push_back(feedsOf(inputs));

        RunBuilder builder(
            *m_run, m_focus, m_options.headBytes, m_options.tandem ? m_options.tandem->tolerance : HUGE_VAL);
        const protocol::RunAnswerT answer = ask(std::move(request), builder);
        builder.finish();
        m_probing = probing;
        m_run->outputErrors = answer.output_errors;
        m_isOutOfRoom = answer.out_of_room;
        m_run->failure.reset();
        constexpr std::array ends{Run::End::Ran, Run::End::Failed, Run::End::Refused, Run::End::Crashed};
        m_run->end =
            m_progress.stop.stop_requested() ? Run::End::Stopped : ends.at(static_cast<std::size_t>(answer.end));
        if (m_run->end == Run::End::Crashed) {
            const auto [instance, node] = builder.nextNode();
            m_run->failure = {instance ? Address{node, m_run->plan.instances[instance].calls} : Address(),
                builder.currentFrame(instance), plainText(answer.message)};
        } else if (m_run->end == Run::End::Failed || m_run->end == Run::End::Refused) {
            m_run->failure = failureOf(answer.message, builder);
        }
        return m_run->end != Run::End::Refused && (runs || m_run->end == Run::End::Ran);
    }

    protocol::RunAnswerT ask(protocol::RunRequestT request, RunBuilder& builder)
    {
        const auto take = [&](protocol::MessageUnion& part) {
            protocol::RunEventsT* events = part.AsRunEvents();
            if (!events)
                throw HelperProcess::wrongAnswer();
            if (events->restarts) {
                m_run->inputs = m_choices.at(events->attempt);
                m_run->version = events->version;
            }
            builder.add(std::move(*events));
        };
        constexpr std::chrono::years forEver(1);
        protocol::RunAnswerT answer;
        try {
            HelperProcess own(runHelper);
            answer = (m_options.tandem ? m_options.tandem->helper : own)
                         .ask<protocol::RunAnswerT>(std::move(request), forEver, m_progress, take);
        } catch (const Cancelled&) {
            return answer;
        } catch (const Error& error) {
            if (error.code != Error::Code::HelperCrashed)
                throw Error(error.code, "The helper that runs models " + error.cause + u'.');
            return {.end = RunEnd::Crashed,
                .message = "It was ended from outside, as the system does when memory runs out"};
        }
        requireRuntime(answer, m_options.library);
        m_run->version = answer.version;
        return answer;
    }

    /// The runtime tells of a failure only in words: the nodes around it, the outermost first, and then the cause.
    Run::Failure failureOf(const std::string& said, RunBuilder& builder) const
    {
        static const QRegularExpression ownName(QString::fromLatin1(probing::nodePrefix) + R"((\d+))");
        const QString text = QString::fromStdString(said);
        Run::Failure failure;
        for (const QRegularExpressionMatch& match :
            ownName.globalMatch(m_probing == Probing::None ? QString() : text)) {
            const auto& [instance, node] = m_run->plan.nodes.at(match.captured(1).toUInt());
            failure = {{node, m_run->plan.instances[instance].calls}, builder.currentFrame(instance)};
        }
        failure.message = causeIn(said);
        const NodeId node = nodeOf(*m_report.resolved, failure.place.element);
        if (const auto findings = node ? findingsBehind(m_report, node) : std::vector<const Finding*>();
            !findings.empty())
            failure.explanation = "A likely cause: " + findings.front()->message
                + (findings.size() > 1 ? " Also see " + counted(findings.size() - 1, "more finding") + u'.'
                                       : QString());
        if (failure.place == Address()) {
            if (const std::vector<Match> matches = explain(m_report, said); !matches.empty()) {
                failure.place = matches.front().place.address();
                failure.explanation = matches.front().finding ? matches.front().description : Text();
            }
        }
        if (const Text newer = newerThanRuntime(m_report, said, m_run->version); !newer.isEmpty()) {
            failure.place = {};
            failure.explanation = newer;
        }
        return failure;
    }

    void addNotices()
    {
        QStringList& notices = m_run->notices;
        if (m_run->end == Run::End::Refused)
            return;
        if (m_probing == Probing::None && m_run->end != Run::End::Stopped)
            notices += m_model.isOrt() ? "An .ort file cannot be looked into, so only its outputs are known."
                                       : "ONNX Runtime takes this model only as it is, so only its outputs are known.";
        if (m_probing == Probing::KnownTypes)
            notices += "Values whose type is not known could not be looked at.";
        if (!m_run->plan.closedCalls.empty())
            notices += counted(m_run->plan.closedCalls.size(), "call")
                + " could not be looked into, since the function takes a graph, calls itself or has an operator's "
                  "name.";
        if (std::ranges::any_of(m_model.functions, [](const Function& function) { return !function.overload.empty(); }))
            notices += "Each call ran the overload that it names. ONNX Runtime on its own may take another.";
        if (m_isOutOfRoom && m_options.tandem->leads)
            notices += "Only the first 4 GB of values were compared.";
        if (!m_run->keptAll)
            notices += "The run is too long to keep whole. Its beginning and its end are here, and any iteration can "
                       "be fetched.";
    }

    const Report& m_report;
    const Model& m_model;
    const RunOptions& m_options;
    const Progress& m_progress;
    std::vector<RunInputs> m_choices;
    RunFocus m_focus;
    Probing m_probing = Probing::All;
    bool m_isOutOfRoom = false;
    std::shared_ptr<Run> m_run = std::make_shared<Run>();
};

} // namespace

std::shared_ptr<Run> runModel(
    const std::shared_ptr<const Report>& report, const RunOptions& options, const Progress& progress)
{
    try {
        auto run = Runner(*report, options, progress).run();
        const RunOptions same{.library = options.library, .rounding = options.rounding, .inputs = run->inputs};
        run->again = [report, same](const RunFocus& focus, std::uint64_t headBytes, const Progress& following) {
            RunOptions focused = same;
            focused.focus = focus;
            focused.headBytes = headBytes;
            return runModel(report, focused, following);
        };
        return run;
    } catch (const Error& error) {
        throw error.code == Error::Code::NoRuntime ? error : error.about(QString::fromStdString(report->model().path));
    }
}

std::shared_ptr<const TensorData> fetchData(
    const Run& run, const Sample& sample, std::optional<std::size_t> item, const Progress& progress)
{
    const ResolvedModel& resolved = *run.resolved;
    const auto partOf = [&](const Sample& whole) { return item ? whole.items.at(*item) : whole; };
    if (auto kept = run.dataOf(partOf(sample)))
        return kept;
    const Address place = run.addressOf(sample.frame, sample.value);
    RunFocus focus{{sample.value}, run.iterationOf(sample.frame)};
    // A parameter has the record of its argument.
    for (const NodeId call : resolved.model[sample.value].node ? CallPath() : place.calls) {
        for (const ValueId operand : resolved.names.operands(call))
            focus.values.insert(operand);
    }
    constexpr std::uint64_t smallHead = 1 << 20;
    const auto again = run.again(focus, smallHead, progress);
    progress.checkpoint();
    for (const Sample& other : again->samples(sample.value)) {
        const auto facts = [](const Sample& of) {
            return std::tuple(of.type, of.minimum, of.maximum, of.mean, of.nans);
        };
        if (again->addressOf(other.frame, other.value) != place || again->iterationOf(other.frame) != focus.iteration)
            continue;
        if (other.items.size() != sample.items.size() || facts(partOf(other)) != facts(partOf(sample)))
            break;
        if (auto data = again->dataOf(partOf(other)))
            return data;
        throw unreadable("This value is too large to be shown.");
    }
    throw unreadable(
        "This value was too large to keep, and a second run did not give it again. The model may draw random numbers.");
}

} // namespace scopelens
