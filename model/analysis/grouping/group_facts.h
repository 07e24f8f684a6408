#pragma once

#include "model/ir/ids.h"

#include <QString>

#include <optional>

namespace scopelens {

struct GroupRange;
struct ResolvedModel;

/// What a group holds, with the scopes inside it.
struct GroupFacts {
    std::size_t nodes = 0;
    std::size_t scopes = 0;
    std::uint64_t parameters = 0; ///< Of the weights that it reads, each once. Integer settings such as axes are none.
    std::vector<ReadId> captures; ///< The first captured read of each value that is defined outside it.
};

GroupFacts factsOf(const ResolvedModel& resolved, const GroupRange& range);

/// Why a group that looks like a layer is not in the stack beside it.
struct LayerDifference {
    GroupId reference; ///< The nearest layer of that stack.
    QString text;      ///< Such as "Only here: 2 Cast. Only there: Mul."
};

std::optional<LayerDifference> differenceFromStack(const ResolvedModel& resolved, GroupId group);

} // namespace scopelens
