#include "app/cli/commands.h"

#include "model/rewrite/specialize.h"

namespace scopelens::cli {

int run(const SpecializeCommand& command)
{
    const auto resolved = openResolved(command.model);
    checkCopyTarget(resolved->model, command.copy.path);
    writeAndPrint(specializeModel(reportOn(resolved, {.assumptions = command.model.assumptions})), command.copy);
    return exitSuccess;
}

} // namespace scopelens::cli
