#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct TraceCommand {
    ModelArgument model;
    std::string name;
    std::string scope; ///< Empty for every definition of the name.
    bool json = false;
};

int run(const TraceCommand& command);

} // namespace scopelens::cli
