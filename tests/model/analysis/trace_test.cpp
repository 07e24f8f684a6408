#include "model/analysis/reach.h"
#include "model/analysis/trace.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

QStringList stepTexts(const Structure& structure, const std::string& scope, const std::string& name)
{
    QStringList texts;
    for (const Step& step : stepsFrom(structure, valueAt(structure, scope, name)))
        texts.append(step.text);
    return texts;
}

QString valueNames(const Structure& structure, const Spotlight& spotlight)
{
    QStringList names;
    for (const Subject& subject : spotlight) {
        if (const auto* value = std::get_if<ValueId>(&subject))
            names.append(QString::fromStdString(structure.model[*value].name));
    }
    names.sort();
    return names.join(u' ');
}

class TraceTest : public QObject {
    Q_OBJECT

private slots:
    void saysACaptureInWords()
    {
        const auto structure = structureOfCase("ok_capture_four_levels");
        const ValueId w = valueAt(*structure, "main", "w");
        QCOMPARE(traceText(*structure, structure->names.readsOf(w).back()),
            "w is an initializer of main, 4 levels up, through repeat › body › pick › then_branch › repeat2 › body › "
            "pick2 › then_branch");
        QCOMPARE(traceText(*structure, w), "w is an initializer of main, with 1 read in 1 scope");
    }

    void findsEveryDefinitionOrTheOneThatIsMeant()
    {
        const auto structure = structureOfCase("bad_shadow_initializer");
        const ValueId outer = valueAt(*structure, "main", "w");
        const ValueId inner = valueAt(*structure, "main/0.then_branch", "w");
        QVERIFY(traceName(*structure, "w").definitions == (std::vector{outer, inner}));
        QVERIFY(
            traceName(*structure, "w", scopeAt(*structure, "main/0.else_branch")).definitions == std::vector{outer});
        QVERIFY(!traceName(*structure, "absent").found());
    }

    void keepsAReadThatDoesNotResolve()
    {
        const auto structure = structureOfCase("bad_capture_dropped");
        const NameTrace trace = traceName(*structure, "w");
        QCOMPARE(trace.unresolved.size(), 1U);
        QVERIFY(spotlightOf(*structure, trace) == Spotlight{trace.unresolved.front()});
        QCOMPARE(traceText(*structure, trace.unresolved.front()),
            "w has no definition that main › pick › then_branch can see");
        QVERIFY(!traceName(*structure, "w", scopeAt(*structure, "main/1.else_branch")).found());
    }

    void stepsThroughBindings()
    {
        const auto loop = structureOfCase("ok_loop_basic");
        QCOMPARE(stepTexts(*loop, "main/0.body", "acc"),
            (QStringList{"starts as x, input 2 of Loop repeat in main",
                "then carries on from acc_next, output 1 of main › repeat › body"}));
        QCOMPARE(stepTexts(*loop, "main", "rows"), QStringList{"gathers every row, output 2 of main › repeat › body"});
        QCOMPARE(stepTexts(*structureOfCase("ok_capture_basic"), "main", "y"),
            (QStringList{"comes from e, output 0 of main › pick › else_branch",
                "comes from t, output 0 of main › pick › then_branch"}));
        QCOMPARE(stepTexts(*structureOfCase("ok_fn_calls_fn_in_branch"), "function[1]", "x"),
            QStringList{"is fed by m, input 0 of Outer outer_y in main"});
        QCOMPARE(stepTexts(*structureOfCase("ok_training"), "main", "w").last(),
            "is updated from w_next, output 0 of main › training[0].algorithm");
    }

    void reachesOnlyTheSlotsThatDependOnAValue()
    {
        const GraphSpec branch{.nodes = {{"Neg", {"a"}, {"p"}}, {"Neg", {"b"}, {"q"}}}, .outputs = {{"p"}, {"q"}}};
        const auto structure = structureOf(ModelSpec{
            .graph = {.inputs = {{"flag"}, {"a"}, {"b"}}, .nodes = {ifNode("flag", {"y", "z"}, branch, branch)}}});
        QCOMPARE(valueNames(*structure, upstreamOf(*structure, std::array{valueAt(*structure, "main", "y")})),
            "a flag p p y");
        QCOMPARE(
            valueNames(*structure, downstreamOf(*structure, std::array{valueAt(*structure, "main", "b")})), "b q q z");
    }

    void leavesAFunctionOnlyAtTheCallThatEnteredIt()
    {
        const auto structure = structureOf(
            ModelSpec{.graph = {.inputs = {{"a"}, {"b"}},
                          .nodes = {{"F", {"a"}, {"y"}, "", {}, "local"}, {"F", {"b"}, {"z"}, "", {}, "local"}}},
                .functions = {{"F", {.inputs = {{"in"}}, .nodes = {{"Neg", {"in"}, {"out"}}}, .outputs = {{"out"}}}}}});
        QCOMPARE(valueNames(*structure, downstreamOf(*structure, std::array{valueAt(*structure, "main", "a")})),
            "a in out y");
        QCOMPARE(
            valueNames(*structure, upstreamOf(*structure, std::array{valueAt(*structure, "main", "z")})), "b in out z");
        QCOMPARE(valueNames(*structure, upstreamOf(*structure, std::array{valueAt(*structure, "function[0]", "out")})),
            "a b in out");
    }
};

} // namespace

SCOPELENS_SUITE(TraceTest)
#include "trace_test.moc"
