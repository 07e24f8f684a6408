#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct SpecializeCommand {
    ModelArgument model;
    std::string output;
};

int run(const SpecializeCommand& command);

} // namespace scopelens::cli
