#include "model/diff/change.h"

namespace scopelens {

const char* changeKindName(ChangeKind kind)
{
    constexpr std::array names{"read-broken", "read-retargeted", "capture-added", "capture-removed", "role-changed",
        "type-changed", "scope-added", "scope-removed", "node-added", "node-removed", "node-changed", "node-moved",
        "nodes-replaced", "weight-added", "weight-removed", "weight-changed", "model-changed", "renamed"};
    return names.at(static_cast<std::size_t>(kind));
}

QString distanceText(double distance)
{
    return "the largest difference is " + QString::number(distance, 'g', 3);
}

} // namespace scopelens
