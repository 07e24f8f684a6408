#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct InspectCommand {
    ModelArgument model;
    bool groups = false;
    bool json = false;
};

int run(const InspectCommand& command);

} // namespace scopelens::cli
