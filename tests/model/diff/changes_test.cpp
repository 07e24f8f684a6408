#include "model/diff/summary.h"
#include "model/onnx/reader.h"
#include "tests/support/file_forms.h"
#include "tests/support/large_models.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/scrambling.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

std::shared_ptr<const Comparison> compared(
    std::shared_ptr<const ResolvedModel> before, std::shared_ptr<const ResolvedModel> after)
{
    return compareModels(pairModels({std::move(before), std::move(after)}));
}

QString kindsOf(const Comparison& comparison)
{
    QStringList kinds;
    for (const Change& change : comparison.changes) {
        if (change.kind != ChangeKind::Renamed)
            kinds.append(changeKindName(change.kind));
    }
    return kinds.join(u' ');
}

std::string floatBytes(float value)
{
    const auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
    return {bytes.begin(), bytes.end()};
}

ModelSpec withWeight(const ValueSpec& weight)
{
    return {{{{"x"}}, {weight}, {{"Add", {"x", "w"}, {"y"}}}, {{"y"}}}};
}

class ChangesTest : public QObject {
    Q_OBJECT

private slots:
    void eachEditHasItsKind_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("kinds");
        QTest::addColumn<QString>("words");
        const auto plain = [](const QString& body) {
            return "g (bool c, float[2] x, float[2] z) => (float[2] y) " + body;
        };
        const auto branching = [&](const QString& head, const QString& then, const QString& inner = {}) {
            return plain(head + " y = If (c) <then_branch = t () => (float[2] r) " + inner + " { " + then
                + " }, else_branch = e () => (float[2] s) { s = Neg(z) }> }");
        };
        const QString weight = "<float[2] w = {1.0, 2.0}>";
        QTest::newRow("order") << plain("{ a = Relu(x) b = Neg(z) y = Add(a, b) }")
                               << plain("{ b = Neg(z) a = Relu(x) y = Add(a, b) }") << "" << "";
        QTest::newRow("default written out")
            << plain("{ y = Softmax(x) }") << plain("{ y = Softmax <axis = -1> (x) }") << "" << "";
        QTest::newRow("default to the last digit")
            << plain("{ y = Selu(x) }") << plain("{ y = Selu <alpha = 1.67326319> (x) }") << "" << "";
        QTest::newRow("nearly the default")
            << plain("{ y = Selu(x) }") << plain("{ y = Selu <alpha = 1.67326> (x) }") << "node-changed" << "1.67326";
        QTest::newRow("default list written out")
            << plain("{ y = MaxPool <kernel_shape = [2]> (x) }")
            << plain("{ y = MaxPool <kernel_shape = [2], strides = [1], pads = [0, 0]> (x) }") << "" << "";
        QTest::newRow("operand in another slot") << plain("{ y = Clip(x, z) }") << plain("{ y = Clip(x, , z) }")
                                                 << "node-changed" << "as input 2 in place of 1";
        QTest::newRow("output in another slot")
            << plain("{ a, y = LSTM(x, z, z) }") << plain("{ a, , y = LSTM(x, z, z) }") << "node-changed"
            << "output slots 0, 1 → 0, 2";
        QTest::newRow("attribute") << plain("{ y = Softmax(x) }") << plain("{ y = Softmax <axis = 0> (x) }")
                                   << "node-changed" << "axis not set → 0";
        QTest::newRow("element type") << plain("{ a = Cast <to = 1> (x) y = Neg(a) }")
                                      << plain("{ a = Cast <to = 10> (x) y = Neg(a) }") << "node-changed"
                                      << "to float32 → float16";
        QTest::newRow("operands swapped")
            << plain("{ y = Sub(x, z) }") << plain("{ y = Sub(z, x) }") << "node-changed" << "another order";
        QTest::newRow("fusion") << plain("{ a = Sigmoid(x) b = Mul(a, x) y = Neg(b) }")
                                << plain("{ b = HardSwish(x) y = Neg(b) }") << "nodes-replaced"
                                << "2 nodes (Sigmoid, Mul) became HardSwish";
        QTest::newRow("constant to initializer")
            << plain("{ w = Constant <value = float[2] {1.0, 2.0}> () y = Add(x, w) }")
            << plain(weight + "{ y = Add(x, w) }") << "nodes-replaced" << "became an initializer";
        QTest::newRow("input type") << plain("{ y = Relu(x) }")
                                    << plain("{ y = Relu(x) }").replace("float[2] z", "double[2] z") << "type-changed"
                                    << "float64[2]";
        QTest::newRow("input gone") << plain("{ y = Relu(x) }") << plain("{ y = Relu(x) }").remove(", float[2] z")
                                    << "role-changed" << "no longer an input";
        QTest::newRow("lost capture") << branching("{ a = Relu(x)", "r = Abs(a)")
                                      << branching("{ b = Relu(x)", "r = Abs(a)") << "read-broken" << "now called `b`";
        const auto reusing = [&](const QString& then, const QString& tail) {
            return plain("{ v = If (c) <then_branch = t () => (float[2] r) { " + then
                + " r = Abs(a) }, else_branch = e () => (float[2] s) { a = Tanh(z) s = Neg(a) }> " + tail + " }");
        };
        QTest::newRow("definition removed, with a namesake in the other branch")
            << reusing("a = Relu(x)", "y = Exp(v)") << reusing("", "y = Exp(v)") << "read-broken node-removed"
            << "`a`, which was removed";
        QTest::newRow("read of a name that both branches define")
            << reusing("a = Relu(x)", "y = Add(v, x)") << reusing("a = Relu(x)", "y = Add(v, a)") << "read-broken"
            << "and 1 other place, out of its sight";
        QTest::newRow("shadowed capture")
            << branching("{ a = Relu(x)", "r = Abs(a)") << branching("{ a = Relu(x)", "a = Tanh(z) r = Abs(a)")
            << "read-retargeted node-added" << "of main";
        QTest::newRow("weight moved in") << branching(weight + "{", "r = Add(x, w)")
                                         << branching("{", "r = Add(x, w)", weight) << "capture-removed"
                                         << "moved from main";
        QTest::newRow("node hoisted") << branching("{", "a = Relu(x) r = Abs(a)")
                                      << branching("{ a = Relu(x)", "r = Abs(a)") << "node-moved" << "to main";
        QTest::newRow("folded If") << branching("{", "a = Relu(x) r = Abs(a)") << plain("{ a = Relu(x) y = Abs(a) }")
                                   << "scope-removed scope-removed" << "folded into";
        QTest::newRow("in a function")
            << plain("{ y = local.f(x) } <domain: \"local\", opset_import: [\"\": 17]> f (a) => (b) { b = Relu(a) }")
            << plain("{ y = local.f(x) } <domain: \"local\", opset_import: [\"\": 17]> f (a) => (b) { b = Tanh(a) }")
            << "node-changed" << "became Tanh";
    }

    void eachEditHasItsKind()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, kinds);
        QFETCH(QString, words);
        const auto comparison = compared(resolveText(before.toStdString()), resolveText(after.toStdString()));
        QCOMPARE(kindsOf(*comparison), kinds);
        const QString first = comparison->changes.empty() ? QString() : comparison->changes.front().text.plain();
        QVERIFY2(first.contains(words), qUtf8Printable(first));
    }

    void aFalseDeclarationCountsAndATrueOneDoesNot()
    {
        const auto declaring = [](const std::string& type) {
            return makeReport(resolveText(
                "g (float[2] x) => (float[?] y) <" + type + " a> { a = Concat <axis = 0> (x, x) y = Neg (a) }"));
        };
        const auto checked = [](const Both<std::shared_ptr<const Report>>& reports) {
            return compareModels(
                pairModels({reports[Before]->resolved, reports[After]->resolved}), WeightDepth::Whole, {}, reports);
        };
        QCOMPARE(kindsOf(*checked({declaring("float[4]"), declaring("float[?]")})), "");
        const auto mended = checked({declaring("float[2]"), declaring("float[?]")});
        QCOMPARE(kindsOf(*mended), "type-changed");
        QCOMPARE(mended->loneFindings[Before].at(0)->code, "declared-shape");
        QVERIFY(mended->loneFindings[After].empty());
    }

    void quantizationAnnotationsAreChanges()
    {
        const auto annotated = [](const std::string& scale) {
            return std::make_shared<ResolvedModel>(
                readModelBytes(R"(ir_version: 8 graph { input { name: "x" } output { name: "x" }
            quantization_annotation { tensor_name: "x" quant_parameter_tensor_names { key: "SCALE_TENSOR" value: ')"
                        + scale + "' } } }",
                    "m.txtpb"));
        };
        QCOMPARE(kindsOf(*compared(annotated("s"), annotated("s"))), "");
        QCOMPARE(kindsOf(*compared(annotated("s"), annotated("t"))), "model-changed");
    }

    void theEndOfAFunctionsDefaultCounts()
    {
        const auto endingIn = [](char last) {
            return std::make_shared<ResolvedModel>(
                readModelBytes(R"(ir_version: 9 graph { } functions { name: "f" domain: "local"
            attribute_proto { name: "w" type: TENSOR t { dims: 100 data_type: 1 raw_data: ')"
                        + std::string(399, 'a') + last + "' } } }",
                    "m.txtpb"));
        };
        QCOMPARE(kindsOf(*compared(endingIn('a'), endingIn('a'))), "");
        QCOMPARE(kindsOf(*compared(endingIn('a'), endingIn('b'))), "model-changed");
    }

    void opsetsAreChanges()
    {
        const std::string text = "g (float[2] x) => (float[2] y) { y = Relu(x) }";
        QCOMPARE(kindsOf(*compared(resolveText(text, 13), resolveText(text, 17))), "model-changed");
    }

    void everyCaseEqualsItselfAndSurvivesAnyOther()
    {
        std::shared_ptr<const ResolvedModel> previous;
        for (const QFileInfo& file : QDir(sourcePath("tests/cases")).entryInfoList({"*.txtpb", "*.onnxtxt"})) {
            const auto model = resolve(file.filePath());
            const auto same = compared(model, resolve(file.filePath()));
            QVERIFY2(same->changes.empty(), qUtf8Printable(file.fileName() + ": " + kindsOf(*same)));
            QVERIFY(!previous || !compared(previous, model)->changes.empty());
            previous = model;
        }
    }

    void theEndOfALargeWeightCounts()
    {
        const auto pairing = pairModels({resolve(withWeight({"w", "float32[300000,2]"})),
            resolve(withWeight({.name = "w", .type = "float32[300000,2]", .lastBytes = floatBytes(-0.25F)}))});
        QVERIFY(compareModels(pairing, WeightDepth::FirstBytes)->changes.empty());
        const auto whole = compareModels(pairing);
        QCOMPARE(kindsOf(*whole), "weight-changed");
        QCOMPARE(whole->changes[0].distance, 0.25);

        std::stop_source stop;
        QVERIFY_THROWS_EXCEPTION(Cancelled,
            compareModels(pairing, WeightDepth::Whole, {stop.get_token(), [&](double) { stop.request_stop(); }}));
    }

    void externalWeightsCountByContent()
    {
        const QTemporaryDir folder;
        const auto inlined = resolve(withWeight({.name = "w", .lastBytes = floatBytes(3)}));
        writeModel(withWeight({.name = "w", .externalFile = "w.bin"}), folder.filePath("m.onnx"));
        const auto absent = compared(inlined, resolve(folder.filePath("m.onnx")));
        QVERIFY(absent->changes.empty());
        QVERIFY2(caveatText(*absent).plain().contains("w.bin"), qUtf8Printable(caveatText(*absent).plain()));
        QCOMPARE(verdictOf(*absent), "No difference in structure.");

        writeFile(folder.filePath("w.bin"), floatBytes(0) + floatBytes(3));
        QCOMPARE(verdictOf(*compared(inlined, resolve(folder.filePath("m.onnx")))), "No difference.");
        writeFile(folder.filePath("w.bin"), floatBytes(0) + floatBytes(1));
        QCOMPARE(compared(inlined, resolve(folder.filePath("m.onnx")))->changes.at(0).distance, 2.0);
    }

    void aChangeInEveryLayerIsOneLine()
    {
        ModelSpec model = decoderModel(6, true);
        const auto before = resolve(model);
        std::size_t edits = 0;
        for (GraphSpec* graph : graphsOf(model)) {
            for (NodeSpec& node : graph->nodes) {
                if (node.opType == "Softmax") {
                    node.opType = "Hardmax";
                    ++edits;
                }
            }
        }
        const std::vector<ChangeLine> lines = gatherChanges(*compared(before, scrambled(*resolve(model), 1)), 50);
        QCOMPARE(lines.size(), 2);
        QCOMPARE(lines[0].text.plain(), QString::number(edits) + " nodes went from Softmax to Hardmax");
    }

    void alikeNodesPairUp()
    {
        const ModelSpec model = alikeModel(3000);
        QCOMPARE(
            kindsOf(*compared(resolve(model), resolve(rewritten(model)))), "node-changed node-changed node-changed");
    }

    void unrelatedModelsHaveLittleInCommon()
    {
        QVERIFY(compared(resolve(decoderModel(3, false)), resolve(irregularModel(300)))->littleInCommon);
        QVERIFY(!compared(resolve(decoderModel(3, false)), resolve(decoderModel(12, false)))->littleInCommon);
    }

    void realModelsWithEveryNameChanged()
    {
        SKIP_WITHOUT_CORPUS();
        std::shared_ptr<const ResolvedModel> previous;
        for (const char* path : {"public/silero/silero_vad.onnx", "exported/gpt2_12l_decoder_model_merged.onnx",
                 "exported/torchscript_rnnt_nested_loops.onnx", "exported/t5_6l_scripted_greedy_loop.onnx",
                 "exported/torchscript_moe_12l_96_ifs.onnx", "exported/llama_32l_modules_as_functions.onnx"}) {
            const auto model = resolve(corpusPath(path));
            QCOMPARE(kindsOf(*compared(model, scrambled(*model, 1))), "");
            QVERIFY2(!previous || compared(previous, model)->littleInCommon, path);
            previous = model;
        }
    }
};

} // namespace

SCOPELENS_SUITE(ChangesTest)
#include "changes_test.moc"
