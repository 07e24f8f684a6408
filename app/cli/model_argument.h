#pragma once

#include "app/cli/console.h"
#include "model/analysis/address/cluster_tree.h"
#include "model/report/report.h"

#include <string>

namespace scopelens::cli {

/// A model as the command line names it.
struct ModelArgument {
    std::string path;
    std::string member;
    Assumptions assumptions; ///< Only some commands take them.
    std::string profile;     ///< And this file.
    bool skipFirstRun = false;
};

/// Both throw Error.
std::shared_ptr<const Model> openModel(const ModelArgument& file);
std::shared_ptr<const ResolvedModel> openResolved(
    const ModelArgument& file, Grouping grouping = Grouping::PartitionsOnly);
/// Throws Error.
ProfileChoice openProfile(const ModelArgument& file);
/// Makes the report, and prints its notices on standard error.
std::shared_ptr<const Report> reportOn(std::shared_ptr<const ResolvedModel> resolved, const ReportOptions& options);

/// Whether the assumptions fit the model. One that cannot be read is left for whoever opens it.
bool fitsOrComplains(const ModelArgument& file);

Error unknownScope(const Model& model, const std::string& id);
/// None for an empty id. Both throw Error.
ScopeId scopeNamed(const Model& model, const std::string& id);
/// A module path may name a group in each of several scopes.
std::vector<ClusterKey> clustersNamed(const ResolvedModel& resolved, const std::string& id);

} // namespace scopelens::cli
