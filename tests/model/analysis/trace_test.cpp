#include "model/analysis/tracing/reach.h"
#include "model/analysis/tracing/trace.h"
#include "model/support/plain_text.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

QStringList stepTexts(const ResolvedModel& resolved, const std::string& scope, const std::string& name)
{
    QStringList texts;
    for (const Step& step : stepsFrom(resolved, valueAt(resolved, scope, name)))
        texts.append(step.text);
    return texts;
}

QString valueNames(const ResolvedModel& resolved, const ElementSet& elements)
{
    QStringList names;
    for (const Element& element : elements) {
        if (const auto* value = std::get_if<ValueId>(&element))
            names.append(plainText(resolved.model[*value].name));
    }
    names.sort();
    return names.join(u' ');
}

class TraceTest : public QObject {
    Q_OBJECT

private slots:
    void saysACaptureInWords()
    {
        const auto resolved = resolveCase("ok_capture_four_levels");
        const ValueId w = valueAt(*resolved, "main", "w");
        QCOMPARE(traceText(*resolved, resolved->names.readsOf(w).back()),
            "w is an initializer of main, 4 levels up, through repeat › body › pick › then_branch › repeat2 › body › "
            "pick2 › then_branch");
        QCOMPARE(traceText(*resolved, w), "w is an initializer of main, with 1 read in 1 scope");
    }

    void findsEveryDefinitionOrTheOneThatIsMeant()
    {
        const auto resolved = resolveCase("bad_shadow_initializer");
        const ValueId outer = valueAt(*resolved, "main", "w");
        const ValueId inner = valueAt(*resolved, "main/0.then_branch", "w");
        QVERIFY(traceName(*resolved, "w").definitions == (std::vector{outer, inner}));
        QVERIFY(traceName(*resolved, "w", scopeAt(*resolved, "main/0.else_branch")).definitions == std::vector{outer});
        QVERIFY(!traceName(*resolved, "absent").found());
    }

    void keepsAReadThatDoesNotResolve()
    {
        const auto resolved = resolveCase("bad_capture_dropped");
        const NameTrace trace = traceName(*resolved, "w");
        QCOMPARE(trace.unresolved.size(), 1U);
        QVERIFY(elementsOf(*resolved, trace) == ElementSet{trace.unresolved.front()});
        QCOMPARE(traceText(*resolved, trace.unresolved.front()),
            "w has no definition that main › pick › then_branch can see");
        QVERIFY(!traceName(*resolved, "w", scopeAt(*resolved, "main/1.else_branch")).found());
    }

    void stepsThroughBindings()
    {
        const auto loop = resolveCase("ok_loop_basic");
        QCOMPARE(stepTexts(*loop, "main/0.body", "acc"),
            (QStringList{"starts as x, input 2 of Loop repeat in main",
                "then carries on from acc_next, output 1 of main › repeat › body"}));
        QCOMPARE(stepTexts(*loop, "main", "rows"), QStringList{"gathers every row, output 2 of main › repeat › body"});
        QCOMPARE(stepTexts(*resolveCase("ok_capture_basic"), "main", "y"),
            (QStringList{"comes from e, output 0 of main › pick › else_branch",
                "comes from t, output 0 of main › pick › then_branch"}));
        QCOMPARE(stepTexts(*resolveCase("ok_fn_calls_fn_in_branch"), "function[1]", "x"),
            QStringList{"is fed by m, input 0 of Outer outer_y in main"});
        QCOMPARE(stepTexts(*resolveCase("ok_training"), "main", "w").last(),
            "is updated from w_next, output 0 of main › training[0].algorithm");
    }

    void reachesOnlyTheSlotsThatDependOnAValue()
    {
        const GraphSpec branch{.nodes = {{"Neg", {"a"}, {"p"}}, {"Neg", {"b"}, {"q"}}}, .outputs = {{"p"}, {"q"}}};
        const auto resolved = resolve(ModelSpec{
            .graph = {.inputs = {{"flag"}, {"a"}, {"b"}}, .nodes = {ifNode("flag", {"y", "z"}, branch, branch)}}});
        QCOMPARE(valueNames(*resolved, reachOf(*resolved, valueAt(*resolved, "main", "y"), true)), "a flag p p y");
        QCOMPARE(valueNames(*resolved, reachOf(*resolved, valueAt(*resolved, "main", "b"), false)), "b q q z");
    }

    void leavesAFunctionOnlyAtTheCallThatEnteredIt()
    {
        const auto resolved = resolve(
            ModelSpec{.graph = {.inputs = {{"a"}, {"b"}},
                          .nodes = {{"F", {"a"}, {"y"}, "", {}, "local"}, {"F", {"b"}, {"z"}, "", {}, "local"}}},
                .functions = {{"F", {.inputs = {{"in"}}, .nodes = {{"Neg", {"in"}, {"out"}}}, .outputs = {{"out"}}}}}});
        QCOMPARE(valueNames(*resolved, reachOf(*resolved, valueAt(*resolved, "main", "a"), false)), "a in out y");
        QCOMPARE(valueNames(*resolved, reachOf(*resolved, valueAt(*resolved, "main", "z"), true)), "b in out z");
        QCOMPARE(
            valueNames(*resolved, reachOf(*resolved, valueAt(*resolved, "function[0]", "out"), true)), "a b in out");
    }
};

} // namespace

SCOPELENS_SUITE(TraceTest)
#include "trace_test.moc"
