#pragma once

#include <string>

namespace scopelens::test {

struct Mutant {
    std::string bytes;
    std::string edit; ///< In words.
};

/// Binary ONNX with one field changed, cleared, repeated or moved. Any field of any message may be the one.
Mutant mutated(const std::string& model, unsigned seed);

} // namespace scopelens::test
