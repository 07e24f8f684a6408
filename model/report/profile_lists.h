#pragma once

#include "model/report/report.h"

// A report's profile and providers, in words and as lists.
namespace scopelens {

/// Such as "840 µs" or "4.1 ms".
QString durationText(Microseconds time);
/// Such as "63%", "2.4%" or "<0.1%".
QString shareText(double share);
/// Both of those. It needs a profile, as do the rest.
QString timeText(const Report& report, Microseconds time);
/// Such as "ran 12 times" or "never ran".
QString runsText(std::optional<std::uint64_t> runs);
/// Such as "1 run, 6.4 ms. 8 of 51 scopes ran."
QString profileSummary(const Report& report);

struct ProfileLine {
    QString name;
    QString detail;
    Element element; ///< None for an operator.
    std::optional<std::uint64_t> runs;
    Microseconds time = 0;
};

// Each with the slowest first.
std::vector<ProfileLine> slowestNodes(const Report& report);
/// Groups and scopes, each with all that it holds.
std::vector<ProfileLine> slowestGroups(const Report& report);
std::vector<ProfileLine> slowestOperators(const Report& report);
std::vector<ProfileLine> unmatchedKernels(const Report& report);

/// Such as "CUDA → CPU, captured, in loop". It needs no profile.
QString crossingText(const Report& report, const Providers::Crossing& crossing);

} // namespace scopelens
