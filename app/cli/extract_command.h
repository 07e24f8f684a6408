#pragma once

#include "app/cli/copy_output.h"
#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct ExtractCommand {
    ModelArgument model;
    CopyOutput copy;
    std::string scope;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
};

int run(const ExtractCommand& command);

} // namespace scopelens::cli
