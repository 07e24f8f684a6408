#pragma once

#include "app/cli/copy_output.h"
#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct SpecializeCommand {
    ModelArgument model;
    CopyOutput copy;
};

int run(const SpecializeCommand& command);

} // namespace scopelens::cli
