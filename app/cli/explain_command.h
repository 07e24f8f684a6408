#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct ExplainCommand {
    ModelArgument model;
    std::string message; ///< "-" for standard input.
    bool json = false;
};

int run(const ExplainCommand& command);

} // namespace scopelens::cli
