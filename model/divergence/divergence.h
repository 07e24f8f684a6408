#pragma once

#include "model/diff/comparison.h"
#include "model/run/moment.h"
#include "model/run/runner.h"

namespace scopelens {

/// How far one node of the model after is off at one time, given the operands of the model before.
struct Divergence {
    enum class Kind : std::uint8_t { Error, Overflow, Nonfinite, Shape, Failure };

    Kind kind = Kind::Error;
    Both<Address> places; ///< Of the values; of a failure, the node. Empty where it is not known.
    Both<FrameId> frames;
    Iteration iteration;
    double error = HUGE_VAL;
    Text text;
    std::optional<Change> cause;
};

/// As in JSON.
const char* divergenceName(Divergence::Kind kind);

struct RunComparison {
    Both<std::shared_ptr<Run>> runs;
    double tolerance = 0;
    QString basis;            ///< What the tolerance is for, such as "float16"; empty where it was given.
    std::size_t compared = 0; ///< Nodes.
    std::optional<Divergence> first;
    std::vector<Divergence> worst; ///< One for each node that is off at all, the largest first.
    std::vector<std::pair<std::string, std::optional<double>>> outputs; ///< Their errors in two free runs.
    QString headline;                                                   ///< The verdict in a few words.
    Text verdict;
    QStringList notices;

    /// Otherwise they part, or too little is known.
    bool agree() const { return !first && compared > 0 && runs[After]->end == Run::End::Ran; }
};

/// One side's run, which keeps the whole comparison alive.
inline std::shared_ptr<const Run> runOf(const std::shared_ptr<const RunComparison>& comparison, Side side)
{
    return {comparison, comparison->runs[side].get()};
}

struct RunComparisonOptions {
    RunOptions run;          ///< The feeds are by the names of the model before.
    Assumptions assumptions; ///< And so are these.
    std::optional<double> tolerance;
    CallPath rootCalls; ///< That lead to the pairing's root before.
};

/// Runs both models in step. The comparison needs its reports. Throws Error and Cancelled.
std::shared_ptr<const RunComparison> compareRuns(const std::shared_ptr<const Comparison>& comparison,
    const RunComparisonOptions& options, const Progress& progress = {});

} // namespace scopelens
