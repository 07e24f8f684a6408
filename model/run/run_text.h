#pragma once

#include "model/run/moment.h"

namespace scopelens {

/// With five digits, unless it is whole.
QString shortNumber(double number);
/// Such as "[6, -0.5, 4]" or "7"; empty where it has more than `most` elements, or they are not at hand.
QString elementsText(const Run& run, const Sample& sample, std::uint64_t most);
/// Such as "from -1.5 to 2, mean 0.1, 3 NaN"; empty where there is nothing to tell.
QString statisticsText(const Sample& sample);
/// Such as "float32[2]", "a sequence of 3" or "empty".
QString sampleTypeText(const Sample& sample);
/// The type, with the elements or else the statistics.
QString sampleText(const Run& run, const Sample& sample);
/// Such as "iteration 2, 1"; empty outside any Loop.
QString iterationText(const Iteration& iteration);
/// Such as "Sqrt #2 in main › body, in iteration 2".
Text whereText(const Run& run, const Address& place, FrameId frame);
/// A relative error, such as "5.56%" or "3e-08".
QString errorText(double error);
/// Such as "first NaN".
QString culpritText(const Culprit& culprit);
/// A sentence on what the value held; empty where it is stored or not seen, and without a run.
QString heldText(const Moment& moment, ValueId value, const CallPath& calls);
/// The run needs a failure.
Text failureText(const Run& run);
/// How the run ended, and where, in a sentence or two.
Text outcomeText(const Run& run);

} // namespace scopelens
