#pragma once

#include "app/cli/model_argument.h"
#include "app/cli/output.h"
#include "app/cli/run_arguments.h"
#include "model/diff/sides.h"
#include "model/editing/user_edit.h"
#include "model/targets/targets.h"

// What each subcommand was given. Its run(), in NAME_command.cpp, returns the exit status.
namespace scopelens::cli {

struct InspectCommand {
    ModelArgument model;
    bool groups = false;
    bool json = false;
};
int run(const InspectCommand& command);

struct TraceCommand {
    ModelArgument model;
    std::string name;
    std::string scope; ///< Empty for every definition of the name.
    bool json = false;
};
int run(const TraceCommand& command);

struct ShapesCommand {
    ModelArgument model;
    std::string scope;
    bool json = false;
};
int run(const ShapesCommand& command);

struct FlowCommand {
    ModelArgument model;
    bool json = false;
};
int run(const FlowCommand& command);

struct RolesCommand {
    ModelArgument model;
    bool noGuess = false;
    bool table = false;
    bool rows = false;
    bool json = false;
};
int run(const RolesCommand& command);

struct CheckCommand {
    std::vector<std::string> paths;
    std::string member;
    Assumptions assumptions;
    std::vector<std::string> ignored;
    std::vector<Target> targets;
    std::string runtime;
    bool weights = false;
    bool longForm = false;
    bool strict = false;
    bool json = false;
};
int run(const CheckCommand& command);

struct ExplainCommand {
    ModelArgument model;
    std::string message; ///< "-" for standard input.
    bool json = false;
};
int run(const ExplainCommand& command);

struct DiffCommand {
    Both<ModelArgument> models;
    std::string output;
    bool noWeights = false;
    bool all = false;
    bool json = false;
    bool dark = false;
    bool run = false;
    RunArguments inputs;
    std::optional<double> tolerance;
};
int run(const DiffCommand& command);

struct FixCommand {
    ModelArgument model;
    CopyOutput copy;
    std::vector<std::string> only;
    bool dryRun = false;
    bool json = false;
};
int run(const FixCommand& command);

struct ExtractCommand {
    ModelArgument model;
    CopyOutput copy;
    std::string scope;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
};
int run(const ExtractCommand& command);

struct SpecializeCommand {
    ModelArgument model;
    CopyOutput copy;
    bool flatten = false;
};
int run(const SpecializeCommand& command);

struct EditCommand {
    ModelArgument model;
    CopyOutput copy;
    std::vector<std::pair<UserEdit::Kind, std::string>> edits;
    bool json = false;
};
int run(const EditCommand& command);

struct RunCommand {
    ModelArgument model;
    RunArguments inputs;
    std::vector<std::string> shown;
    std::string scope;
    std::string save;
    bool json = false;
};
int run(const RunCommand& command);

struct ProfileCommand {
    ModelArgument model;
    bool all = false;
    bool json = false;
};
int run(const ProfileCommand& command);

} // namespace scopelens::cli
