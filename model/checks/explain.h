#pragma once

#include "model/checks/finding.h"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace scopelens {

struct ResolvedModel;

/// A place that an error message may be about.
struct Match {
    Place place;
    std::optional<std::size_t> finding; ///< Its position among the findings, where one is behind the message.
    QString description;                ///< The finding's message, or else what is at the place.
};

/// Takes a message of ONNX's checker or ONNX Runtime as it was pasted, in UTF-8. Best match first; empty where the
/// message is about nothing in this model.
std::vector<Match> explain(const ResolvedModel& resolved, std::span<const Finding> findings, std::string_view message);

} // namespace scopelens
