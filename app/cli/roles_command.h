#pragma once

#include "app/cli/model_file.h"

namespace scopelens::cli {

struct RolesCommand {
    ModelFile model;
    bool noGuess = false;
    bool table = false;
    bool json = false;
};

int run(const RolesCommand& command);

} // namespace scopelens::cli
