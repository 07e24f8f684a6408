#pragma once

#include "model/diff/comparison.h"

// A comparison in a few lines, for the terminal, the window and pictures alike.
namespace scopelens {

/// Changes that say the same of different places.
struct ChangeLine {
    ChangeKind kind = ChangeKind::Renamed;
    Text text;     ///< The one change, or their number and what they share.
    QString tally; ///< Such as "Cast ×52"; may be empty.
    std::vector<std::size_t> changes;

    Text withTally() const { return tally.isEmpty() ? text : text + ": " + tally; }
};

/// The gravest kind first, and within it the most frequent. `width` is for the tally, in characters.
std::vector<ChangeLine> gatherChanges(const Comparison& comparison, qsizetype width);

/// One sentence, such as "Only names differ."
QString verdictOf(const Comparison& comparison);
/// The totals that differ, such as "scopes 51 → 31".
QStringList totalsOf(const Pairing& pairing);
/// What could not be compared, and what both sides share; empty where there is nothing to say.
Text caveatText(const Comparison& comparison);

} // namespace scopelens
