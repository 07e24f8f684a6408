#include "model/diff/comparison.h"
#include "model/onnx/byte_source.h"
#include "model/onnx/reader.h"
#include "model/onnx/source.h"
#include "tests/model/runtime/session.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/mutation.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// Every part of it bears on an output.
std::string everyKindOfPart()
{
    QStringList table;
    for (int index = 0; index < 80; ++index)
        table.append(QString::number(index));
    return R"(g (float[1,1,2] x) => (float[1,1,2] y, float[3,1,1,2] z, float[1,1,1] h)
        <float low = {0.1}, float[1,4,2] w = {1, 2, 3, 4, -1, -2, 0.5, 0}, float[1,4,1] r = {1, 0, -1, 2}, int64 n = {3}, bool t = {1}, float[1,1,2] a> {
        a = Clip (x, low)
        b = Selu <alpha = 1.67326319> (x)
        c = Clip (b, "", low)
        "", h = LSTM <hidden_size = 1> (x, w, r)
        y, z = Loop (n, t, a) <body = body (int64 i, bool go, float[1,1,2] s) => (bool on, float[1,1,2] next, float[1,1,2] each) {
            on = Identity (go)
            one = Constant <value = int64 {1}> ()
            early = Less (i, one)
            next = If (early) <then_branch = first () => (float[1,1,2] p) { p = local.scaled <slope = 0.5> (s, c) },
                else_branch = later () => (float[1,1,2] q) { q = local.scaled (c, s) }>
            each = Softmax <axis = -1> (next) }> }
        <domain: "local", opset_import: ["" : 17]>
        scaled <slope: float = 0.25, table: tensor = float[80] {)"
        + table.join(", ").toStdString() + R"(}> (u, v) => (o) {
            k = Constant <value: tensor = @table> ()
            sum = ReduceSum <keepdims = 0> (k)
            d = Sub (u, v)
            e = LeakyRelu <alpha: float = @slope> (d)
            o = Mul (e, sum) })";
}

class MutationsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { SKIP_WITHOUT_RUNTIME(); }

    void otherOutputsMeanAReportedChange()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("m.onnx");
        const auto original = makeReport(resolveText(everyKindOfPart()));
        const std::string bytes = original->model().source->bytes->head(SIZE_MAX);
        const std::array numbers{-1.5F, 0.7F};
        const Feeds feeds{
            {"x", {ElementType::Float32, {1, 1, 2}, {reinterpret_cast<const char*>(numbers.data()), sizeof numbers}}}};
        writeFile(path, bytes);
        const std::vector<RuntimeTensor> expected = runModel(path, feeds);

        QStringList missed;
        int judged = 0;
        for (int seed = 0; seed < seedCount(600); ++seed) {
            const Mutant mutant = mutated(bytes, seed);
            writeFile(path, mutant.bytes);
            std::shared_ptr<const ResolvedModel> after;
            try {
                after = resolve(path);
            } catch (const Error&) {
                continue;
            }
            const auto pairing = pairModels({original->resolved, after});
            if (const auto plain = compareModels(pairing); !plain->changes.empty() || plain->notCompared > 0)
                continue;
            ++judged;
            QString outcome = "other outputs";
            try {
                if (runModel(path, feeds) == expected)
                    continue;
            } catch (const std::exception& error) {
                outcome = error.what();
            }
            if (compareModels(pairing, WeightDepth::Whole, {}, {original, makeReport(after)})->changes.empty())
                missed.append(QStringLiteral("Seed %1, %2: %3").arg(seed).arg(mutant.edit.c_str(), outcome.right(200)));
        }
        for (const QString& text : missed)
            qWarning().noquote() << text;
        QCOMPARE(missed.size(), 0);
        QVERIFY(judged > 0);
    }
};

} // namespace

SCOPELENS_SUITE(MutationsTest)
#include "mutations_test.moc"
