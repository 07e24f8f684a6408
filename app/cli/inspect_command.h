#pragma once

#include "app/cli/model_file.h"

namespace scopelens::cli {

struct InspectCommand {
    ModelFile model;
    bool json = false;
};

int run(const InspectCommand& command);

} // namespace scopelens::cli
