#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct RolesCommand {
    ModelArgument model;
    bool noGuess = false;
    bool table = false;
    bool rows = false;
    bool json = false;
};

int run(const RolesCommand& command);

} // namespace scopelens::cli
