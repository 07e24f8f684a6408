#pragma once

#include "tests/model/runtime/session.h"

#include <span>

namespace scopelens::test {

struct PlannedRun {
    QString path;
    Feeds feeds;
};

/// As runModel(), in a child process, since some kernels crash on empty tensors. A run that fails in any way has no
/// results.
std::vector<std::vector<RuntimeTensor>> runIsolated(std::span<const PlannedRun> runs);

} // namespace scopelens::test
