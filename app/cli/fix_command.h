#pragma once

#include "app/cli/copy_output.h"
#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct FixCommand {
    ModelArgument model;
    CopyOutput copy;
    std::vector<std::string> only;
    bool dryRun = false;
    bool json = false;
};

int run(const FixCommand& command);

} // namespace scopelens::cli
