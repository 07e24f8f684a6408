#include "app/cli/commands.h"

#include "model/rewrite/obstacles.h"
#include "model/rewrite/specialize.h"

namespace scopelens::cli {

int run(const SpecializeCommand& command)
{
    const auto resolved = openResolved(command.model);
    checkCopyTarget(resolved->model, command.copy.path);
    const auto report = reportOn(resolved, {.assumptions = command.model.assumptions});
    const Copy copy = command.flatten ? flattenModel(report) : specializeModel(report);
    writeAndPrint(copy, command.copy);
    return command.flatten && !controlFlowOf(copy.report->model()).empty() ? exitNegative : exitSuccess;
}

} // namespace scopelens::cli
