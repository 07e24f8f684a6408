#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct FlowCommand {
    ModelArgument model;
    bool json = false;
};

int run(const FlowCommand& command);

} // namespace scopelens::cli
