#pragma once

#include <QString>

#include <string>
#include <vector>

// Profiles written as plain structs.
namespace scopelens::test {

struct KernelSpec {
    std::string name;
    std::string op;
    int index = 0;
    std::vector<std::vector<KernelSpec>> passes; ///< Through its bodies.
    std::string provider = "CPUExecutionProvider";
    int length = 2; ///< Of its one input and output, which are floats.
};
using PassSpec = std::vector<KernelSpec>;

/// As ONNX Runtime writes it. Each node takes 10 µs of its own.
std::string profileText(const std::vector<PassSpec>& runs);

} // namespace scopelens::test
