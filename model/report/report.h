#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/roles/roles.h"
#include "model/analysis/types/assumptions.h"
#include "model/analysis/types/inference.h"
#include "model/analysis/types/short_symbols.h"
#include "model/analysis/types/types.h"
#include "model/checks/finding.h"
#include "model/profile/providers.h"
#include "model/support/progress.h"

#include <QStringList>

#include "model/checks/checker.h"
#include <memory>
#include <vector>

namespace scopelens {

/// Everything known about a model. A later report on the same model changes colours, marks and
/// words, and never the geometry.
struct Report {
    std::shared_ptr<const ResolvedModel> resolved;
    AssumedInputs assumed; ///< All that follows holds only under these.
    Inference inference;
    ShortSymbols shortSymbols;
    Types types;
    Roles roles;
    std::shared_ptr<const Profile> profile; ///< May be null.
    Providers providers;
    std::vector<Finding> findings; ///< In file order.
    QString unjudged;              ///< Which operators the checks could not hold against a schema; empty for none.
    QStringList notices;           ///< Of reading and of inference: what could not be done, and why.
    QStringList verdicts;          ///< A sentence for each further check that was asked for.

    const Model& model() const { return resolved->model; }
    const Names& names() const { return resolved->names; }
    /// False where no run takes the scope, or the profile shows that none did.
    bool mayHaveRun(ScopeId scope, std::span<const NodeId> calls = {}) const;
    /// For more checks. It starts with the findings so far.
    Checker checker() const { return {*resolved, types, inference, assumed, model(), names(), findings}; }
};

struct ReportOptions {
    bool infer = true; ///< Otherwise only the declared types are known.
    bool check = true;
    bool guessRoles = true;
    Progress progress;
    RuleOptions rules;
    Assumptions assumptions;
    ProfileChoice profile;
    /// An earlier report with inference and checks. They are taken from it if the model and the assumptions are the
    /// same.
    std::shared_ptr<const Report> previous;
};

/// Throws Error and Cancelled.
std::shared_ptr<const Report> makeReport(
    std::shared_ptr<const ResolvedModel> resolved, const ReportOptions& options = {});

} // namespace scopelens
