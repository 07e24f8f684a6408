#pragma once

#include "model/checks/finding.h"
#include "model/diff/sides.h"
#include "model/support/text.h"

#include <QStringList>

#include <optional>

namespace scopelens {

/// The gravest first.
enum class ChangeKind : std::uint8_t {
    ReadBroken,
    ReadRetargeted,
    CaptureAdded,
    CaptureRemoved,
    RoleChanged,
    TypeChanged,
    ScopeAdded,
    ScopeRemoved,
    NodeAdded,
    NodeRemoved,
    NodeChanged,
    NodeMoved,
    NodesReplaced,
    WeightAdded,
    WeightRemoved,
    WeightChanged,
    ModelChanged,
    Renamed,
};

/// As in JSON and SVG.
const char* changeKindName(ChangeKind kind);

/// Such as "the largest difference is 0.002".
QString distanceText(double distance);

/// How a change is said alone, and together with others.
struct Wording {
    Text text;
    Text plural;       ///< Follows the number of alike changes, as in "reads name nothing".
    QStringList tally; ///< What such a line counts, such as operators or names.
};

struct Change : Wording {
    ChangeKind kind = ChangeKind::Renamed;
    Both<std::optional<Place>> places; ///< Absent on the side that lacks it.
    Both<ElementSet> elements;         ///< All that it concerns, beginning with the place.
    std::optional<double> distance;    ///< The largest absolute difference between two weights.
    bool bringsNonfinite = false;      ///< Such a weight comes before all other changes.

    std::pair<bool, ChangeKind> rank() const { return {!bringsNonfinite, kind}; }
};

/// Such as "Mul ×2, Add, Cast and 3 more": the commonest first, and as many as fit into `width` characters.
QString tallyText(const QStringList& words, qsizetype width);

} // namespace scopelens
