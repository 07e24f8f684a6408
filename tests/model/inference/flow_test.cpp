#include "model/analysis/tracing/conditions.h"
#include "model/report/control_flow.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

constexpr auto inputs = "float[n,4] x, int64 sr, bool flag, float[?,?] u";
constexpr auto branches =
    "<then_branch = t () => (float[] a) { a = Relu(x) }, else_branch = e () => (float[] b) { b = Neg(x) }>";

std::shared_ptr<const ResolvedModel> withCondition(const QString& nodes)
{
    return resolveText(QString("g (%1) => () { %2 y = If(c) %3 }").arg(inputs, nodes, branches).toStdString());
}

/// The body gets the state `s` and gives `next` and `again`.
std::shared_ptr<const ResolvedModel> withLoop(const QString& body)
{
    return resolveText(QString(
        "g (%1) => () { yes = Constant<value = bool {1}>() size = Shape<end=1>(x) count = Squeeze(size) "
        "y = Loop(count, yes, x) <body = b (int64 i, bool go, float[] s) => (bool again, float[] next) { %2 }> }")
            .arg(inputs, body)
            .toStdString());
}

QString toldOf(const Report& report, NodeId owner)
{
    return conditionOf(*report.resolved, owner).text() + "; " + verdictText(report, owner) + "; "
        + dependenceText(report.inference.verdictOf(owner)->dependsOn);
}

class FlowTest : public QObject {
    Q_OBJECT

private slots:
    void tellsAnIf_data()
    {
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* nodes, const char* expected) { QTest::newRow(expected) << nodes << expected; };
        row("k = Constant<value_int=16000>() c = Equal(sr,k)", "sr == 16000; not decided; depends on small inputs");
        row("s = Shape(u) r = Size(s) k = Constant<value_int=2>() q = Equal(r,k) o = Not(q) c = Cast<to=9>(o)",
            "rank(u) != 2; always takes else_branch; depends on shapes");
        row("s = Shape(x) k = Constant<value_int=0>() d = Gather(s,k) c = Cast<to=9>(d)",
            "shape(x)[0] != 0; not decided; depends on shapes");
        row("m = ReduceMax<keepdims=0>(x) k = Constant<value_float=0.5>() q = Greater(m,k) o = Or(q,flag) c = "
            "And(o,flag)",
            "(max(x) > 0.5 or flag) and flag; not decided; depends on data");
        row("z = NonZero(x) s = Size(z) c = Less(sr,s)", "sr < size(nonzero(x)); not decided; depends on data");
        row("c = Constant<value = bool {1}>()", "true; always takes then_branch; depends on constants");
        row("c = If(flag) <then_branch = t () => (bool p) { p = Less(sr,sr) }, else_branch = e () => (bool q) { q = "
            "Constant<value = bool {0}>() }>",
            "flag and sr < sr; not decided; depends on small inputs");
    }

    void tellsAnIf()
    {
        QFETCH(QString, nodes);
        QFETCH(QString, expected);
        const auto report = makeReport(withCondition(nodes));
        QCOMPARE(toldOf(*report, report->model()[Model::main].nodes.back()), expected);
    }

    void cutsALongConditionAndKeepsItsLinks()
    {
        QString nodes = "v0 = Add(sr,sr) ";
        for (int step = 1; step < 40; ++step)
            nodes += QString("v%1 = Mul(v%2,v%2) ").arg(step).arg(step - 1);
        const auto resolved = withCondition(nodes + "c = Less(v39,sr)");
        const Phrase phrase = conditionOf(*resolved, resolved->model[Model::main].nodes.back(), {.longest = 16});
        QCOMPARE(phrase.text(), "v38 * v38 < sr");
        QCOMPARE(
            std::ranges::count_if(phrase.pieces, [](const Phrase::Piece& piece) { return piece.element != Element(); }),
            3);
    }

    void followsStateThroughALoop_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* body, const char* expected) { QTest::newRow(expected) << body << expected; };
        row("again = Identity(go) next = Relu(s)",
            "while i < shape(x)[0]; runs n times; keeps its shape; float32[n,4]");
        row("again = Identity(go) next = Concat<axis=0>(s,x)",
            "while i < shape(x)[0]; runs n times; changes on axis 0; float32[n*n+n,4]");
        row("again = Less(i,sr) next = Concat<axis=1>(s,x)",
            "while i < shape(x)[0] and i < sr; not decided; changes on axis 1; float32[n,?]");
        row("again = Identity(go) k = Constant<value_ints=[0]>() next = Unsqueeze(s,k)",
            "while i < shape(x)[0]; runs n times; changes its rank; float32");
        row("again = Identity(go) next = local.Mystery(s)",
            "while i < shape(x)[0]; runs n times; may change its shape; float32");
    }

    void followsStateThroughALoop()
    {
        QFETCH(QString, body);
        QFETCH(QString, expected);
        const auto report = makeReport(withLoop(body));
        const NodeId loop = report->model()[Model::main].nodes.back();
        const QStringList told{conditionOf(*report->resolved, loop).text(), verdictText(*report, loop),
            changeText(report->inference.verdictOf(loop)->carried.at(0)),
            QString::fromStdString(typeText(report->types[report->model()[loop].outputs[0]].type))};
        QCOMPARE(told.join("; "), expected);
    }

    void decidesNothingByTheFirstIteration()
    {
        const auto report = makeReport(
            withLoop("again = Identity(go) d = Shape<start=1>(s) k = Constant<value_ints=[4]>() c = Equal(d,k) "
                     "next = If(c) <then_branch = t () => (float[] a) { a = Concat<axis=1>(s,x) }, else_branch = e () "
                     "=> (float[] b) { b = Neg(s) }>"));
        QCOMPARE(toldOf(*report, conditionalOwners(*report->resolved).back()),
            "shape(s)[1:] == 4; not decided; depends on the iteration");
    }

    void assumptionsDecideBranches()
    {
        const auto resolved = withCondition("k = Constant<value_int=16000>() c = Equal(sr,k)");
        const auto report = makeReport(resolved,
            {.assumptions = {{Assumption::Kind::Value, "sr", "8000"}, {Assumption::Kind::Shape, "x", "3,4"}}});
        const NodeId owner = resolved->model[Model::main].nodes.back();
        QCOMPARE(toldOf(*report, owner), "sr == 16000; always takes else_branch; depends on small inputs");
        QVERIFY(!report->inference.isReachable(resolved->model[owner].bodies[0]));
        QCOMPARE(report->roles.scopes[Model::main].find("x")->bytes, 48U);
    }

    void refusesABadAssumption_data()
    {
        using enum Assumption::Kind;
        QTest::addColumn<int>("kind");
        QTest::addColumn<QString>("cause");
        const auto row = [](Assumption::Kind kind, const char* word, const char* cause) {
            QTest::newRow(word) << static_cast<int>(kind) << cause;
        };
        row(Dimension, "batch=1", "The choices are n.");
        row(Dimension, "n=-1", "whole number from 0 on");
        row(Dimension, "n", "Write NAME=1");
        row(Shape, "x=2,5", "declared as x float32[n,4]");
        row(Shape, "x=7,4", "n is already assumed to be 2");
        row(Shape, "w=1", "u float32[?,?]");
        row(Value, "flag=2", "true or false");
        row(Value, "sr=1.5", "whole numbers");
        row(Value, "sr=1,2", "2 values would not fit");
    }

    void refusesABadAssumption()
    {
        QFETCH(int, kind);
        QFETCH(QString, cause);
        QString said;
        try {
            said = AssumedInputs(withCondition("c = Not(flag)")->model,
                {{Assumption::Kind::Dimension, "n", "2"},
                    Assumption::parse(static_cast<Assumption::Kind>(kind), QTest::currentDataTag())})
                       .text();
        } catch (const Error& error) {
            said = error.what();
        }
        QVERIFY2(said.contains(cause) && said.contains("model.onnxtxt"), qPrintable(said));
    }

    void decidesEveryIfThatSileroReaches()
    {
        SKIP_WITHOUT_CORPUS();
        using enum Assumption::Kind;
        const auto report = makeReport(resolve(corpusPath("public/silero/silero_vad.onnx")),
            {.assumptions = {{Shape, "input", "1,576"}, {Shape, "state", "2,1,128"}, {Value, "sr", "16000"}}});
        QCOMPARE(flowSummary(*report, conditionalOwners(*report->resolved)), "25 Ifs: 7 decided, 18 never reached.");
    }
};

} // namespace

SCOPELENS_SUITE(FlowTest)
#include "flow_test.moc"
