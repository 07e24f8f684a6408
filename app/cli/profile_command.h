#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct ProfileCommand {
    ModelArgument model;
    bool all = false;
    bool json = false;
};

int run(const ProfileCommand& command);

} // namespace scopelens::cli
