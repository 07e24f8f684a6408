#pragma once

#include "model/checks/finding.h"

#include <QStringList>

#include <optional>
#include <string_view>
#include <vector>

namespace scopelens {

struct Report;

/// A place that an error message may be about.
struct Match {
    Place place;
    std::optional<std::size_t> finding; ///< Its position among the findings, where one is behind the message.
    Text description;                   ///< The finding's message, or else what is at the place.
    QStringList operands;               ///< Of the node, each with its type.
    /// Where the message fits the other branch of an If as well, says so, and when this one runs; else empty.
    Text ambiguity;
    std::vector<Finding> causes; ///< Other findings that lead there, the nearest first.
    Texts evidence;              ///< What the message and the model tell together.
    Text advice;                 ///< The step that helps; may be empty.
};

/// Takes a message of any tool as it was pasted, in UTF-8. Best match first; empty where the message is about
/// nothing in this model.
std::vector<Match> explain(const Report& report, std::string_view message);

} // namespace scopelens
