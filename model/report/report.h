#pragma once

#include "model/analysis/roles.h"
#include "model/analysis/structure.h"
#include "model/analysis/types.h"
#include "model/checks/finding.h"
#include "model/onnx/inference/inference.h"
#include "model/support/progress.h"

#include <QStringList>

#include <memory>
#include <vector>

namespace scopelens {

/// Everything known about a model. A later report on the same structure changes colours, marks and
/// words, and never the geometry.
struct Report {
    std::shared_ptr<const Structure> structure;
    Types types;
    Roles roles;
    std::vector<Finding> findings; ///< In file order.
    QStringList notices;           ///< Of reading and of inference: what could not be done, and why.

    const Model& model() const { return structure->model; }
    const Names& names() const { return structure->names; }
};

struct ReportOptions {
    bool infer = true; ///< Wait for ONNX's type inference.
    bool check = true;
    bool guessRoles = true;
    Progress progress;
    InferenceOptions inference;
};

/// Throws only Cancelled.
std::shared_ptr<const Report> makeReport(std::shared_ptr<const Structure> structure, const ReportOptions& options = {});

} // namespace scopelens
