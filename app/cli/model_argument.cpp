#include "app/cli/model_argument.h"

#include "model/ir/labels.h"
#include "model/onnx/reader.h"
#include "model/profile/profile_reader.h"
#include "model/support/plain_text.h"

namespace scopelens::cli {

std::shared_ptr<const Model> openModel(const ModelArgument& file)
{
    if (isProfile(QString::fromStdString(file.path)))
        throw Error(Error::Code::Usage,
            "This is a profile, and no model. Read it with `scopelens profile MODEL PROFILE`.",
            QString::fromStdString(file.path));
    return readModel(QString::fromStdString(file.path), {.member = QString::fromStdString(file.member)});
}

std::shared_ptr<const ResolvedModel> openResolved(const ModelArgument& file, Grouping grouping)
{
    return std::make_shared<ResolvedModel>(openModel(file), grouping);
}

ProfileChoice openProfile(const ModelArgument& file)
{
    return {file.profile.empty() ? nullptr : readProfile(QString::fromStdString(file.profile)), file.skipFirstRun};
}

std::shared_ptr<const Report> reportOn(std::shared_ptr<const ResolvedModel> resolved, const ReportOptions& options)
{
    auto report = makeReport(std::move(resolved), options);
    for (const QString& notice : report->notices)
        complain(plainText(report->model().path) + ": " + notice);
    return report;
}

bool fitsOrComplains(const ModelArgument& file)
{
    try {
        [[maybe_unused]] const AssumedInputs held(*openModel(file), file.assumptions);
        return true;
    } catch (const Error& error) {
        if (error.code == Error::Code::Assumption)
            complain(error.what());
        return error.code != Error::Code::Assumption;
    }
}

Error unknownScope(const Model& model, const std::string& id)
{
    return {Error::Code::UnknownScope, plainText(model.path) + " has no scope with the id " + plainText(id) + u'.'};
}

ScopeId scopeNamed(const Model& model, const std::string& id)
{
    const ScopeId scope = findScope(model, id);
    return scope || id.empty() ? scope : throw unknownScope(model, id);
}

std::vector<ClusterKey> clustersNamed(const ResolvedModel& resolved, const std::string& id)
{
    const std::optional<ClusterKey> cluster = findCluster(resolved, id);
    const std::vector<ClusterKey> clusters = cluster ? std::vector{*cluster} : findModules(resolved, id);
    return clusters.empty() ? throw unknownScope(resolved.model, id) : clusters;
}

} // namespace scopelens::cli
