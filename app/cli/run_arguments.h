#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "model/ir/ids.h"

namespace scopelens {

class Run;
struct Progress;
struct Report;
struct RunOptions;

namespace cli {

/// The options of every command that runs a model.
struct RunArguments {
    std::vector<std::string> feeds;
    std::string library;
    std::vector<std::uint32_t> iteration;
    unsigned seed = 0;
    bool noRounding = false;

    RunOptions options() const;
};

/// Meanwhile Ctrl+C stops the work, and not the program.
void untilInterrupted(const std::function<void(const Progress&)>& work);
/// It prints the run's notices. Throws Error.
std::shared_ptr<const Run> runUntilInterrupted(
    const std::shared_ptr<const Report>& report, const RunArguments& arguments, std::set<ValueId> wanted = {});

} // namespace cli
} // namespace scopelens
