#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/export_flags.h"
#include "model/checks/codes.h"
#include "model/support/background.h"
#include "model/support/helper_process.h"
#include "model/support/plain_text.h"

// CLI11 is slow to compile, so this is the only file that includes it.
#include <CLI/CLI.hpp>

#include <charconv>
#include <climits>

#include <QFile>

namespace scopelens::cli {
namespace {

QString adviceOn(const Error& error)
{
    switch (error.code) {
    case Error::Code::UnknownName:
        return " `scopelens shapes` lists the values.";
    case Error::Code::NoRuntime:
        return " --runtime takes its path.";
    case Error::Code::UnknownScope:
        return " `scopelens inspect` lists the ids.";
    case Error::Code::SeveralScopes:
        return " Choose one with --scope: " + listed(error.choices) + u'.';
    default:
        return {};
    }
}

int runGuarded(const std::function<int()>& work)
{
    try {
        return inBackground(work).get();
    } catch (const Error& error) {
        complain(error.what() + adviceOn(error));
    } catch (const std::bad_alloc&) {
        complain("There is not enough memory for this model.");
    } catch (const std::exception& error) {
        complain(error.what());
    }
    return exitFailure;
}

/// Qt takes a name that begins with a colon for one of the program's resources, as the examples are.
CLI::Option* asPath(CLI::Option* option)
{
    return option->transform([](const std::string& path) {
        const QString name = QString::fromStdString(path);
        return path.starts_with(':') && !(path.starts_with(":/") && QFile::exists(name)) ? "./" + path : path;
    });
}

void addMember(CLI::App& app, std::string& member)
{
    app.add_option("--member", member, "The model to take from an archive that holds several")->type_name("NAME");
}

void addModel(CLI::App& app, ModelArgument& model)
{
    asPath(app.add_option("MODEL", model.path, "The model file"))->required()->type_name("");
    addMember(app, model.member);
}

void addAssumptions(CLI::App& app, Assumptions& assumptions, bool areFed = false)
{
    const auto add = [&](Assumption::Kind kind, const char* form, const char* help) {
        const auto take = [kind, areFed, &assumptions](const std::vector<std::string>& words) {
            for (const std::string& word : words)
                assumptions.emplace_back(Assumption::parse(kind, word)).isFed = areFed;
        };
        app.add_option_function<std::vector<std::string>>(Assumption::flagOf(kind), take, help)
            ->type_name(form)
            ->allow_extra_args(false);
    };
    add(Assumption::Kind::Dimension, "NAME=SIZE",
        "Assume that a named dimension of the inputs has this size; repeatable");
    add(Assumption::Kind::Shape, "INPUT=SIZES", "Assume that an input has this shape, such as batch,576; repeatable");
    add(Assumption::Kind::Value, "INPUT=VALUE",
        "Assume that a small input is this number, true, false or list; repeatable");
}

void addJson(CLI::App& app, bool& json)
{
    app.add_flag("--json", json, "Print JSON");
}

void addNoGuess(CLI::App& app, bool& noGuess)
{
    app.add_flag("--no-guess", noGuess, "Do not pair names such as past_X and present_X as state");
}

CLI::Option* addText(CLI::App& app, const char* flag, const char* kind, std::string& text, const char* help)
{
    return app.add_option(flag, text, help)->type_name(kind);
}

CLI::Option* addRepeated(
    CLI::App& app, const char* flag, const char* kind, std::vector<std::string>& texts, const char* help)
{
    return app.add_option(flag, texts, help)->type_name(kind)->allow_extra_args(false);
}

CLI::Option* addCopyOutput(CLI::App& app, CopyOutput& copy)
{
    CLI::Option* path = asPath(addText(app, "-o", "COPY", copy.path, "The model to write"));
    app.add_flag("--share-weights", copy.shareWeights, "Read the original's external weights, and do not copy them");
    return path;
}

CLI::Option* addSkipFirstRun(CLI::App& app, bool& skip)
{
    return app.add_flag("--skip-first-run", skip, "Leave out the first of the profile's runs, as a warm-up");
}

void addProfile(CLI::App& app, std::string& path, bool& skipFirstRun)
{
    asPath(addText(app, "--profile", "FILE", path, "A profile that ONNX Runtime wrote of the model"));
    addSkipFirstRun(app, skipFirstRun)->needs("--profile");
}

void addCodes(CLI::App& app, const char* flag, std::vector<std::string>& codes, const char* help)
{
    addRepeated(app, flag, "CODE", codes, help)->check([](const std::string& word) {
        std::string known;
        for (const Code* code : code::all) {
            if (code->name == word)
                return std::string();
            known += (known.empty() ? "" : ", ") + std::string(code->name);
        }
        return word + " is not one of the codes: " + known;
    });
}

/// An option that takes one of two words, of which the first is the default.
void addChoice(CLI::App& app, const char* flag, const std::string& first, const std::string& second, bool& isSecond,
    const char* help)
{
    const auto choose = [=, &isSecond](const std::string& word) {
        if (word != first && word != second)
            throw CLI::ValidationError(flag, "expected " + first + " or " + second + ", not " + word);
        isSecond = word == second;
    };
    app.add_option_function<std::string>(flag, choose, help)->type_name(first + "|" + second);
}

int wholeNumber(const char* flag, const std::string& word, int least)
{
    int number = 0;
    const char* end = word.data() + word.size();
    const auto [rest, error] = std::from_chars(word.data(), end, number);
    if (error != std::errc() || rest != end || number < least)
        throw CLI::ValidationError(flag, "expected a whole number from " + std::to_string(least) + " on, not " + word);
    return number;
}

template <std::size_t Count> std::array<int, Count> wholeNumbers(const char* flag, const std::string& word)
{
    const QByteArrayList parts = QByteArray::fromStdString(word).split(',');
    if (parts.size() != Count)
        throw CLI::ValidationError(
            flag, "expected " + std::to_string(Count) + " numbers with commas between them, not " + word);
    std::array<int, Count> numbers{};
    std::ranges::transform(
        parts, numbers.begin(), [flag](const QByteArray& part) { return wholeNumber(flag, part.toStdString(), 0); });
    return numbers;
}

/// Returns the options, for a command in which they need another.
std::vector<CLI::Option*> addRunArguments(CLI::App& app, RunArguments& arguments)
{
    const auto iteration = [&arguments](const std::string& word) {
        for (const QByteArray& part : QByteArray::fromStdString(word).split(','))
            arguments.iteration.push_back(wholeNumber("--iteration", part.trimmed().toStdString(), 0));
    };
    return {addRepeated(app, "--feed", "[NAME=]FILE", arguments.feeds,
                "Inputs from .npz, .npy, .pb, Polygraphy's JSON or a folder; repeatable"),
        app.add_option("--seed", arguments.seed, "Vary the inputs that are made up")->type_name("N"),
        addText(app, "--runtime", "LIBRARY", arguments.library, "Another ONNX Runtime"),
        app.add_flag("--no-rounding", arguments.noRounding, "Leave float16 in float32 between nodes, as the CPU does"),
        app.add_option_function<std::string>(
               "--iteration", iteration, "One iteration of each Loop, from 0, the outermost first")
            ->type_name("I,J...")};
}

void declare(CLI::App& app, RunCommand& command)
{
    addModel(app, command.model);
    addAssumptions(app, command.model.assumptions, true);
    addRunArguments(app, command.inputs);
    addRepeated(app, "--show", "VALUE", command.shown, "List this value each time that it is computed; repeatable");
    addText(app, "--scope", "ID", command.scope, "Only the values that the names mean in this scope");
    asPath(addText(app, "--save", "FILE.npz", command.save, "Save the outputs and the shown values"));
    addJson(app, command.json);
}

void declare(CLI::App& app, InspectCommand& command)
{
    addModel(app, command.model);
    app.add_flag("--groups", command.groups, "Also list the groups and stacks of each scope");
    addJson(app, command.json);
}

void declare(CLI::App& app, TraceCommand& command)
{
    addModel(app, command.model);
    addText(app, "NAME", "", command.name, "The name of a value")->required();
    addText(app, "--scope", "ID", command.scope, "Only the definition that the name means in this scope");
    addJson(app, command.json);
}

void declare(CLI::App& app, ShapesCommand& command)
{
    addModel(app, command.model);
    addAssumptions(app, command.model.assumptions);
    addText(app, "--scope", "ID", command.scope, "Only the values that this scope defines");
    addJson(app, command.json);
}

void declare(CLI::App& app, FlowCommand& command)
{
    addModel(app, command.model);
    addAssumptions(app, command.model.assumptions);
    addJson(app, command.json);
}

void declare(CLI::App& app, RolesCommand& command)
{
    addModel(app, command.model);
    addAssumptions(app, command.model.assumptions);
    addProfile(app, command.model.profile, command.model.skipFirstRun);
    addNoGuess(app, command.noGuess);
    addJson(app, command.json);
    app.add_flag("--table", command.table, "Print one tab-separated table, with the functions across")
        ->excludes("--json");
    app.add_flag("--rows", command.rows, "Print a tab-separated row for each placeholder of each function")
        ->excludes("--json")
        ->excludes("--table");
}

void declare(CLI::App& app, CheckCommand& command)
{
    asPath(app.add_option("MODEL", command.paths, "The model files"))->required()->type_name("");
    addMember(app, command.member);
    addAssumptions(app, command.assumptions, true);
    const auto target = [&command](const std::vector<std::string>& words) {
        for (const std::string& word : words) {
            const auto* const name = std::ranges::find(targetNames, lowered(word));
            if (name == targetNames.end())
                throw CLI::ValidationError("--target", "expected onnxruntime, tensorrt or static, not " + word);
            command.targets.push_back(static_cast<Target>(name - targetNames.begin()));
        }
    };
    app.add_option_function<std::vector<std::string>>(
           "--target", target, "Also check for onnxruntime, tensorrt or static; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false);
    addText(app, "--runtime", "LIBRARY", command.runtime, "Another ONNX Runtime")->needs("--target");
    app.add_flag("--weights", command.weights, "Also read the weights, and look for NaN and Inf");
    app.add_flag("--long", command.longForm, "List alike findings one by one, with whole names and scope paths");
    app.add_flag("--strict", command.strict, "Fail on warnings too");
    addCodes(app, "--ignore", command.ignored, "Leave out the findings with this code; repeatable");
    addJson(app, command.json);
}

void declare(CLI::App& app, ExplainCommand& command)
{
    addModel(app, command.model);
    addAssumptions(app, command.model.assumptions, true);
    addText(app, "MESSAGE", "", command.message, "The error message; - reads it from standard input")->required();
    addJson(app, command.json);
}

void declare(CLI::App& app, DiffCommand& command)
{
    asPath(addText(app, "BEFORE", "", command.models[Before].path, "The model as it was"))->required();
    asPath(addText(app, "AFTER", "", command.models[After].path, "The model as it is"))->required();
    addText(app, "--member-before", "NAME", command.models[Before].member,
        "The model to take, where BEFORE is an archive of several");
    addText(app, "--member-after", "NAME", command.models[After].member, "The same for AFTER");
    asPath(addText(app, "-o,--output", "FILE", command.output, "Also draw both side by side: .svg, .png or .pdf"));
    addChoice(app, "--theme", "light", "dark", command.dark, "The colours of the picture");
    app.add_flag("--no-weights", command.noWeights, "Compare the structure alone, and not the values of weights");
    app.add_flag("--all", command.all, "List each change on a line of its own");
    CLI::Option* runs =
        app.add_flag("--run", command.run, "Run both, and find the node at which their results begin to differ");
    addAssumptions(app, command.models[Before].assumptions);
    for (CLI::Option* option : addRunArguments(app, command.inputs))
        option->needs(runs);
    for (const char* flag : {"--dim", "--shape", "--value"})
        app.get_option(flag)->needs(runs);
    app.add_option("--tolerance", command.tolerance, "The relative error that a node may have, such as 0.01")
        ->type_name("X")
        ->check(CLI::NonNegativeNumber.description(""))
        ->needs(runs);
    addJson(app, command.json);
}

void declare(CLI::App& app, FixCommand& command)
{
    addModel(app, command.model);
    addCopyOutput(app, command.copy);
    addCodes(app, "--only", command.only, "Repair only the findings with this code; repeatable");
    app.add_flag("--dry-run", command.dryRun, "Say what would be done, and write nothing");
    addJson(app, command.json);
}

void declare(CLI::App& app, ExtractCommand& command)
{
    addModel(app, command.model);
    addCopyOutput(app, command.copy)->required();
    addText(app, "--scope", "ID", command.scope,
        "The scope, function, call or group to take; with --output, where to look the names up");
    addRepeated(app, "--output", "NAME", command.outputs, "Take what this value needs; repeatable");
    addRepeated(app, "--input", "NAME", command.inputs, "Stop at this value, which becomes an input; repeatable")
        ->needs("--output");
    addAssumptions(app, command.model.assumptions);
}

void declare(CLI::App& app, SpecializeCommand& command)
{
    addModel(app, command.model);
    addCopyOutput(app, command.copy)->required();
    addAssumptions(app, command.model.assumptions);
    app.add_flag("--flatten", command.flatten, "Also unroll Loops and Scans, and turn Ifs into Where");
}

void declare(CLI::App& app, EditCommand& command)
{
    addModel(app, command.model);
    addCopyOutput(app, command.copy)->required();
    addJson(app, command.json);
    for (int kind = 0; const auto& [flag, form, help] : UserEdit::spellings) {
        const auto take = [&command, kind](const std::string& word) {
            command.edits.emplace_back(static_cast<UserEdit::Kind>(kind), word);
        };
        app.add_option_function<std::string>(flag, take, help)
            ->type_name(form)
            ->trigger_on_parse()
            ->group("Edits, which apply in their order");
        ++kind;
    }
}

void declare(CLI::App& app, ProfileCommand& command)
{
    addModel(app, command.model);
    asPath(addText(app, "PROFILE", "", command.model.profile, "The JSON file that ONNX Runtime wrote"))->required();
    addSkipFirstRun(app, command.model.skipFirstRun);
    app.add_flag("--all", command.all, "List everything, and not only the first few of each kind");
    addJson(app, command.json);
}

void declare(CLI::App& app, ExportCommand& command)
{
    addModel(app, command.model);
    asPath(addText(app, "-o,--output", "FILE", command.output,
               "The picture to write: .svg, .png, .pdf, .dot or a web page in .html; or .json for its view"))
        ->required();
    addAssumptions(app, command.model.assumptions);
    addProfile(app, command.model.profile, command.model.skipFirstRun);
    CLI::Option* view = asPath(addText(app, "--view", "FILE", command.view,
        "Draw a view that -o FILE.json or the window saved; - reads standard input"));
    CLI::Option* runs =
        app.add_flag("--run", command.run, "Run the model, and draw what it computed")->excludes("--profile");
    for (CLI::Option* option : addRunArguments(app, command.inputs))
        option->needs(runs);
    const std::size_t firstOfPicture = app.get_options().size();

    const auto expand = [&command](const std::string& word) {
        command.expandDepth = word == "all" ? INT_MAX : wholeNumber("--expand", word, 0);
    };
    app.add_option_function<std::string>("--expand", expand, "How many levels of scopes to open")
        ->type_name("all|DEPTH");
    for (const auto& flag : exportTexts)
        addText(app, flag.name, flag.argument, command.*flag.member, flag.help);
    for (const auto& flag : exportLists)
        addRepeated(
            app, flag.name, flag.argument, command.*flag.member, (flag.help + std::string("; repeatable")).c_str());
    const auto finding = [&command](const std::string& word) { command.finding = wholeNumber("--finding", word, 1); };
    app.add_option_function<std::string>(
           "--finding", finding, "Draw only the places of the Nth finding of `check --long`")
        ->type_name("N")
        ->excludes("--around");
    const auto steps = [&command](const std::string& word) { command.steps = wholeNumbers<2>("--steps", word); };
    app.add_option_function<std::string>("--steps", steps, "How many nodes before and after the focus to draw")
        ->type_name("UP,DOWN")
        ->needs("--focus");
    const auto crop = [&command](const std::string& word) {
        const auto [left, top, width, height] = wholeNumbers<4>("--crop", word);
        command.crop = QRect(left, top, std::min(width, INT_MAX - left), std::min(height, INT_MAX - top));
    };
    app.add_option_function<std::string>("--crop", crop, "Draw only this part of the diagram")
        ->type_name("X,Y,WIDTH,HEIGHT");
    for (const ExportChoice& choice : exportChoices)
        addChoice(app, choice.name, choice.words[0], choice.words[1], command.*choice.isSecond, choice.help);
    for (const auto& flag : exportSwitches)
        app.add_flag(flag.name, command.*flag.member, flag.help);
    asPath(app.get_option("--notes"));
    app.get_option("--collapsed")->excludes("--overview");
    app.get_option("--focus")->excludes("--around")->excludes("--keep");

    constexpr std::array usual{"--overview", "--scope", "--trace", "--around", "--finding", "--expand", "--notes",
        "--title", "--theme", "--direction"};
    const std::vector<CLI::Option*> options = app.get_options();
    for (CLI::Option* option : std::span(options).subspan(firstOfPicture)) {
        option->group(contains(usual, option->get_name()) ? "What to draw" : "Finer control");
        if (option->get_name() != "--no-guess")
            option->check(
                [view, option](const std::string&) {
                    return *view ? "--view says what to draw, so it excludes " + option->get_name() : "";
                },
                "");
    }
}

template <class Command> bool draws(const Command& command)
{
    if constexpr (std::is_same_v<Command, DiffCommand>)
        return !command.output.empty();
    return std::is_same_v<Command, ExportCommand>;
}

template <class Command> void addSubcommand(CLI::App& app, const char* name, const char* help, Subcommand& chosen)
{
    const auto command = std::make_shared<Command>();
    CLI::App& subcommand = *app.add_subcommand(name, help);
    declare(subcommand, *command);
    subcommand.callback([command, &chosen] {
        chosen.run = [command] {
            return runGuarded([&] {
                // The helper gets ready while the model is read, so a command makes its reports on this thread.
                if (!std::is_same_v<Command, InspectCommand>)
                    HelperProcess::ofThisThread(RuleOptions().helper).start();
                return run(*command);
            });
        };
        chosen.needsFonts = draws(*command);
    });
}

std::string versionText()
{
    return std::string("Scopelens " SCOPELENS_VERSION "\nONNX " SCOPELENS_ONNX_VERSION "\nQt ") + qVersion()
        + "\nGraphviz " SCOPELENS_GRAPHVIZ_VERSION;
}

} // namespace

Invocation parseCommandLine(int argc, char** argv)
{
    CLI::App app("Shows where each value of an ONNX model comes from, across nested graphs\n"
                 "and functions. Without a subcommand, opens the window.",
        "scopelens");
    app.footer("Exit status:\n"
               "0: success\n"
               "1: errors from check, fix or run, changes from diff, no match, or not flat\n"
               "2: wrong usage, or a file that cannot be read or written");
    app.set_version_flag("--version", versionText(), "Print the versions of Scopelens and its libraries");
    app.require_subcommand(0, 1);

    WindowOptions window;
    std::vector<std::string> models;
    std::string member;
    asPath(app.add_option("MODEL", models, "Models to open in the window"))->type_name("");
    addMember(app, member);
    addText(app, "--trace", "NAME", window.trace, "Trace this name once the model is open");
    addText(app, "--scope", "ID", window.scope, "Go to this scope");
    asPath(addText(app, "--compare", "AFTER", window.compareWith, "Compare the model with this one, side by side"));
    addAssumptions(app, window.assumptions);
    addProfile(app, window.profile, window.skipFirstRun);

    Subcommand chosen;
    addSubcommand<InspectCommand>(app, "inspect", "List the scopes and what each captures", chosen);
    addSubcommand<TraceCommand>(app, "trace", "Show where a name is defined and read", chosen);
    addSubcommand<ShapesCommand>(app, "shapes", "List the type and shape of every value", chosen);
    addSubcommand<FlowCommand>(app, "flow", "List every If and Loop with what decides it", chosen);
    addSubcommand<RolesCommand>(app, "roles", "List the placeholders of every function, with their roles", chosen);
    addSubcommand<CheckCommand>(app, "check", "Report what would make a checker or a runtime refuse the model", chosen);
    addSubcommand<ExplainCommand>(app, "explain", "Find the place behind an error message", chosen);
    addSubcommand<DiffCommand>(app, "diff", "Show what changed between two models, in every scope", chosen);
    addSubcommand<FixCommand>(app, "fix", "Write a copy with the repairs that are safe", chosen);
    addSubcommand<ExtractCommand>(
        app, "extract", "Write a scope, a group or another part as a model of its own", chosen);
    addSubcommand<SpecializeCommand>(
        app, "specialize", "Write a copy for given inputs, without the Ifs that they decide", chosen);
    addSubcommand<EditCommand>(app, "edit", "Write a copy with edits that keep every capture intact", chosen);
    addSubcommand<RunCommand>(app, "run", "Run the model, and show the values inside it", chosen);
    addSubcommand<ProfileCommand>(app, "profile", "Say what ran, how often and how long", chosen);
    addSubcommand<ExportCommand>(app, "export", "Draw the model into a file", chosen);

    try {
        app.parse(argc, argv);
        if (chosen.run && !app.parse_order().empty())
            throw CLI::ValidationError("A subcommand must come first, before its model and options");
    } catch (const CLI::Success& request) {
        return Finished{app.exit(request)};
    } catch (const CLI::ParseError& error) {
        const auto subcommands = app.get_subcommands();
        const std::string help = subcommands.empty() ? "--help" : subcommands.front()->get_name() + " --help";
        complain(plainText(error.what()) + "\nTry `scopelens " + plainText(help) + "`.");
        return Finished{exitFailure};
    }

    if (chosen.run) {
        prepareConsole();
        return chosen;
    }
    for (const std::string& model : models) {
        if (!window.assumptions.empty() && !fitsOrComplains({model, member, window.assumptions}))
            return Finished{exitFailure};
        window.models.append(QString::fromStdString(model));
    }
    window.member = QString::fromStdString(member);
    return window;
}

} // namespace scopelens::cli
