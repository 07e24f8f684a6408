#pragma once

#include "app/cli/model_file.h"

namespace scopelens::cli {

struct ExplainCommand {
    ModelFile model;
    std::string message; ///< "-" for standard input.
    bool json = false;
};

int run(const ExplainCommand& command);

} // namespace scopelens::cli
