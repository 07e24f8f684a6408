#pragma once

#include "tests/support/model_builder.h"

#include <map>

namespace scopelens::test {

/// A model that cuts, joins and reshapes by computed sizes, with what one run of it gives.
struct ShapeProgram {
    ModelSpec model;
    std::map<std::string, std::int64_t, std::less<>> sizes; ///< Of the inputs' dimensions in that run. Some are 0 or 1.
    std::map<std::string, std::vector<std::int64_t>> shapes;
    std::map<std::string, std::int64_t> numbers; ///< Of the values that are lists of one integer.
};

/// The run is worked out with plain arithmetic, and shares no code with inference.
ShapeProgram randomShapeProgram(unsigned seed);

} // namespace scopelens::test
