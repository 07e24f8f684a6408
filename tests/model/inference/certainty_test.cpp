#include "model/onnx/schemas.h"
#include "model/report/control_flow.h"
#include "model/rewrite/specialize.h"
#include "tests/support/lookup.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// `nodes` compute the condition `c`.
std::shared_ptr<const Report> branchingOn(const QString& inputs, const QString& nodes, const QString& stored = {})
{
    return makeReport(resolveText(
        QStringLiteral(R"(g (%1) => (float r) <int64[1] one = {1}, int64 first = {0}, int64 second = {1}%3> { %2
        r = If (c) <then_branch = t () => (float p) { p = Constant <value = float {1}> () },
            else_branch = e () => (float q) { q = Constant <value = float {2}> () }> })")
            .arg(inputs, nodes, stored.isEmpty() ? stored : ", " + stored)
            .toStdString()));
}

bool decidesItsIf(const Report& report)
{
    return static_cast<bool>(report.inference.verdictOf(report.model()[Model::main].nodes.back())->taken);
}

const QString isSquare = "s = Shape (x) a = Gather (s, first) b = Gather (s, second) c = Equal (a, b)";

class CertaintyTest : public QObject {
    Q_OBJECT

private slots:
    void whatSomeRunContradictsDecidesNoBranch_data()
    {
        QTest::addColumn<QString>("inputs");
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("stored");
        const QString leadsWithOne = " s = Shape <end = 1> (y) c = Equal (s, one)";
        for (const char* name : {"None", "unk", "dynamic", "Dynamic_axes"})
            QTest::newRow(name) << QStringLiteral("float[%1,%1] x").arg(name) << isSquare << "";
        QTest::newRow("Einsum broadcasts")
            << "float[1,i,j] x, float[b,j,k] w"
            << R"(y = Einsum <equation = "...ij,...jk->...ik"> (x, w))" + leadsWithOne << "";
        QTest::newRow("an empty operand of Concat")
            << "float[1,p,4] x, float[b,n,4] w" << "y = Concat <axis = 1> (x, w)" + leadsWithOne << "";
        QTest::newRow("a declaration after an unknown operator")
            << "float[n,4] x" << "y = com.microsoft.Trilu (x)" + leadsWithOne << "float[1,4] y";
        QTest::newRow("a declaration after data")
            << "float[3] x" << "z = NonZero (x) y = Transpose (z)" + leadsWithOne << "int64[1,1] z";
        QTest::newRow("a default can be overridden") << "int64[1] w" << "c = Equal (w, one)" << "int64[1] w = {1}";
        QTest::newRow("a size as a float")
            << "float[n] x" << "s = Size (x) f = Cast <to = 1> (s) b = Cast <to = 7> (f) c = Equal (s, b)" << "";
        QTest::newRow("a size as an int32")
            << "float[n] x" << "s = Size (x) f = Cast <to = 6> (s) b = Cast <to = 7> (f) c = Equal (s, b)" << "";
        if (highestOpset("") > 17)
            QTest::newRow("the items of a sequence differ")
                << "seq(float[?]) x"
                << "m = SequenceMap (x) <body = f (float[?] i) => (float[?] o) { o = Relu (i) }> a = SequenceAt (m, "
                   "first) b = SequenceAt (m, second) u = Shape (a) v = Shape (b) c = Equal (u, v)"
                << "";
    }

    void whatSomeRunContradictsDecidesNoBranch()
    {
        QFETCH(QString, inputs);
        QFETCH(QString, nodes);
        QFETCH(QString, stored);
        QVERIFY(!decidesItsIf(*branchingOn(inputs, nodes, stored)));
    }

    void aCopyNamesTheDimensionsThatItTakesToBeEqual()
    {
        const auto report = branchingOn("float[n,n] x, float[m,m] unrelated", isSquare);
        QVERIFY(decidesItsIf(*report));
        QCOMPARE(specializeModel(report).summary.first().plain(),
            "The copy holds only if all dimensions named n are equal.");
        QVERIFY(!specializeModel(branchingOn("float[2,2] x", isSquare)).summary.first().plain().contains("only if"));
    }

    void valuesAndShapesAreExactOrUnknown_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("stated");
        QTest::newRow("seven digits") << "g () => (float y) <float k = {1234567}> { y = Identity (k) }"
                                      << "float32[] 1234567";
        QTest::newRow("beyond a double")
            << "g () => (int64 y) <uint64 k = {9007199254740993}> { y = Cast <to = 7> (k) }"
            << "int64[] 9007199254740993";
        QTest::newRow("a narrow integer wraps")
            << "g () => (uint8 y) <int64 k = {300}> { y = Cast <to = 2> (k) }" << "uint8[] 44";
        QTest::newRow("a body changes the rank of its condition") << R"(g (int64 m) => (int64[?] z) <bool t = {1}> {
            z = Loop (m, t) <body = b (int64 i, bool c) => (bool[1] d, int64 y) { d = Constant <value = bool[1] {1}> () s = Shape (c) y = Size (s) }> })"
                                                                  << "int64[] ";
        QTest::newRow("a kernel wins over a function")
            << R"(g (float[n] x) => (float[?] y) { y = com.microsoft.Gelu (x) }
            <domain: "com.microsoft", opset_import: ["" : 17]> Gelu (a) => (b) { b = Concat <axis = 0> (a, a) })"
            << "float32[?] ";
    }

    void valuesAndShapesAreExactOrUnknown()
    {
        QFETCH(QString, text);
        QFETCH(QString, stated);
        const auto report = makeReport(resolveText(text.toStdString()));
        const auto y = std::ranges::find(report->model().values, "y", &Value::name) - report->model().values.begin();
        const Inference::Entry& entry = report->inference.at(ValueId(y));
        QCOMPARE(QString::fromStdString(typeText(entry.provenType()) + ' ' + entry.value.text()), stated);
    }

    void whatTheRuntimeTakesIsNoError()
    {
        const auto report = makeReport(resolveText(R"(g (float[1,1,3,3] x, float[1,2,3,3] w) => (float[?,?,?,?] y) {
            y = ConvTranspose <strides = [3, 2], output_shape = [1, 2, 10, 8]> (x, w) })"));
        QCOMPARE(std::ranges::count(report->findings, Severity::Error, &Finding::severity), 0);
    }
};

} // namespace

SCOPELENS_SUITE(CertaintyTest)
#include "certainty_test.moc"
