#pragma once

#include "app/cli/model_argument.h"

namespace scopelens::cli {

struct ExportCommand {
    ModelArgument model;
    std::string output;
    std::optional<int> expandDepth;
    std::string scope;
    std::vector<std::string> opened; ///< Ids of clusters to open, such as calls, or module paths.
    std::vector<std::string> closed;
    std::vector<std::string> traces;
    std::string around;
    std::size_t finding = 0; ///< Draw around this finding, counted from 1; 0 for none.
    std::string notes;
    std::string title;
    bool overview = false;
    bool groups = false;
    bool foldShapes = false;
    bool showAttributes = false;
    bool dark = false;
    bool leftToRight = false;
    bool tracedCapturesOnly = false;
    bool showNames = false;
    bool showTypes = false;
    bool noLegend = false;
    bool noFindings = false;
    bool noGuess = false;
    bool noFold = false;
    bool shortLists = false;
};

/// Returns the exit status. Any exception becomes a complaint and exitFailure.
int run(const ExportCommand& command);

} // namespace scopelens::cli
