#pragma once

#include "model/run/run_builder.h"
#include <cmath>

namespace scopelens {

class HelperProcess;
struct Report;

inline constexpr auto runHelper = "scopelens-run";

/// Ties two runs together, in one helper. Each value of the follower that has the link of one of the leader's is
/// measured against that, and then replaced by it.
struct Tandem {
    HelperProcess& helper;
    bool leads = true;
    std::function<int(const Address&)> linkOf; ///< Of a value; -1 for none.
    std::vector<int> outputLinks;
    ScopeId root = Model::main; ///< Only the iterations inside it count.
    double tolerance = HUGE_VAL;
};

struct RunOptions {
    QStringList feeds; ///< As readFeeds() takes them.
    unsigned seed = 0;
    Signs signs = Signs::Positive;
    QString library;      ///< Empty for the ONNX Runtime that came with the program, or else the system's.
    bool rounding = true; ///< Float16 is rounded after each node, which the CPU provider leaves out.
    RunFocus focus;
    RunInputs inputs;                                          ///< Those that are at hand already, in place of feeds.
    RunInputs suggested;                                       ///< For inputs that are neither fed nor assumed,
    std::map<ValueId, std::vector<Dimension>> suggestedShapes; ///< or else the shapes to make those up in.
    std::uint64_t headBytes = 200'000'000; ///< Beyond about this much, the middle of the run is dropped.
    const Tandem* tandem = nullptr;
};

/// Runs the model under the report's assumptions, in the helper scopelens-run. A run that is stopped returns what it
/// has. Throws Error where the inputs are wrong or there is no runtime.
std::shared_ptr<Run> runModel(
    const std::shared_ptr<const Report>& report, const RunOptions& options, const Progress& progress = {});

/// The sample's tensor, or one item of its sequence. Where the run has not kept that, the model runs again. Throws
/// Error and Cancelled.
std::shared_ptr<const TensorData> fetchData(
    const Run& run, const Sample& sample, std::optional<std::size_t> item, const Progress& progress);

} // namespace scopelens
