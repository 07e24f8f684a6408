#pragma once

#include "app/cli/model_file.h"

namespace scopelens::cli {

struct TraceCommand {
    ModelFile model;
    std::string name;
    std::string scope; ///< Empty for every definition of the name.
    bool json = false;
};

int run(const TraceCommand& command);

} // namespace scopelens::cli
