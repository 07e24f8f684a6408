#pragma once

#include "tests/model/runtime/session.h"

#include <optional>

namespace scopelens::test {

/// As runModel(), in a child process, since some kernels crash on empty tensors. Absent where the run fails in any way.
std::optional<std::vector<RuntimeTensor>> runIsolated(const QString& path, const Feeds& feeds);

} // namespace scopelens::test
