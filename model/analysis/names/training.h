#pragma once

#include "model/ir/ids.h"

#include <string>
#include <vector>

namespace scopelens {

struct ResolvedModel;

/// One entry of an initialization_binding or update_binding: after `graph` has run, `key` takes the value `output`.
struct TrainingBinding {
    std::string key;
    std::string output;
    bool update = false;
    ScopeId graph;       ///< The initialization or the algorithm; main where that graph is absent.
    ValueId initializer; ///< What the key names; none where it is no initializer of main or of the algorithm.
    ReadId source;       ///< The graph output that `output` names; none where there is no such output.
};

std::vector<TrainingBinding> trainingBindings(const ResolvedModel& resolved);

} // namespace scopelens
