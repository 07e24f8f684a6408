#include "app/cli/commands.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/ir/labels.h"
#include "model/rewrite/extract.h"
#include "model/support/plain_text.h"

namespace scopelens::cli {
namespace {

ClusterKey onlyClusterAt(const ResolvedModel& resolved, const std::string& id)
{
    const std::vector<ClusterKey> modules = clustersNamed(resolved, id);
    if (modules.size() == 1)
        return modules.front();
    const auto ids = transformed<QStringList>(
        modules, [&](const ClusterKey& module) { return plainText(clusterPath(resolved, module)); });
    throw Error(Error::Code::SeveralScopes, "Several groups are called " + plainText(id) + u'.',
        QString::fromStdString(resolved.model.path), ids);
}

} // namespace

int run(const ExtractCommand& command)
{
    if (command.scope.empty() && command.outputs.empty())
        throw Error(Error::Code::Usage, "Name the part with --scope or --output.");
    const auto model = openModel(command.model);
    checkCopyTarget(*model, command.copy.path);
    const bool mayBeGroup = !command.scope.empty() && !findScope(*model, command.scope);
    const auto resolved =
        std::make_shared<const ResolvedModel>(model, mayBeGroup ? Grouping::All : Grouping::PartitionsOnly);
    const std::optional<ClusterKey> cluster =
        command.scope.empty() ? std::nullopt : std::optional(onlyClusterAt(*resolved, command.scope));
    const CallPath calls = cluster ? cluster->calls : CallPath();
    Part part = !cluster || !command.outputs.empty()
        ? partBetween(*resolved, command.inputs, command.outputs, cluster ? cluster->scope : ScopeId(), calls)
        : cluster->group ? wholeGroup(*resolved, cluster->group, calls)
                         : wholeScope(*resolved, cluster->scope, calls);
    writeAndPrint(
        extractPart(reportOn(resolved, {.assumptions = command.model.assumptions}), std::move(part)), command.copy);
    return exitSuccess;
}

} // namespace scopelens::cli
