#include "app/cli/export_command.h"

#include "app/cli/console.h"

namespace scopelens::cli {

int run(const ExportCommand& /*command*/)
{
    throw CommandError("This build cannot export pictures.");
}

} // namespace scopelens::cli
