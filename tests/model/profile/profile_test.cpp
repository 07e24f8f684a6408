#include "model/analysis/roles/role_table.h"
#include "model/ir/labels.h"
#include "model/profile/profile_reader.h"
#include "model/report/profile_lists.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/profile_text.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QBuffer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

std::shared_ptr<const Report> profiled(
    std::shared_ptr<const ResolvedModel> resolved, const std::string& text, bool skipFirstRun = false)
{
    QByteArray bytes = QByteArray::fromStdString(text);
    QBuffer file(&bytes);
    file.open(QIODevice::ReadOnly);
    return makeReport(std::move(resolved), {.check = false, .profile = {readProfile(file, "p.json"), skipFirstRun}});
}

/// The runs of each scope, and in brackets those of its nodes.
QString runsIn(const Report& report)
{
    QStringList scopes;
    for (const ScopeId scope : report.model().scopes.ids()) {
        QStringList nodes;
        for (const NodeId node : report.model()[scope].nodes)
            nodes.append(QString::number(report.profile->nodes[node].runs));
        const auto runs = report.profile->scopes[scope].runs;
        scopes.append((runs ? QString::number(*runs) : "?") + u'(' + nodes.join(u' ') + u')');
    }
    return scopes.join(u' ');
}

Microseconds selfTimeIn(const Profile& profile)
{
    Microseconds sum = 0;
    for (const Profile::OfNode& node : profile.nodes)
        sum += node.self;
    return sum;
}

/// No node has a name, and the two branches give equal events.
std::shared_ptr<const ResolvedModel> twinBranches(const std::string& condition)
{
    return resolveText(R"(g (float[2] x, int64 n, int64 d) => (float[2] y) { a = Relu (x)
        y = Loop (n, , a) <body = b (int64 i, bool k, float[2] v) => (bool k, float[2] w) {
            one = Constant <value_int = 1> ()  u = Relu (v)  f = )"
        + condition + R"(
            w = If (f) <then_branch = t () => (float[2] p) { p = Relu (u) },
                        else_branch = e () => (float[2] q) { q = Relu (u) }> }> })");
}

PassSpec twinRun(int iterations)
{
    PassSpec run{{"Relu_0", "Relu", 0}, {"Loop_1", "Loop", 1}};
    for (int iteration = 0; iteration < iterations; ++iteration)
        run[1].passes.push_back({{.name = "Relu_0", .op = "Relu", .length = std::min(iteration, 1) + 1},
            {"Less_1", "Less", 1}, {"If_2", "If", 2, {{{"Relu_0", "Relu", 0}}}}});
    return run;
}

/// Takes random ways through a model, and counts them.
struct RandomRunner {
    const Model& model;
    std::mt19937 random;
    Table<NodeId, std::uint64_t> runs{model.nodes.size(), 0};

    PassSpec pass(ScopeId scope)
    {
        PassSpec kernels;
        for (const NodeId id : model[scope].nodes) {
            const Node& node = model[id];
            if (node.is("Constant"))
                continue;
            KernelSpec kernel{std::string(node.name), std::string(node.opType), static_cast<int>(kernels.size())};
            for (unsigned count = node.bodies.empty() ? 0 : node.is("If") ? 1 : random() % 3; count > 0; --count)
                kernel.passes.push_back(pass(node.bodies[random() % node.bodies.size()]));
            kernels.push_back(std::move(kernel));
            ++runs[id];
        }
        return kernels;
    }
};

class ProfileTest : public QObject {
    Q_OBJECT

private slots:
    void unnamedNodesAndEqualBranchesGetTheirOwnEvents()
    {
        const auto report = profiled(twinBranches("Less (i, one)"), profileText({twinRun(3)}));
        QCOMPARE(runsIn(*report), "1(1 1) 3(0 3 3 3) 1(1) 2(2)");
        QCOMPARE(selfTimeIn(*report->profile), 14 * 10);
        const std::vector<Profile::Seen>& seen = report->profile->nodes[report->model()[ScopeId(1)].nodes[1]].seen;
        QCOMPARE(seen.size(), 2U);
        QCOMPARE(std::tie(seen[1].firstIteration, seen[1].lastIteration), std::tuple(1, 2));
        QCOMPARE(typeText(report->profile->events().outputTypes(seen[1].shapes).at(0)), "float32[2]");
    }

    void aBranchThatCannotBeToldIsNotGuessed()
    {
        const auto report = profiled(twinBranches("Less (i, d)"), profileText({twinRun(3)}));
        QVERIFY(profileSummary(*report).contains("At least 2 of 4 scopes ran; the profile cannot tell for 2."));
        QCOMPARE(runsIn(*report), "1(1 1) 3(0 3 3 3) ?(0) ?(0)");
        QVERIFY(unmatchedKernels(*report).at(0).detail.contains("either branch"));
        QVERIFY(report->mayHaveRun(ScopeId(2)));
    }

    void randomRunsAreCountedWhereTheyWent()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            // Siblings share their names, which would leave some passes undecided.
            ModelSpec spec = randomModel(seed, {.functions = 0});
            for (int number = 0; GraphSpec* graph : graphsOf(spec)) {
                for (NodeSpec& node : graph->nodes)
                    node.name = "n" + std::to_string(number++);
            }
            const auto resolved = resolve(spec);
            RandomRunner runner{resolved->model, std::mt19937(seed)};
            const auto report = profiled(resolved, profileText({runner.pass(Model::main), runner.pass(Model::main)}));
            for (const NodeId node : resolved->model.nodes.ids())
                QCOMPARE(report->profile->nodes[node].runs, runner.runs[node]);
            QVERIFY(selfTimeIn(*report->profile) <= report->profile->total());
        }
    }

    void fusedFoldedAndInlinedNodesFindTheirOrigins()
    {
        const NodeSpec call{"F", {"m"}, {"t"}, "call", {}, "local"};
        const ModelSpec spec{
            {{{"c", "bool[]"}, {"x"}}, {},
                {{"MatMul", {"x", "x"}, {"m"}, "product"}, call,
                    ifNode("c", {"y"}, {.nodes = {{"Abs", {"t"}, {"r"}}}, .outputs = {{"r"}}}, returning("t"))},
                {{"y"}}},
            {{"F", {{{"a"}}, {}, {{"Neg", {"a"}, {"b"}, "flip"}, {"Exp", {"b"}, {"e"}}}, {{"e"}}}}}};
        const auto report = profiled(resolve(spec),
            profileText({{{"product/MatMulAddFusion", "Gemm", 7}, {"_inlfunc_F_flip", "Neg", 4}, {"Exp_5", "Exp", 5},
                {"_if_then_branch_Abs", "Abs", 6}, {"ReorderOutput", "ReorderOutput", 8}}}));
        QCOMPARE(runsIn(*report), "1(1 0 0) 1(1) 0(0) 1(1 1)");
        QCOMPARE(report->profile->nodes[NodeId(1)].total, 20);
        QCOMPARE(unmatchedKernels(*report).at(0).name, "ReorderOutput");
    }

    void theFirstRunCanBeLeftOut()
    {
        const auto model = twinBranches("Less (i, one)");
        QCOMPARE(runsIn(*profiled(model, profileText({twinRun(3), twinRun(1)}), true)), "1(1 1) 1(0 1 1 1) 1(1) 0(0)");
        QCOMPARE(profiled(model, profileText({twinRun(3)}), true)->profile->runs, 1U);
    }

    void aFileAsPeopleSaveItGivesTheSame()
    {
        const auto model = twinBranches("Less (i, one)");
        const QByteArray text = QByteArray::fromStdString(profileText({twinRun(3), twinRun(2)}));
        QList<QVariant> events = QJsonDocument::fromJson(text).array().toVariantList();
        std::ranges::reverse(events);
        std::ranges::stable_sort(events, {}, [](const QVariant& event) { return event.toMap()["ts"].toInt(); });
        const QJsonObject viewed{{"traceEvents", QJsonArray::fromVariantList(events)}, {"other", QJsonArray{1}}};
        QStringEncoder wide(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom);
        for (const QByteArray& form : {QByteArray("\xef\xbb\xbf" + QByteArray(text).replace('\n', "\r\n")),
                 QByteArray(wide(QString(text))), QJsonDocument(viewed).toJson(),
                 QString(text).replace(QRegularExpression(" :(\\d+)"), ":\"\\1\"").toUtf8()})
            QCOMPARE(runsIn(*profiled(model, form.toStdString())), "2(2 2) 5(0 5 5 5) 2(2) 3(3)");
    }

    void aPackedOrFilteredFileGivesTheSameRuns()
    {
        const auto model = twinBranches("Less (i, one)");
        const std::string text = profileText({twinRun(3), twinRun(2)});
        std::string lines;
        std::string nodeLines;
        for (const auto& event : QJsonDocument::fromJson(text.c_str()).array()) {
            const std::string line = QJsonDocument(event.toObject()).toJson(QJsonDocument::Compact).toStdString();
            lines += line + '\n';
            nodeLines += line.find("_kernel_time") == std::string::npos ? "" : line + ",\n";
        }
        for (const std::string& form : {gzipped(text), lines, nodeLines})
            QCOMPARE(runsIn(*profiled(model, form)), runsIn(*profiled(model, text)));
    }

    void aFileThatIsCutOffIsReadAsFarAsItGoes()
    {
        const auto model = resolve(examplePath("decoding_loop.txtpb"));
        const std::string text = readFile(examplePath("decoding_loop.profile.json"));
        for (std::size_t end = text.find('\n', text.find("_kernel_time")); end < text.size() - 3;
            end = text.find('\n', end + 1)) {
            const QByteArray part(text.data(), static_cast<qsizetype>(end));
            const auto report = profiled(model, (part + "{\"cat").toStdString());
            QVERIFY(report->notices.at(0).contains("cut off"));
            QVERIFY(selfTimeIn(*report->profile) <= report->profile->total());
            for (const NodeId node : model->model.nodes.ids())
                QCOMPARE(qsizetype(report->profile->nodes[node].runs),
                    part.count(
                        "\"" + QByteArray::fromStdString(std::string(model->model[node].name)) + "_kernel_time"));
        }
    }

    void otherFilesAreRefused()
    {
        const auto model = twinBranches("Less (i, one)");
        for (const std::string& text : {readFile(examplePath("decoding_loop.profile.json")), std::string("[]"),
                 std::string("{}"), std::string("[{\"cat\""), std::string()})
            QVERIFY_THROWS_EXCEPTION(Error, profiled(model, text));
        QVERIFY(isProfile(examplePath("decoding_loop.profile.json")));
        QVERIFY(!isProfile(examplePath("decoding_loop.txtpb")));
    }

    void eachProviderHasItsPlaceholders()
    {
        const auto model =
            resolveText(R"(g (float[k] x, int64 n) => (float[k] y) <float[1] w = {2}> { a = Relu (x)  c = Abs (x)
            y = Loop (n, , a) <body = b (int64 i, bool go, float[k] s) => (bool go, float[k] next) {
                m = Mul (s, w)  next = Add (m, c) }> })");
        const std::string gpu = "CUDAExecutionProvider";
        const PassSpec body{{"Mul_0", "Mul", 0, {}, gpu}, {"Add_1", "Add", 1, {}, gpu}};
        const auto report = profiled(model,
            profileText({{{"Relu_0", "Relu", 0}, {.name = "Abs_1", .op = "Abs", .index = 1, .length = 9},
                {"Loop_2", "Loop", 2, {body, body}}}}));
        const auto rolesOf = [&](std::size_t provider) {
            QStringList words;
            for (const Placeholder& placeholder : report->roles.providers.at(provider).placeholders)
                words.append(QString::fromStdString(placeholder.name) + u':' + roleText(placeholder));
            return words.join(u' ');
        };
        QCOMPARE(rolesOf(0), "x:input n:input a:output c:output");
        QCOMPARE(rolesOf(1), "s:inout c:input next:inout");
        QCOMPARE(report->providers.crossings.size(), 2U);
        const Providers::Crossing& first = report->providers.crossings.front();
        QCOMPARE(crossingText(*report, first), "CPU → CUDA, captured, in loop");
        QCOMPARE(first.bytes, 36U);
    }

    void theCorpusProfilesLandOnTheirModels()
    {
        SKIP_WITHOUT_CORPUS();
        const auto of = [](const QString& model, const QString& kind) {
            return profiled(resolve(corpusPath(model + ".onnx")),
                readFile(corpusPath("runtime/" + model.section(u'/', -1) + u'.' + kind + ".json")));
        };
        for (const char* kind : {"noopt", "opt"}) {
            QVERIFY(profileSummary(*of("public/silero/silero_vad", kind)).contains("8 of 51 scopes ran"));
            QVERIFY(profileSummary(*of("exported/t5_6l_scripted_greedy_loop", kind)).contains("6 of 8 scopes ran"));
            const auto rnnt = of("exported/torchscript_rnnt_nested_loops", kind);
            QVERIFY(rnnt->profile->unmatched.empty());
            QVERIFY(selfTimeIn(*rnnt->profile) <= rnnt->profile->total());
        }
        QCOMPARE(runsIn(*of("runtime/unnamed_and_duplicate", "noopt")), "1(1 1) 2(2 2 0 2 2) 1(1 1) 1(1 1)");
    }
};

} // namespace

SCOPELENS_SUITE(ProfileTest)
#include "profile_test.moc"
