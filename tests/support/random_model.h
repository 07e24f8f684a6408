#pragma once

#include "tests/support/model_builder.h"

namespace scopelens::test {

struct RandomModelOptions {
    int nodes = 60;        ///< Roughly, in all scopes together.
    int depth = 4;         ///< The most levels of nesting.
    int functions = 2;     ///< Each may call those before it.
    int ownerPercent = 20; ///< How many of the nodes hold graphs.
    int largestBody = 30;  ///< In nodes, inner scopes included.
    int reach = 12;        ///< How far back in a scope a node usually looks for its operands.
    bool runnable = false; ///< Without the custom operator that holds a list of graphs.
};

/// A valid model without any finding: If, Loop, Scan, lists of graphs and calls, with captures at any depth.
/// Sibling scopes reuse names. The operands are float32[2]. The same seed gives the same model everywhere.
ModelSpec randomModel(unsigned seed, const RandomModelOptions& options = {});
/// Gives its nodes module paths at random, so that the modules interleave and form cycles. Some get none.
ModelSpec withRandomModules(ModelSpec model, unsigned seed);

} // namespace scopelens::test
