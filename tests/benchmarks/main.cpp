#include "tests/benchmarks/measurements.h"
#include "tests/support/large_models.h"

#include <QApplication>
#include <QFileInfo>
#include <QProcess>
#include <QTemporaryDir>

#include <iostream>

using namespace scopelens;
using namespace scopelens::test;

namespace {

constexpr int dotLimitSeconds = 10;

struct Generated {
    QString name;
    ModelSpec (*make)();
};

ModelSpec withWeights(const std::string& type)
{
    ModelSpec model = decoderModel(32, true);
    for (ValueSpec& weight : model.graph.initializers)
        weight.type = type;
    return model;
}

ModelSpec longLoop()
{
    const GraphSpec body{.inputs = {{"i", "int64[]"}, {"go", "bool[]"}, {"state"}},
        .nodes = {{"Identity", {"go"}, {"again"}}, {"Add", {"state", "x"}, {"sum"}}, {"Tanh", {"sum"}, {"next"}}},
        .outputs = {{"again", "bool[]"}, {"next"}}};
    const std::string million("\x40\x42\x0f\0\0\0\0\0", 8);
    return {{.inputs = {{"x"}},
        .initializers = {{.name = "trips", .type = "int64[]", .lastBytes = million}},
        .nodes = {{"Loop", {"trips", "", "x"}, {"y"}, "loop", {{"body", body}}}},
        .outputs = {{"y"}}}};
}

std::vector<Generated> generatedModels()
{
    return {
        {"merged-6k", [] { return withWeights("float32[1,2]"); }},
        {"merged-6k-1GiB", [] { return withWeights("float32[466034,2]"); }},
        {"layers-20k", [] { return decoderModel(200, false); }},
        {"layers-200k", [] { return decoderModel(2000, false); }},
        {"million", [] { return decoderModel(10'500, false); }},
        {"reordered-20k", [] { return reordered(decoderModel(200, false), 1); }},
        {"reordered-200k", [] { return reordered(decoderModel(2000, false), 1); }},
        {"irregular-2k", [] { return irregularModel(2'000); }},
        {"irregular-20k", [] { return irregularModel(20'000); }},
        {"irregular-200k", [] { return irregularModel(200'000); }},
        {"wide-20k", [] { return wideModel(20'000); }},
        {"wide-200k", [] { return wideModel(200'000); }},
        {"alike-20k", [] { return alikeModel(20'000); }},
        {"alike-200k", [] { return alikeModel(200'000); }},
        {"long-loop", longLoop},
        {"ifs-500", [] { return siblingIfsModel(500); }},
        {"ifs-5000", [] { return siblingIfsModel(5'000); }},
        {"captures-500", [] { return manyCapturesModel(500); }},
        {"captures-5000", [] { return manyCapturesModel(5'000); }},
    };
}

void runStep(const QString& step, const QString& model, const QString& folder)
{
    const QString rewrittenPath = folder + "/rewritten.onnx";
    if (step == "diff")
        bench::measureDiff(model, model.startsWith(folder) ? rewrittenPath : model);
    else if (step == "export" || step == "overview")
        bench::measureExport(model, folder, step == "overview");
    else if (step == "stages")
        bench::measureStages(model, folder);
    else if (step == "run")
        bench::measureRun(model);
    else if (step == "parse")
        bench::measurePlainParse(model);
    else if (step == "dot")
        bench::measureOneDotRun(folder);
    for (const Generated& generated : generatedModels()) {
        if (generated.name != step)
            continue;
        ModelSpec spec = generated.make();
        writeModel(spec, model);
        writeModel(rewritten(std::move(spec)), rewrittenPath);
    }
}

bool runInChild(const QString& step, const QString& model, const QString& folder)
{
    const bool isDot = step == "dot";
    QProcess child;
    child.setProcessChannelMode(isDot ? QProcess::ForwardedOutputChannel : QProcess::ForwardedChannels);
    child.start(QCoreApplication::applicationFilePath(), {"--step", step, model, folder});
    if (!child.waitForFinished(isDot ? dotLimitSeconds * 1000 : -1)) {
        child.kill();
        child.waitForFinished();
        std::cout << "  baseline  one Graphviz run cut off at " << dotLimitSeconds << " s\n" << std::flush;
    } else if (isDot && child.exitStatus() == QProcess::CrashExit) {
        std::cout << "  baseline  one Graphviz run crashes\n" << std::flush;
    }
    return isDot || (child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0);
}

/// Each subject is a model file or the start of the names of generated models; none means all of those.
bool runAll(QStringList subjects)
{
    const QTemporaryDir folder;
    QStringList steps{"overview", "export", "diff", "stages", "parse", "dot"};
    if (subjects.removeAll("--no-baselines") > 0)
        steps.resize(4);
    if (subjects.removeAll("--commands-only") > 0)
        steps.resize(3);
    if (subjects.removeAll("--overview-only") > 0)
        steps.resize(1);
    if (subjects.removeAll("--run") > 0)
        steps = QStringList{"run"};
    bool succeeded = true;
    const auto measure = [&](const QString& title, const QString& model, const QStringList& before) {
        std::cout << title.toStdString() << '\n' << std::flush;
        for (const QString& step : before + steps)
            succeeded = runInChild(step, model, folder.path()) && succeeded;
    };
    for (const QString& subject : subjects.isEmpty() ? QStringList{""} : subjects) {
        bool known = QFileInfo(subject).isFile();
        if (known)
            measure(QFileInfo(subject).fileName(), subject, {});
        for (const Generated& generated : generatedModels()) {
            if (generated.name.startsWith(subject)) {
                known = true;
                measure(generated.name, folder.filePath("model.onnx"), {generated.name});
            }
        }
        if (!known)
            throw std::runtime_error(subject.toStdString() + " is neither a file nor a generated model");
    }
    return succeeded;
}

} // namespace

int main(int argc, char** argv)
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments().mid(1);
    try {
        if (arguments.value(0) != "--step")
            return runAll(arguments) ? EXIT_SUCCESS : EXIT_FAILURE;
        runStep(arguments.value(1), arguments.value(2), arguments.value(3));
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
