#include "app/cli/specialize_command.h"

#include "app/cli/copy_output.h"
#include "model/rewrite/specialize.h"

namespace scopelens::cli {

int run(const SpecializeCommand& command)
{
    const auto resolved = openResolved(command.model);
    checkCopyTarget(resolved->model, command.output);
    writeAndPrint(specializeModel(reportOn(resolved, {.assumptions = command.model.assumptions})), command.output);
    return exitSuccess;
}

} // namespace scopelens::cli
