#pragma once

#include "app/cli/model_argument.h"
#include "app/cli/run_arguments.h"

#include <QRect>

#include <array>

namespace scopelens::cli {

struct ExportCommand {
    using Words = std::vector<std::string>;

    ModelArgument model;
    std::string output;
    std::string view; ///< A file in place of all that follows, or "-" for standard input.
    std::optional<int> expandDepth;
    std::string scope;
    Words opened; ///< Ids of clusters, or module paths.
    Words closed;
    Words spread;
    Words unfolded;
    Words listed;
    Words traces;
    Words around;
    Words kept;
    Words highlighted;
    Words marked;
    std::string caption;
    std::string focus;
    std::array<int, 2> steps{1, 1}; ///< Upstream and downstream of the focus.
    std::size_t finding = 0;        ///< Counted from 1; 0 for none.
    std::optional<QRect> crop;
    std::string notes;
    std::string title;
    RunArguments inputs;
    bool run = false;
    bool overview = false;
    bool collapsed = false;
    bool listFunctions = false;
    bool groups = false;
    bool noGroups = false;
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
    bool noDim = false;
    bool noPins = false;
    bool noNotes = false;
    bool noNeighbours = false;
    bool shortLists = false;
    bool fullLists = false;
};

/// Returns the exit status. Any exception becomes a complaint and exitFailure.
int run(const ExportCommand& command);

} // namespace scopelens::cli
