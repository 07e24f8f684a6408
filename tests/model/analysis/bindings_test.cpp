#include "model/analysis/names/bindings.h"
#include "model/analysis/names/calls.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// Each row as "kind nodeInput>bodyInput bodyOutput>nodeOutput", by name.
QStringList rowsAsText(const ResolvedModel& resolved, NodeId id, ScopeId body)
{
    const Model& model = resolved.model;
    const Node& node = model[id];
    QStringList rows;
    for (const Binding& row : bindingsOf(resolved, id, body)) {
        const std::string text = std::string(bindingKindName(row.kind)) + " "
            + std::string(row.nodeInput < 0 ? "" : node.inputs[row.nodeInput]) + ">"
            + std::string(row.bodyInput < 0 ? "" : model[model[body].inputs[row.bodyInput]].name) + " "
            + (row.bodyOutput < 0 ? "" : model[body].outputs[row.bodyOutput].name) + ">"
            + std::string(row.nodeOutput < 0 ? "" : model[node.outputs[row.nodeOutput]].name);
        rows.append(QString::fromStdString(text));
    }
    return rows;
}

QStringList rowsAsText(const ResolvedModel& resolved, const std::string& body)
{
    const ScopeId scope = scopeAt(resolved, body);
    return rowsAsText(resolved, resolved.model[scope].owner, scope);
}

class BindingsTest : public QObject {
    Q_OBJECT

private slots:
    void bindsBodies_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("rows");
        const auto add = [](const char* name, const char* body, const char* rows) {
            QTest::newRow(name) << body << rows;
        };
        add("ok_loop_basic", "main/0.body",
            "counter trips>i >, condition flag>go go_next>, carried x>acc acc_next>y, stacked > row>rows");
        add("ok_scan8", "main/0.body", "selector > >, carried x>acc acc_next>y, element xs>item >, stacked > row>rows");
        add("ok_scan9", "main/0.body", "carried x>acc acc_next>y, element xs>item >, stacked > row>rows");
        add("ok_sequence_map", "main/0.body", "element xs>item >, passed x>shift >, stacked > r>ys");
        add("ok_capture_basic", "main/1.then_branch", "selector flag> >, passed > t>y");
        add("ok_custom_graphs_attribute", "main/0.arms[1]", "unknown > r>");
        add("bad_if_output_count", "main/0.else_branch", "selector flag> >, passed > e>y, unmatched > >y2");
        add("bad_if_branch_has_input", "main/0.then_branch", "selector flag> >, passed > t>y, unmatched >x >");
    }

    void bindsBodies()
    {
        QFETCH(QString, body);
        QFETCH(QString, rows);
        QCOMPARE(rowsAsText(*resolveCase(QTest::currentDataTag()), body.toStdString()).join(", "), rows);
    }

    void keepsAnOmittedTripCountInItsSlot()
    {
        const QStringList rows = rowsAsText(*resolveCase("ok_loop_no_trip_count"), "main/0.body");
        QCOMPARE(rows[0], "counter >i >");
        QCOMPARE(rows[2], "carried x>acc acc_next>y");
    }

    void leavesAnInitializerAtTheEndUnbound()
    {
        QCOMPARE(rowsAsText(*resolveCase("ok_ir3_initializers_as_inputs"), "main/0.body").last(), "constant >w >");
    }

    void pairsADecodersCachesByName()
    {
        const GraphSpec decoder{.inputs = {{"ids"}, {"past_key_self_0"}, {"past_key_cross_0"}},
            .outputs = {{"logits"}, {"present_key_self_0"}}};
        const auto resolved = resolve(
            ModelSpec{.graph = {.nodes = {{"BeamSearch", {}, {"y"}, "", {{"decoder", decoder}}, "com.microsoft"}}}});
        QCOMPARE(rowsAsText(*resolved, "main/0.decoder").join(", "),
            "internal >ids >, carried >past_key_self_0 present_key_self_0>, internal >past_key_cross_0 >, internal > "
            "logits>");
    }

    void knowsFlexAttention()
    {
        GraphSpec modifier = returning("score");
        modifier.inputs = {{"score"}};
        const auto resolved = resolve(ModelSpec{
            .graph = {.nodes = {{"FlexAttention", {"q"}, {"y"}, "", {{"score_mod", modifier}}, "ai.onnx.preview"}}}});
        QCOMPARE(rowsAsText(*resolved, "main/0.score_mod").join(", "), "internal >score >, internal > r>");
    }

    void letsACallLeaveOutItsLastSlots()
    {
        const auto resolved = resolve(ModelSpec{
            .graph = {.nodes = {{"F", {"x"}, {"y"}, "", {}, "local"}, {"F", {"x", "x", "z"}, {}, "", {}, "local"}}},
            .functions = {{"F", {.inputs = {{"a"}, {"b"}}, .outputs = {{"c"}, {"d"}}}}}});
        const ScopeId body = scopeAt(*resolved, "function[0]");
        QCOMPARE(
            rowsAsText(*resolved, NodeId(0), body).join(", "), "passed x>a >, passed >b >, passed > c>y, passed > d>");
        QCOMPARE(rowsAsText(*resolved, NodeId(1), body)[2], "unmatched z> >");
    }

    void followsAnAttributeThroughTwoCalls()
    {
        const auto resolved = resolveCase("ok_fn_calls_fn_in_branch");
        const Model& model = resolved->model;
        const FunctionId inner(0);
        const std::vector calls{model[FunctionId(1)].calls.front(), model[inner].calls.front()};
        const AppliedAttribute applied = appliedAttribute(model, inner, "rate", calls);
        QCOMPARE(sourceText(model, applied), "given by outer_y");
        QCOMPARE(*applied.value->first<float>(), 0.5F);
        QVERIFY(
            appliedAttribute(model, inner, "rate", std::span(calls).last(1)).source == AppliedAttribute::Source::Open);
        QVERIFY(appliedAttribute(model, inner, "slop", calls).source == AppliedAttribute::Source::Undeclared);
    }

    void fallsBackOnDefaults()
    {
        const NodeSpec forward{"Inner", {}, {}, "", {{"a", Reference{"set"}}, {"b", Reference{"unset"}}}, "local"};
        const auto resolved = resolve(ModelSpec{.graph = {.nodes = {{.opType = "Outer", .domain = "local"}}},
            .functions = {
                {"Inner", {}, {{"a", 1}, {"b", 2}, {"c"}}}, {"Outer", {.nodes = {forward}}, {{"set", 3}, {"unset"}}}}});
        const std::vector calls{NodeId(0), NodeId(1)};
        const auto applied = [&](const char* name) {
            return appliedAttribute(resolved->model, FunctionId(0), name, calls);
        };
        QCOMPARE(*applied("a").value->first<std::int64_t>(), 3);
        QCOMPARE(sourceText(resolved->model, applied("a")), "the default of local::Outer");
        QCOMPARE(*applied("b").value->first<std::int64_t>(), 2);
        QVERIFY(applied("c").source == AppliedAttribute::Source::Unset);
    }

    void tellsOverloadsApart()
    {
        const auto resolved = resolveCase("ok_fn_overloads");
        const Model& model = resolved->model;
        QCOMPARE(model[model[model[Model::main].nodes[0]].callee].overload, "up");
        QCOMPARE(model[model[model[Model::main].nodes[1]].callee].overload, "down");
    }
};

} // namespace

SCOPELENS_SUITE(BindingsTest)
#include "bindings_test.moc"
