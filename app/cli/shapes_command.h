#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct ShapesCommand {
    ModelArgument model;
    std::string scope;
    bool json = false;
};

int run(const ShapesCommand& command);

} // namespace scopelens::cli
