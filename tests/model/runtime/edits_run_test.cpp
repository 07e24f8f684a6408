#include "model/analysis/address/element_path.h"
#include "model/editing/subjects.h"
#include "model/editing/user_edit.h"
#include "model/onnx/rules/onnx_checker.h"
#include "model/rewrite/fix.h"
#include "model/rewrite/specialize.h"
#include "model/run/runner.h"
#include "tests/model/runtime/feeds.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

using Kind = UserEdit::Kind;
using ReportPointer = std::shared_ptr<const Report>;

constexpr auto stepping =
    R"(g (float[2] x, bool up) => (float[2] y, float[2] other) <int64 n = {3}, float[2] w = {1, 2}> {
    other = Abs (w)
    y = Loop (n, , x) <body = b (int64 i, bool c, float[2] v) => (bool c2, float[2] next) {
        c2 = Identity (c)
        moved = If (up) <then_branch = t () => (float[2] r) { r = Add (v, w) },
                         else_branch = e () => (float[2] r) { r = Sub (v, w) }>
        next = LeakyRelu <alpha = 0.5> (moved) }> })";

std::vector<float> floatsOf(const RuntimeTensor& tensor)
{
    std::vector<float> numbers(tensor.bytes.size() / sizeof(float));
    tensor.bytes.copy(reinterpret_cast<char*>(numbers.data()), tensor.bytes.size());
    return numbers;
}

ReportPointer assuming(const ReportPointer& report, const QString& flags)
{
    return makeReport(report->resolved, {.assumptions = assumptionsIn(flags)});
}

Copy edited(const ReportPointer& report, Kind kind, const std::string& word)
{
    return applyUserEdits(report, std::array{UserEdit::parse(kind, word)});
}

class EditsRunTest : public QObject {
    Q_OBJECT

    /// Saving also asks the checker.
    std::vector<RuntimeTensor> outputsOf(const Copy& copy, const Feeds& feeds) const
    {
        const QString path = m_folder.filePath("copy.onnx");
        saveCopy(copy, path.toStdString());
        return test::runModel(path, feeds);
    }

    QTemporaryDir m_folder;

private slots:
    void eachEditComputesWhatItPromises_data()
    {
        QTest::addColumn<int>("kind");
        QTest::addColumn<QString>("word");
        QTest::addColumn<QList<float>>("expected"); // All outputs in a row, for x = [0, 0] going down.
        const auto row = [](Kind kind, const char* word, const QList<float>& expected) {
            QTest::newRow(word) << static_cast<int>(kind) << word << expected;
        };
        row(Kind::Rename, "w=weight", {-0.875, -1.75, 1, 2});
        row(Kind::Expose, "moved", {-0.875, -1.75, 1, 2, -1, -2, -1.5, -3, -1.75, -3.5});
        row(Kind::SetValue, "w=[2, -1]", {-1.75, 3, 2, 1});
        row(Kind::SetValue, "up=true", {3, 6, 1, 2});
        row(Kind::SetAttribute, "main/1.body:2:alpha=0", {0, 0, 1, 2});
        row(Kind::Bypass, "main/1.body:2", {-3, -6, 1, 2});
        row(Kind::DropOutput, "y", {1, 2});
        row(Kind::SetIrVersion, "9", {-0.875, -1.75, 1, 2});
    }

    void eachEditComputesWhatItPromises()
    {
        SKIP_WITHOUT_RUNTIME();
        QFETCH(int, kind);
        QFETCH(QString, word);
        QFETCH(QList<float>, expected);
        const Copy copy = edited(makeReport(resolveText(stepping)), static_cast<Kind>(kind), word.toStdString());
        QList<float> numbers;
        for (const RuntimeTensor& output : outputsOf(copy,
                 {{"x", {ElementType::Float32, {2}, std::string(8, '\0')}}, {"up", {ElementType::Bool, {}, {'\0'}}}}))
            std::ranges::copy(floatsOf(output), std::back_inserter(numbers));
        QCOMPARE(numbers, expected);
    }

    void aCastChangesOnlyTheBorder()
    {
        SKIP_WITHOUT_RUNTIME();
        const Copy copy = applyUserEdits(makeReport(resolveText(stepping)),
            std::array{UserEdit{Kind::SetType, "x", "uint8"}, UserEdit{Kind::SetType, "y", "int8"}});
        const auto outputs =
            outputsOf(copy, {{"x", {ElementType::UInt8, {2}, "\1\2"}}, {"up", {ElementType::Bool, {}, "\1"}}});
        QCOMPARE(outputs.at(0), (RuntimeTensor{ElementType::Int8, {2}, "\4\10"}));
    }

    void aRefusalSaysWhy()
    {
        const auto report = makeReport(resolveText(stepping));
        for (const auto& [kind, word, why] : {std::tuple(Kind::Rename, "moved=w", "would shadow"),
                 {Kind::Rename, "w=moved", "be shadowed"}, {Kind::Rename, "r=s", "main/1.body/1.else_branch:0:out0"},
                 {Kind::SetAttribute, "main/1.body:2:beta=1", "beta"}, {Kind::SetShape, "x=3", "Loop#1"},
                 {Kind::SetValue, "n=1.5", "int64"}, {Kind::SetIrVersion, "3", "needs IR version 8"}}) {
            QString refusal;
            try {
                edited(report, kind, word);
            } catch (const Error& error) {
                refusal = error.text().plain();
            }
            QVERIFY2(refusal.contains(why), qPrintable(word + (": " + refusal)));
        }
    }

    void anAttributeTakesOnlyItsWords()
    {
        const auto report =
            makeReport(resolveText("g (float[2] x) => (float[4] y) <int64[2] p = {1, 1}> { y = Pad (x, p) }"));
        QVERIFY_THROWS_EXCEPTION(Error, edited(report, Kind::SetAttribute, "main:0:mode=banana"));
        QVERIFY(edited(report, Kind::SetAttribute, "main:0:mode=edge").report->model()[NodeId(0)].attribute("mode"));
    }

    void randomEditsKeepTheResult_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < seedCount(12); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }

    void randomEditsKeepTheResult()
    {
        SKIP_WITHOUT_RUNTIME();
        QFETCH(int, seed);
        std::mt19937 random(seed);
        const QString flags =
            QStringLiteral("--value=trips=%1 --value=flag=%2").arg(seed % 3).arg(seed % 4 > 0 ? 1 : 0);
        const auto original = makeReport(resolve(randomModel(seed, {.nodes = 50, .functions = 0, .runnable = true})));
        const Feeds feeds = feedsFor(*assuming(original, flags));
        const auto expected = outputsOf(Copy::of(original), feeds);
        QCOMPARE(outputsOf(flattenModel(assuming(original, flags)), feeds), expected);

        // A rename to a name that is in use elsewhere is refused, or changes nothing.
        Copy copy = Copy::of(original);
        const auto anyValue = [&] { return ValueId(3 + random() % (copy.report->model().values.size() - 3)); };
        for (int step = 0; step < 6; ++step) {
            const ValueId value = anyValue();
            const std::string name(copy.report->model()[anyValue()].name);
            if (feeds.contains(std::string(copy.report->model()[value].name)))
                continue;
            try {
                copy = edited(copy.report, Kind::Rename, subjectOf(*copy.report->resolved, {value}) + '=' + name);
            } catch (const Error& error) {
                QCOMPARE(error.code, Error::Code::NoCopy);
            }
        }
        QCOMPARE(outputsOf(copy, feeds), expected);

        // An exposed value holds what a run sees of it, in the order of time.
        const ValueId value = anyValue();
        if (copy.report->model()[value].scope == Model::main)
            return;
        const auto seen = scopelens::runModel(assuming(copy.report, flags), {.focus = {{value}}});
        std::string bytes;
        for (const Sample& sample : seen->samples(value))
            bytes += seen->dataOf(sample)->bytes();
        const Copy exposed = edited(copy.report, Kind::Expose, subjectOf(*copy.report->resolved, {value}));
        saveCopy(exposed, m_folder.filePath("exposed.onnx").toStdString());
        const auto after =
            scopelens::runModel(assuming(makeReport(resolve(m_folder.filePath("exposed.onnx"))), flags), {});
        QCOMPARE(after->end, Run::End::Ran);
        QCOMPARE(after->dataOf(after->outputs().front())->bytes(), seen->dataOf(seen->outputs().front())->bytes());
        const Sample last = after->outputs().back();
        std::string exposedBytes;
        for (const Sample& item : last.type.kind == Type::Kind::Sequence ? last.items : std::vector{last})
            exposedBytes += after->dataOf(item)->bytes();
        if (!copy.report->model()[value].tensor)
            QCOMPARE(exposedBytes, bytes);
    }

    void onlySafeBranchesBecomeWhere()
    {
        SKIP_WITHOUT_RUNTIME();
        const auto report = makeReport(resolveText(stepping));
        const Copy flat = flattenModel(report);
        QCOMPARE(flat.report->model().scopes.size(), 1U);
        for (const char* flag : {"--value=up=1", "--value=up=0"}) {
            const Feeds feeds = feedsFor(*assuming(report, flag));
            QCOMPARE(outputsOf(flat, feeds), outputsOf(Copy::of(report), feeds));
        }
        const Copy guarded =
            flattenModel(makeReport(resolveText(R"(g (float[3] x, int64 k) => (float y) <int64 n = {3}> {
            fits = Less (k, n)
            y = If (fits) <then_branch = t () => (float a) { a = Gather (x, k) },
                           else_branch = e () => (float b) { b = ReduceMax <keepdims = 0> (x) }> })")));
        QCOMPARE(guarded.report->model().scopes.size(), 3U);
        QVERIFY(guarded.summary.join(" ").plain().contains("could fail"));
    }

    void aWhereLoadsAndSaysWhatItRestsOn()
    {
        SKIP_WITHOUT_RUNTIME();
        const QString text = R"(g (%1[N] x, %1[N] z, bool c) => (%1[N] y) {
            y = If (c) <then_branch = t () => (%1[N] a) { a = Identity (x) }, else_branch = e () => (%1[N] b) { b = Identity (z) }> })";
        for (const QString type : {"bool", "uint32", "bfloat16", "float16", "uint64"}) {
            const Copy flat = flattenModel(makeReport(resolveText(text.arg(type).toStdString())));
            saveCopy(flat, m_folder.filePath("flat.onnx").toStdString());
            QCOMPARE(runtimeRefusal(m_folder.filePath("flat.onnx")), "");
            QVERIFY(flat.summary.join(" ").plain().contains(type == "uint64" ? "no Where" : "holds only if"));
        }
    }

    void aSeededDrawIsNotUnrolled()
    {
        const Copy copy = flattenModel(makeReport(resolveText(R"(g (float[2] x) => (float[2] y) <int64 n = {3}> {
            y = Loop (n, , x) <body = b (int64 i, bool c, float[2] v) => (bool c2, float[2] w) {
                c2 = Identity (c) w = RandomUniformLike <seed = 1.0> (v) }> })")));
        QCOMPARE(copy.report->model().scopes.size(), 2U);
        QVERIFY(copy.summary.join(" ").plain().contains("has a seed"));
    }

    void aHugeLoopIsNotUnrolled()
    {
        const Copy longer = edited(makeReport(resolveText(stepping)), Kind::SetValue, "n=1000000");
        QVERIFY_THROWS_EXCEPTION(Error, flattenModel(longer.report));
    }

    void aCaptureOfTheWrongFloatTypeGetsACast()
    {
        SKIP_WITHOUT_RUNTIME();
        const auto report = makeReport(resolveText(R"(g (float[2] x, bool c) => (float16[2] y) {
            h = Cast <to = 10> (x)
            y = If (c) <then_branch = t () => (float16[2] a) { a = Add (h, x) },
                        else_branch = e () => (float16[2] b) { b = Neg (h) }> })"));
        const FixedCopy fixed = fixModel(report);
        QVERIFY(fixed.report->findings.empty());
        QCOMPARE(outputsOf(fixed, feedsFor(*report)).at(0).element, ElementType::Float16);
    }

    void sileroKeepsAFreeBatchWithoutIfs()
    {
        SKIP_WITHOUT_RUNTIME();
        SKIP_WITHOUT_CORPUS();
        const auto silero = makeReport(resolve(corpusPath("public/silero/silero_vad.onnx")));
        const QString flags = "--shape=input=%1,576 --shape=state=2,%1,128 --value=sr=16000";
        const Copy copy = specializeModel(assuming(silero, flags.arg("batch")));
        QCOMPARE(copy.report->model().scopes.size(), 1U);
        for (const int batch : {1, 3}) {
            const Feeds feeds = feedsFor(*assuming(silero, flags.arg(batch)));
            QCOMPARE(outputsOf(copy, feeds), outputsOf(Copy::of(silero), feeds));
        }
    }
};

} // namespace

SCOPELENS_SUITE(EditsRunTest)
#include "edits_run_test.moc"
