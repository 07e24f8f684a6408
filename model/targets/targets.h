#pragma once

#include "model/report/report.h"

namespace scopelens {

enum class Target : std::uint8_t { OnnxRuntime, TensorRt, Static };
inline constexpr std::array<std::string_view, 3> targetNames{"onnxruntime", "tensorrt", "static"};

/// The checks that are made only on request.
struct FurtherChecks {
    std::set<Target> targets;
    bool weights = false;
    QString runtime; ///< As RunOptions::library.

    bool operator==(const FurtherChecks&) const = default;
};

/// The report with their findings after its own, and a verdict for each. Throws Error where there is no runtime to ask,
/// and Cancelled.
std::shared_ptr<const Report> withFurtherChecks(
    std::shared_ptr<const Report> report, const FurtherChecks& checks, const Progress& progress = {});

} // namespace scopelens
