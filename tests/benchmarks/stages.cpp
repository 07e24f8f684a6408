#include "tests/benchmarks/measurements.h"

#include "model/analysis/tracing/reach.h"
#include "model/analysis/tracing/search.h"
#include "model/analysis/tracing/trace.h"
#include "model/onnx/reader.h"
#include "model/report/report.h"
#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/overview.h"
#include "views/export/export.h"
#include "views/widgets/canvas/canvas.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>

#include <sys/resource.h>

#include "model/editing/subjects.h"
#include "model/editing/user_edit.h"
#include "model/run/runner.h"
#include <algorithm>
#include <cstdio>

namespace scopelens::bench {
namespace {

constexpr int exportRuns = 5;
constexpr int framesPerZoom = 25;

template <class Work> double millisecondsOf(const Work& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

long peakMebibytes(int who)
{
    rusage usage{};
    getrusage(who, &usage);
    return usage.ru_maxrss / 1024;
}

void printStage(const char* stage, double milliseconds)
{
    std::printf("  %-9s %8.1f ms %5ld MiB\n", stage, std::max(0.0, milliseconds), peakMebibytes(RUSAGE_SELF));
}

double percentile(std::vector<double> times, std::size_t percent)
{
    std::ranges::sort(times);
    return times[(times.size() - 1) * percent / 100];
}

/// From the whole picture down to twice the size, panning over the boxes at each zoom.
void measureFrames(Canvas& canvas)
{
    std::vector<QPointF> stops;
    for (const Cluster& cluster : canvas.scene().diagram->clusters) {
        for (const Item& item : cluster.layout->items)
            stops.push_back(cluster.corner + item.rect.center());
    }
    canvas.fit();
    std::vector<double> all;
    std::pair<double, double> worst;
    for (double zoom = canvas.camera().zoom; zoom < 2; zoom *= 1.3) { // NOLINT(bugprone-float-loop-counter)
        std::vector<double> times;
        times.reserve(framesPerZoom);
        for (int frame = 0; frame < framesPerZoom; ++frame) {
            canvas.setCamera({stops[stops.size() * frame / framesPerZoom], zoom * (1 + frame * 0.01)});
            times.push_back(millisecondsOf([&] { canvas.viewport()->repaint(); }));
        }
        worst = std::max(worst, {percentile(times, 95), zoom});
        all.insert(all.end(), times.begin(), times.end());
    }
    printStage("frame", percentile(all, 95));
    std::printf("            95th percentile; median %.1f ms; at the slowest zoom, %.3f, %.1f ms\n",
        percentile(all, 50), worst.second, worst.first);
}

void measureTrace(Canvas& canvas, Scene scene)
{
    const ResolvedModel& resolved = *scene.report->resolved;
    const ValueId busiest = std::ranges::max(
        resolved.model.values.ids(), {}, [&](ValueId value) { return resolved.names.readsOf(value).size(); });
    printStage("trace", millisecondsOf([&] {
        scene.traces = {{elementsOf(resolved, busiest), traceText(resolved, busiest)}};
        canvas.setScene(scene);
        canvas.reveal(scene.traces.front().elements, {busiest});
        canvas.viewport()->repaint();
    }));
}

/// The GUI thread's share of highlighting all that follows from the first input.
void measureReach(Canvas& canvas, Scene scene)
{
    const ResolvedModel& resolved = *scene.report->resolved;
    scene.traces = {{reachOf(resolved, ValueId(0), false)}};
    printStage("reach", millisecondsOf([&] {
        canvas.setScene(scene);
        canvas.viewport()->repaint();
    }));
}

/// The slowest of a few searches, with and without a regular expression.
void measureSearch(const Report& report)
{
    std::optional<SearchIndex> index;
    printStage("index", millisecondsOf([&] { index.emplace(*report.resolved); }));
    double slowest = 0;
    for (const SearchQuery& query : {SearchQuery{"a"}, {"layers.1"}, {R"(\d+.*(mul|weight))", true}})
        slowest = std::max(slowest, millisecondsOf([&] { index->find(report.roles, query); }));
    printStage("search", slowest);
}

/// Finding them, choosing the first view, and the slowest of opening each box of that view.
void measureGroups(const std::shared_ptr<const Model>& model)
{
    const auto resolved = std::make_shared<const ResolvedModel>(model);
    printStage("group",
        millisecondsOf([&] { const Groups groups(*model, resolved->names, Arithmetic(*model, resolved->names)); }));
    DiagramBuilder builder(resolved);
    std::shared_ptr<const Diagram> first;
    printStage(
        "choose", millisecondsOf([&] { first = builder.build(overview(builder, overviewOptions), overviewOptions); }));
    double slowest = 0;
    for (const Cluster& cluster : first->clusters) {
        if (!cluster.key.group || cluster.layout->open)
            continue;
        // A new builder, since the search for the first view may have tried this one.
        DiagramBuilder fresh(resolved);
        fresh.build(first->view, overviewOptions);
        slowest = std::max(slowest,
            millisecondsOf([&] { fresh.build(toggling(*resolved, first->view, cluster.key), overviewOptions); }));
    }
    printStage("open", slowest);
}

void measureProcess(const char* title, const QStringList& arguments, int highestStatus)
{
    std::vector<double> times;
    QProcess process;
    for (int run = 0; run < exportRuns; ++run) {
        times.push_back(millisecondsOf([&] {
            process.start(QCoreApplication::applicationDirPath() + "/scopelens", arguments);
            process.waitForFinished(-1);
        }));
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() > highestStatus)
            throw std::runtime_error(std::string(title) + " failed: " + process.readAllStandardError().toStdString());
    }
    std::printf("  %-9s %8.1f ms %5ld MiB  whole process, median of %d\n", title, percentile(times, 50),
        peakMebibytes(RUSAGE_CHILDREN), exportRuns);
}

} // namespace

void measureExport(const QString& model, const QString& folder, bool asOverview)
{
    measureProcess(asOverview ? "overview" : "export",
        QStringList{"export", model, "-o", folder + "/export.svg"} + QStringList(asOverview ? 1 : 0, "--overview"), 0);
}

void measureDiff(const QString& model, const QString& other)
{
    measureProcess("diff", {"diff", model, other}, 1);
}

void measureRun(const QString& model)
{
    measureProcess("run", {"run", model}, 1);
    measureProcess("diff run", {"diff", "--run", model, model}, 1);

    const auto report = makeReport(std::make_shared<const ResolvedModel>(readModel(model)));
    const UserEdit rename{UserEdit::Kind::Rename, subjectOf(*report->resolved, {ValueId(0)}), "renamed"};
    printStage("rename", millisecondsOf([&] { applyUserEdits(report, std::array{rename}); }));

    Scene scene{
        .diagram = DiagramBuilder(report->resolved).build({}), .report = report, .moment = {runModel(report, {})}};
    const InstanceId loop = scene.moment.loopToStep({});
    Canvas canvas;
    canvas.resize(1600, 1000);
    canvas.show();
    canvas.setScene(scene);
    QCoreApplication::processEvents();
    std::vector<double> times;
    for (int step = 0; loop && step < framesPerZoom; ++step) {
        times.push_back(millisecondsOf([&] {
            scene.moment = scene.moment.stepped(loop, 1);
            canvas.setScene(scene);
            canvas.viewport()->repaint();
        }));
    }
    if (loop)
        printStage("step", percentile(times, 95));
}

void measureStages(const QString& model, const QString& folder)
{
    std::shared_ptr<const Model> read;
    std::shared_ptr<const ResolvedModel> resolved;
    Scene scene;
    const auto reportTime = [&](bool infer, bool check) {
        return millisecondsOf([&] { scene.report = makeReport(resolved, {.infer = infer, .check = check}); });
    };
    printStage("read", millisecondsOf([&] { read = readModel(model); }));
    const double names =
        millisecondsOf([&] { resolved = std::make_shared<const ResolvedModel>(read, Grouping::PartitionsOnly); });
    const double roles = reportTime(false, false);
    printStage("resolve", names + roles);
    printStage("infer", reportTime(true, false) - roles);
    printStage("check", reportTime(false, true) - roles);
    measureGroups(read);
    printStage("layout", millisecondsOf([&] { scene.diagram = DiagramBuilder(resolved).build({}); }));
    printStage("write", millisecondsOf([&] { exportScene(scene, folder + "/stages.svg"); }));

    Canvas canvas;
    canvas.resize(1600, 1000);
    canvas.show();
    QCoreApplication::processEvents();
    canvas.setScene(scene);
    measureFrames(canvas);
    measureTrace(canvas, scene);
    measureReach(canvas, scene);
    measureSearch(*scene.report);
    std::printf("            %zu nodes in %zu scopes\n", read->nodes.size(), read->scopes.size());
    exportScene(scene, folder + "/whole.dot", {.findings = false});
}

} // namespace scopelens::bench
