#include "model/run/runner.h"
#include "tests/model/runtime/feeds.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

class ProbedRunTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private slots:
    void init() { SKIP_WITHOUT_RUNTIME(); }

    void outputsEqualThoseOfAPlainRun_data()
    {
        QTest::addColumn<QString>("path");
        for (int seed = 0; seed < seedCount(8); ++seed) {
            const QString path = m_folder.filePath(QStringLiteral("random%1.onnx").arg(seed));
            writeModel(randomModel(seed, {.runnable = true}), path);
            QTest::addRow("seed %d", seed) << path;
        }
        if (!hasCorpus())
            return;
        QTest::newRow("silero") << corpusPath("public/silero/silero_vad.onnx");
        for (const char* name :
            {"dynamo_nested_cond", "dynamo_scan", "gpt2_12l_decoder_model_merged", "llama_12l_dynamo",
                "t5_6l_ort_beamsearch_encdecinit", "t5_6l_scripted_greedy_loop", "torchscript_moe_12l_96_ifs"})
            QTest::newRow(name) << corpusPath(QStringLiteral("exported/%1.onnx").arg(name));
    }

    void outputsEqualThoseOfAPlainRun()
    {
        QFETCH(QString, path);
        const auto report = makeReport(resolve(path));
        const auto run = scopelens::runModel(report, {});
        QCOMPARE(run->end, Run::End::Ran);
        const auto plain = [](const TensorData& data) {
            return RuntimeTensor{data.type().element, data.dims(), data.bytes()};
        };
        Feeds feeds;
        for (const RunInput& input : run->inputs) {
            if (input.tensor)
                feeds[std::string(report->model()[input.value].name)] = plain(*input.tensor);
        }
        std::vector<RuntimeTensor> outputs;
        for (const Sample& output : run->outputs())
            outputs.push_back(plain(*fetchData(*run, output, {}, {})));
        QCOMPARE(outputs, test::runModel(path, feeds));
    }

    void aLongRunKeepsItsEndsAndFindsItsMiddleAgain()
    {
        const auto resolved = resolveText(R"(g (float x) => (float y) <int64 n = {20000}> {
            y = Loop (n, "", x) <body = b (int64 i, bool c, float v) => (bool c2, float w) {
                c2 = Identity (c) w = Cast <to = 1> (i) }> })");
        const auto run = scopelens::runModel(makeReport(resolved), {.headBytes = 100'000});
        QVERIFY(!run->keptAll);
        const ScopeId body = scopeAt(*resolved, "main/0.body");
        const ValueId value = valueAt(*resolved, "main/0.body", "w");
        QCOMPARE(run->entries[run->instanceAt(body, {})], 20'000U);
        QCOMPARE(run->samples(value).front().mean, 0.0);
        QCOMPARE(run->samples(value).back().mean, 19'999.0);
        const auto isMiddle = [](const Sample& sample) { return sample.mean == 5000.0; };
        QVERIFY(std::ranges::none_of(run->samples(value), isMiddle));
        QVERIFY(std::ranges::any_of(run->again({{value}, {5000}}, 100'000, {})->samples(value), isMiddle));
    }

    void meansAreSummedInDouble()
    {
        const auto resolved = resolveText(R"(g (float x) => (float y) <float[3] w = {16777216, 1, 1}> {
            t = Identity (w) y = Neg (x) })");
        const auto run = scopelens::runModel(makeReport(resolved), {});
        QCOMPARE(run->samples(valueAt(*resolved, "main", "t")).at(0).mean, 16777218.0 / 3);
    }
};

} // namespace

SCOPELENS_SUITE(ProbedRunTest)
#include "probed_run_test.moc"
