// Teacher forcing. The model before runs first, and the helper keeps its values. Then the model after runs, and each
// of its values that has a link is measured against the one before and replaced by it. So every node works on the
// reference's operands, its error is its own, and both take the same branches.

#include "model/divergence/divergence.h"

#include "model/divergence/causes.h"
#include "model/divergence/errors.h"
#include "model/report/report.h"
#include "model/run/run_text.h"
#include "model/support/helper_process.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

constexpr std::size_t mostExplained = 20;

bool mayNeedPositiveInputs(const Run& run)
{
    const auto isMadeUpFloat = [](const RunInput& input) {
        return input.source == RunInput::Source::MadeUp && isFloat(input.tensor->type().element);
    };
    return (run.end == Run::End::Failed || run.firstNonfinite) && std::ranges::any_of(run.inputs, isMadeUpFloat);
}

/// All that it takes to run both once more.
struct TandemSetup {
    std::shared_ptr<const Pairing> pairing;
    Both<std::shared_ptr<const Report>> reports;
    std::shared_ptr<const ValueLinks> links;
    RunOptions options;
    CallPath rootCalls;
    double tolerance = 0;

    std::vector<Both<ReadId>> outputs() const { return alignedOutputs(*pairing, pairing->roots); }

    /// The model after may hold only for some inputs: it may fix a size, or have made an input a constant.
    void suggestInputsBefore(RunOptions& own) const
    {
        const Model& after = pairing->model(After);
        for (const Both<ValueId>& inputs : alignedInputs(*pairing, pairing->roots)) {
            if (!inputs[Before] || pairing->roots[Before] != Model::main)
                continue;
            const Value& input = pairing->model(Before)[inputs[Before]];
            if (inputs[After] && after[inputs[After]].declared.shape)
                own.suggestedShapes[inputs[Before]] = *after[inputs[After]].declared.shape;
            if (const ValueId stored = inputs[After] ? ValueId() : meaningIn(after, Model::main, input.name);
                stored && after[stored].tensor) {
                if (TensorData tensor(after, after[stored].tensor); fitTo(input, tensor).isEmpty())
                    own.suggested.push_back({inputs[Before], RunInput::Source::Assumed,
                        std::make_shared<const TensorData>(std::move(tensor))});
            }
        }
    }

    RunInputs inputsAfter(const std::shared_ptr<const Run>& before, const Progress& progress) const
    {
        RunInputs inputs;
        const Model& model = pairing->model(After);
        const std::vector<Both<ValueId>> aligned = alignedInputs(*pairing, pairing->roots);
        for (const ValueId input : model[Model::main].inputs) {
            const auto pair =
                std::ranges::find(aligned, input, [](const Both<ValueId>& values) { return values[After]; });
            ValueId source = pair != aligned.end() ? (*pair)[Before] : ValueId();
            source = source ? source : pairing->values.of(After, input);
            source = source ? source : meaningIn(pairing->model(Before), pairing->roots[Before], model[input].name);
            RunInput given{input, RunInput::Source::File};
            if (const auto fed = std::ranges::find(before->inputs, source, &RunInput::value);
                fed != before->inputs.end()) {
                given = {input, fed->source, fed->tensor};
            } else if (const std::vector<Sample> samples =
                           source && !model[input].tensor ? before->samples(source) : std::vector<Sample>();
                !samples.empty()) {
                // A part takes what its inputs held within the whole.
                const auto atCall = std::ranges::find(samples, rootCalls,
                    [&](const Sample& sample) { return before->addressOf(sample.frame, {}).calls; });
                given.tensor = fetchData(*before, atCall != samples.end() ? *atCall : samples.front(), {}, progress);
            }
            if (!given.tensor)
                continue;
            TensorData tensor = *given.tensor;
            // One that does not fit stays as it is, for the runtime to refuse.
            if (fitTo(model[input], tensor).isEmpty())
                given.tensor = std::make_shared<const TensorData>(std::move(tensor));
            inputs.push_back(std::move(given));
        }
        return inputs;
    }

    Both<std::shared_ptr<Run>> run(const RunFocus& focusAfter, std::uint64_t headBytes, const Progress& progress) const
    {
        HelperProcess helper(runHelper);
        const std::vector<Both<ReadId>> pairedOutputs = outputs();
        std::map<std::pair<Element, CallPath>, int> numbers;
        Both<std::shared_ptr<Run>> runs;
        for (const Side side : bothSides) {
            const auto linkOf = [&](const Address& value) {
                const Address there =
                    links->partnerOf(side, std::get<ValueId>(value.element)) ? links->across(side, value) : Address();
                const Address& after = side == After ? value : there;
                return there == Address()
                    ? -1
                    : numbers.try_emplace({after.element, after.calls}, std::ssize(pairedOutputs) + std::ssize(numbers))
                          .first->second;
            };
            Tandem tandem{helper, side == Before, linkOf,
                std::vector(pairing->model(side)[Model::main].outputs.size(), -1), pairing->roots[side], tolerance};
            for (int link = 0; link < std::ssize(pairedOutputs) && pairing->roots[Before] == Model::main; ++link) {
                if (const ReadId read = pairedOutputs[link][side])
                    tandem.outputLinks[pairing->names(side)[read].slot] = link;
            }
            RunOptions own = options;
            own.tandem = &tandem;
            own.headBytes = headBytes;
            if (side == After) {
                own.feeds.clear();
                own.inputs = inputsAfter(runs[Before], progress);
                own.focus = focusAfter;
            } else {
                suggestInputsBefore(own);
            }
            own.signs = Signs::Both;
            runs[side] = runModel(reports[side], own, progress);
            if (side == Before && mayNeedPositiveInputs(*runs[side])) {
                own.signs = Signs::Positive;
                runs[side] = runModel(reports[side], own, progress);
            }
            progress.report(side == Before ? 0.5 : 1);
        }
        return runs;
    }
};

class Judge {
public:
    Judge(const Comparison& comparison, const TandemSetup& setup, RunComparison& result)
        : m_comparison(comparison), m_setup(setup), m_result(result),
          m_causes(comparison, *setup.links, {result.runs[Before].get(), result.runs[After].get()})
    {}

    void run(const Progress& progress)
    {
        for (const Side side : bothSides) {
            m_result.runs[side]->match = {.other = m_result.runs[opposite(side)].get(),
                .isReference = side == Before,
                .across = [links = m_setup.links, side](
                              const Address& address) { return links->across(side, address); },
                .tolerance = m_setup.tolerance,
                .errors = Table<NodeId, double>(m_setup.pairing->model(side).nodes.size(), -1)};
            m_result.notices += m_result.runs[side]->notices;
        }
        m_result.notices.removeDuplicates();
        measure(progress);
        listOutputs();
        if (!m_result.first)
            blameFailure(progress);
        judgeUnmeasuredOutputs();
        conclude();
    }

private:
    struct Worst {
        FrameId frame;
        ValueId value;
        double error = -1;
    };

    void measure(const Progress& progress)
    {
        const Model& model = m_setup.pairing->model(After);
        std::map<NodeId, Worst> worst;
        bool hasOverflown = false;
        m_result.runs[After]->forEachError([&](FrameId frame, ValueId value, double error) {
            progress.checkpoint();
            Worst& known = worst[model[value].node];
            if (error <= known.error
                || (error > m_setup.tolerance && hasOverflown && m_causes.readsOverflow(frame, value)))
                return;
            known = {frame, value, error};
            if (error > m_setup.tolerance && !m_result.first)
                m_result.first = m_causes.describe(frame, value, error, true);
            hasOverflown = hasOverflown
                || (std::isinf(error)
                    && m_causes.describe(frame, value, error, false).kind == Divergence::Kind::Overflow);
        });
        m_result.compared = worst.size();

        std::vector<Worst> ranked;
        for (const auto& [node, entry] : worst) {
            m_result.runs[After]->match->errors[node] = entry.error;
            if (const ValueId partner = m_setup.links->partnerOf(After, entry.value))
                m_result.runs[Before]->match->errors[m_setup.pairing->model(Before)[partner].node] = entry.error;
            if (entry.error > 0)
                ranked.push_back(entry);
        }
        std::ranges::stable_sort(ranked, std::greater(), &Worst::error);
        for (const auto& [frame, value, error] : ranked) {
            progress.checkpoint();
            m_result.worst.push_back(m_causes.describe(
                frame, value, error, error > m_setup.tolerance && m_result.worst.size() < mostExplained));
        }
    }

    void listOutputs()
    {
        const std::vector<double>& errors = m_result.runs[After]->outputErrors;
        for (std::size_t slot = 0; const ValueInfo& output : m_setup.pairing->model(After)[Model::main].outputs) {
            m_result.outputs.emplace_back(
                output.name, slot < errors.size() && errors[slot] >= 0 ? std::optional(errors[slot]) : std::nullopt);
            ++slot;
        }
    }

    /// An output that is a constant, an input, a sequence or strings has no own error that would speak for it.
    void judgeUnmeasuredOutputs()
    {
        const Pairing& pairing = *m_setup.pairing;
        const Both<const Run*> runs{m_result.runs[Before].get(), m_result.runs[After].get()};
        if (pairing.roots[Before] != Model::main || runs[Before]->end != Run::End::Ran
            || runs[After]->end != Run::End::Ran)
            return;
        for (const Both<ReadId>& reads : m_setup.outputs()) {
            const auto values =
                forBoth([&](Side side) { return reads[side] ? pairing.names(side)[reads[side]].value : ValueId(); });
            if (!values[Before] || !values[After])
                continue;
            std::optional<double>& error = m_result.outputs.at(pairing.names(After)[reads[After]].slot).second;
            if (const auto sample = runs[After]->sample(FrameId(0), values[After]); sample && sample->error)
                continue;
            error = error ? error : errorOfOutput(runs, values);
            m_result.compared += error ? 1 : 0;
            m_isExact = m_isExact && error.value_or(0) == 0;
            if (error > m_setup.tolerance && !m_result.first)
                m_result.first = {.places = {Address{values[Before]}, Address{values[After]}},
                    .frames = {FrameId(0), FrameId(0)},
                    .error = *error,
                    .text = "The output " + Text::name(pairing.model(After)[values[After]].name) + " differs."};
        }
    }

    /// What an agreement does not show.
    Text caveats() const
    {
        const Run& run = *m_result.runs[After];
        auto idle = transformed<std::set<ScopeId>>(run.plan.instances, &Instance::scope);
        for (const InstanceId id : run.plan.instances.ids()) {
            if (run.entries[id] > 0)
                idle.erase(run.plan.instances[id].scope);
        }
        const auto untried = std::ranges::count_if(m_comparison.changes, [&](const Change& change) {
            return change.kind != ChangeKind::Renamed && !change.elements[After].empty()
                && idle.contains(scopeOf(*run.resolved, change.elements[After].front()));
        });
        Text text;
        if (untried > 0)
            text += " What never ran was not tried, and holds " + counted(untried, "change") + u'.';
        const auto worst =
            std::ranges::max_element(m_result.outputs, {}, [](const auto& output) { return output.second; });
        if (worst != m_result.outputs.end() && worst->second > m_setup.tolerance)
            text += " But errors add up: when each model runs on its own, " + Text::name(worst->first)
                + (std::isinf(*worst->second) ? " has another shape, NaN or Inf."
                                              : " is off by " + errorText(*worst->second) + u'.');
        if (contains(m_result.runs[Before]->inputs, RunInput::Source::MadeUp, &RunInput::source))
            text += " Inputs were made up.";
        return text;
    }

    void blameFailure(const Progress& progress)
    {
        Run& after = *m_result.runs[After];
        // Made-up inputs may be what fails, while a refusal is the model's own.
        const Side side = m_result.runs[Before]->failure && after.end != Run::End::Refused ? Before : After;
        // With its own values, a model may fail where with the reference's it did not.
        const bool failsAlone =
            side == After && after.end == Run::End::Ran && after.outputErrors.size() < m_result.outputs.size();
        const std::shared_ptr<const Run> failed =
            failsAlone ? after.again({}, m_setup.options.headBytes, progress) : m_result.runs[side];
        if (!failed->failure)
            return;
        Divergence& divergence = m_result.first.emplace(Divergence{.kind = Divergence::Kind::Failure});
        divergence.places[side] = failed->failure->place;
        divergence.places[opposite(side)] = m_setup.links->across(side, failed->failure->place);
        divergence.frames[side] = failsAlone ? FrameId() : failed->failure->frame;
        divergence.iteration = failed->iterationOf(failed->failure->frame);
        m_result.headline = side == After ? "The model after does not run."
            : after.end == Run::End::Ran  ? "The model after runs, and the model before does not."
                                          : "The model before does not run.";
        divergence.text = m_result.headline + u' ' + failureText(*failed);
    }

    void conclude()
    {
        const Text tolerance = "the tolerance of " + errorText(m_result.tolerance)
            + (m_result.basis.isEmpty() ? QString() : " for " + m_result.basis);
        const auto above = std::ranges::count_if(
            m_result.worst, [&](const Divergence& each) { return each.error > m_result.tolerance; });
        Text& verdict = m_result.verdict;
        if (m_result.first && m_result.first->kind == Divergence::Kind::Failure)
            verdict = m_result.first->text;
        else if (m_result.first)
            verdict = "The results differ. " + m_result.first->text
                + (above == 0 ? Text()
                              : " Above " + tolerance + ": " + grouped(above) + " of "
                            + counted(m_result.compared, "node") + u'.');
        else if (m_result.compared == 0)
            verdict = "Whether the results agree is unknown: no value of one model could be held against the other.";
        else if (m_result.worst.empty())
            verdict = "The results agree" + (m_isExact ? Text(" exactly") : " within " + tolerance) + ", at "
                + counted(m_result.compared, "node") + u'.' + caveats();
        else
            verdict = "The results agree: the largest own error of " + counted(m_result.compared, "node") + " is "
                + errorText(m_result.worst.front().error) + ", within " + tolerance + u'.' + caveats();

        if (m_result.headline.isEmpty())
            m_result.headline = m_result.first ? "The results differ."
                : m_result.agree()             ? "The results agree."
                                               : "Whether the results agree is unknown.";

        for (const Side side : bothSides) {
            Run::Match& match = *m_result.runs[side]->match;
            match.verdict = verdict;
            const Address place = m_result.first ? m_result.first->places[side] : Address();
            if (const NodeId node = nodeOf(*m_result.runs[side]->resolved, place.element); node
                && (m_result.first->kind != Divergence::Kind::Failure
                    || !(m_result.runs[side]->failure || m_result.runs[Before]->failure))) {
                match.first = {node, place.calls};
                match.frame = m_result.first->frames[side];
            }
        }
    }

    const Comparison& m_comparison;
    const TandemSetup& m_setup;
    RunComparison& m_result;
    Causes m_causes;
    bool m_isExact = true; ///< Of the outputs that have no own error.
};

} // namespace

const char* divergenceName(Divergence::Kind kind)
{
    constexpr std::array names{"error", "overflow", "nonfinite", "shape", "failure"};
    return names.at(static_cast<std::size_t>(kind));
}

std::shared_ptr<const RunComparison> compareRuns(
    const std::shared_ptr<const Comparison>& comparison, const RunComparisonOptions& options, const Progress& progress)
{
    const Tolerance tolerance = options.tolerance ? Tolerance{*options.tolerance} : toleranceFor(*comparison);
    TandemSetup setup{comparison->pairing, comparison->reports,
        std::make_shared<const ValueLinks>(comparison->pairing, options.rootCalls), options.run, options.rootCalls,
        tolerance.error};
    if (!options.assumptions.empty())
        setup.reports[Before] = makeReport(
            setup.reports[Before]->resolved, {.progress = {progress.stop}, .assumptions = options.assumptions});

    const auto result = std::make_shared<RunComparison>();
    result->tolerance = tolerance.error;
    result->basis = tolerance.basis;
    result->runs = setup.run(options.run.focus, options.run.headBytes, progress);
    Judge(*comparison, setup, *result).run(progress);

    setup.options.inputs = result->runs[Before]->inputs;
    result->runs[After]->again = [setup](const RunFocus& focus, std::uint64_t headBytes, const Progress& following) {
        return setup.run(focus, headBytes, following)[After];
    };
    return result;
}

} // namespace scopelens
