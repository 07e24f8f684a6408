#pragma once

#include "app/cli/export_command.h"

// The plain options of `export`.
namespace scopelens::cli {

template <class Value> struct ExportFlag {
    const char* name;
    const char* argument;
    Value ExportCommand::* member;
    const char* help;
};

inline constexpr auto exportTexts = std::to_array<ExportFlag<std::string>>({
    {"--scope", "ID", &ExportCommand::scope, "Draw this scope or group alone"},
    {"--focus", "ID", &ExportCommand::focus, "Draw only this element and what lies a few --steps from it"},
    {"--caption", "TEXT", &ExportCommand::caption, "What the --mark options highlight, in words"},
    {"--notes", "FILE", &ExportCommand::notes, "Draw the notes and pinned traces of this file"},
    {"--title", "TEXT", &ExportCommand::title, "A heading for the picture"},
});

inline constexpr auto exportLists = std::to_array<ExportFlag<ExportCommand::Words>>({
    {"--trace", "NAME", &ExportCommand::traces, "Highlight a name's definitions and reads"},
    {"--around", "NAME", &ExportCommand::around, "Draw only this value or node and its neighbours"},
    {"--open", "ID", &ExportCommand::opened, "Open this scope, call, group or module, such as layers.17/self_attn"},
    {"--close", "ID", &ExportCommand::closed, "Close it"},
    {"--spread", "ID", &ExportCommand::spread, "Draw the layers of this stack one by one"},
    {"--unfold", "ID", &ExportCommand::unfolded, "Draw this folded node, and those that it is computed from"},
    {"--list", "ID", &ExportCommand::listed, "Draw all of the list that holds this element"},
    {"--keep", "ID", &ExportCommand::kept, "Draw only this element and its neighbours"},
    {"--highlight", "WHAT", &ExportCommand::highlighted,
        "Highlight ID, upstream:ID, downstream:ID or finding:N, and open nothing"},
    {"--mark", "ID", &ExportCommand::marked, "Highlight this element alone"},
});

inline constexpr auto exportSwitches = std::to_array<ExportFlag<bool>>({
    {"--overview", "", &ExportCommand::overview,
        "Draw what the window opens with, or shows for a --trace or --finding"},
    {"--collapsed", "", &ExportCommand::collapsed, "Start with everything closed, and without the functions"},
    {"--list-functions", "", &ExportCommand::listFunctions, "Draw all functions beside main"},
    {"--groups", "", &ExportCommand::groups, "Draw modules and layers as groups"},
    {"--no-groups", "", &ExportCommand::noGroups, "Draw no groups, whatever else is asked for"},
    {"--fold-shapes", "", &ExportCommand::foldShapes, "Fold shape arithmetic, small captured constants and long lists"},
    {"--attributes", "", &ExportCommand::showAttributes, "Show the attributes that matter on the nodes"},
    {"--names", "", &ExportCommand::showNames, "Show the nodes' names"},
    {"--types", "", &ExportCommand::showTypes, "Show the types on the edges"},
    {"--no-fold", "", &ExportCommand::noFold, "Draw constants as boxes of their own"},
    {"--short-lists", "", &ExportCommand::shortLists,
        "Show only the first few of a long list of weights or placeholders"},
    {"--full-lists", "", &ExportCommand::fullLists, "Shorten no list"},
    {"--no-neighbours", "", &ExportCommand::noNeighbours, "Leave out the neighbours of --around, --keep and --finding"},
    {"--no-dim", "", &ExportCommand::noDim, "Do not dim what no trace falls on"},
    {"--no-legend", "", &ExportCommand::noLegend, "Leave out the legend"},
    {"--no-findings", "", &ExportCommand::noFindings, "Leave out the findings"},
    {"--no-pins", "", &ExportCommand::noPins, "Leave out the pinned traces of --notes"},
    {"--no-notes", "", &ExportCommand::noNotes, "Leave out the notes of --notes"},
    {"--no-guess", "", &ExportCommand::noGuess, "Do not pair names such as past_X and present_X as state"},
});

/// An option that takes one of two words, of which the first is the default.
struct ExportChoice {
    const char* name;
    std::array<const char*, 2> words;
    bool ExportCommand::* isSecond;
    const char* help;
};

inline constexpr auto exportChoices = std::to_array<ExportChoice>({
    {"--theme", {"light", "dark"}, &ExportCommand::dark, "The colours"},
    {"--direction", {"down", "right"}, &ExportCommand::leftToRight, "Which way the data flows"},
    {"--captures", {"all", "traced"}, &ExportCommand::tracedCapturesOnly, "Which captures get a line"},
});

} // namespace scopelens::cli
