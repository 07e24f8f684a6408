#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct CheckCommand {
    std::vector<std::string> paths;
    std::string member;
    Assumptions assumptions;
    std::vector<std::string> ignored;
    bool longForm = false;
    bool strict = false;
    bool json = false;
};

int run(const CheckCommand& command);

} // namespace scopelens::cli
