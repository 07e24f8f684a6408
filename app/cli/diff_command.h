#pragma once

#include "app/cli/model_argument.h"
#include "model/diff/sides.h"

namespace scopelens::cli {

struct DiffCommand {
    Both<ModelArgument> models;
    std::string output;
    bool noWeights = false;
    bool all = false;
    bool json = false;
    bool dark = false;
};

int run(const DiffCommand& command);

} // namespace scopelens::cli
