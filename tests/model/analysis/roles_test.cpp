#include "model/analysis/roles/role_table.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

using ReportPointer = std::shared_ptr<const Report>;

ReportPointer reportOf(std::shared_ptr<const ResolvedModel> resolved, bool guess = true)
{
    return makeReport(std::move(resolved), {.infer = false, .guessRoles = guess});
}

/// Such as "inout:acc_next:declared [passed through]"; "-" for a name that is no placeholder.
QString describe(const FunctionRoles& function, const std::string& name)
{
    const Placeholder* placeholder = function.find(name);
    if (!placeholder)
        return "-";
    QString text = roleName(placeholder->role);
    if (placeholder->role == Role::Inout)
        text += u':' + QString::fromStdString(placeholder->pair) + u':' + basisName(placeholder->basis);
    return placeholder->badges.isEmpty() ? text : text + " [" + placeholder->badges.join(", ") + u']';
}

QString describe(const ReportPointer& report, const std::string& scope, const std::string& name)
{
    return describe(report->roles.scopes[scopeAt(*report->resolved, scope)], name);
}

NodeSpec attention(const std::string& past, const std::string& present)
{
    return {"Attention", {"q", "q", "q", "", past}, {"", present}, "attend", {}, "com.microsoft"};
}

class RolesTest : public QObject {
    Q_OBJECT

private slots:
    void aBufferThatIsOverwrittenInPlaceIsInout()
    {
        const auto report = reportOf(resolveText("g (float[2] sum, float[2] gradient) => (bool done) { "
                                                 "done = com.microsoft.InPlaceAccumulatorV2 (sum, gradient) }"));
        QVERIFY(describe(report, "main", "sum").startsWith("inout:"));
        QCOMPARE(describe(report, "main", "gradient"), "input");
    }

    void rolesOfTheCases_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("scope");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("role");
        const auto add = [](const char* file, const char* scope, const char* name, const char* role) {
            QTest::addRow("%s %s %s", file, scope, name) << file << scope << name << role;
        };
        add("ok_loop_basic", "main/0.body", "i", "unused");
        add("ok_loop_basic", "main/0.body", "go", "inout:go_next:declared [passed through]");
        add("ok_loop_basic", "main/0.body", "acc", "inout:acc_next:declared");
        add("ok_loop_basic", "main/0.body", "acc_next", "inout:acc:declared");
        add("ok_loop_basic", "main/0.body", "row", "output");
        add("ok_loop_basic", "main/0.body", "w", "input [constant, captured]");
        add("ok_loop_basic", "main", "w", "-");
        add("ok_scan8", "main/0.body", "acc", "inout:acc_next:declared");
        add("ok_scan9", "main/0.body", "item", "input");
        add("ok_sequence_map", "main/0.body", "r", "output");
        add("ok_training", "main", "w", "input [trainable]");
        add("ok_training", "training[0].algorithm", "w", "inout:w_next:declared [trainable, captured]");
        add("ok_training", "training[0].algorithm", "y", "input [captured]");
        add("ok_training", "training[0].initialization", "w_start", "output [constant]");
        add("ok_fn_calls_fn_in_branch", "function[1]", "x", "input");
        add("ok_fn_calls_fn_in_branch", "function[1]/0.then_branch", "x", "input [captured]");
        add("note_unused_and_overridable", "main", "w", "input [has-default]");
        add("ok_branch_returns_identity", "main/1.then_branch", "mid", "input [captured]");
        add("bad_fn_recursive", "main", "x", "input");
    }

    void rolesOfTheCases()
    {
        QFETCH(QString, file);
        QFETCH(QString, scope);
        QFETCH(QString, name);
        QFETCH(QString, role);
        QCOMPARE(describe(reportOf(resolveCase(file)), scope.toStdString(), name.toStdString()), role);
    }

    void stateThatIsNeverReadIsNoPair()
    {
        const GraphSpec body{
            .inputs = {{"i"}, {"go"}, {"old"}}, .nodes = {{"Neg", {"x"}, {"new"}}}, .outputs = {{"go"}, {"new"}}};
        const auto report = reportOf(resolve(
            ModelSpec{.graph = {.inputs = {{"x"}}, .nodes = {{"Loop", {"", "", "x"}, {"y"}, "", {{"body", body}}}}}}));
        QCOMPARE(describe(report, "main/0.body", "old"), "unused");
        QCOMPARE(describe(report, "main/0.body", "new"), "output");
        QCOMPARE(describe(report, "main/0.body", "go"), "inout::declared [passed through]");
    }

    void followsAnOperatorsContractThroughBranchesAndCalls()
    {
        const GraphSpec updating{.nodes = {{"Layer", {"q", "cache"}, {"t"}, "", {}, "local"}}, .outputs = {{"t"}}};
        const auto report = reportOf(resolve(ModelSpec{
            .graph = {.inputs = {{"q"}, {"flag"}, {"cache"}, {"other"}},
                .nodes = {ifNode("flag", {"picked"}, updating, returning("cache")), {"Identity", {"picked"}, {"kept"}},
                    attention("other", "inner"), {"Neg", {"inner"}, {"changed"}}},
                .outputs = {{"kept"}, {"changed"}}},
            .functions = {{"Layer", {.inputs = {{"q"}, {"a"}}, .nodes = {attention("a", "b")}, .outputs = {{"b"}}}}}}));
        QCOMPARE(describe(report, "function[0]", "a"), "inout:b:operator");
        QCOMPARE(describe(report, "main/0.then_branch", "cache"), "inout:t:operator [captured]");
        QCOMPARE(describe(report, "main/0.else_branch", "cache"), "input [captured]");
        QCOMPARE(describe(report, "main", "kept"), "inout:cache:operator");
        QCOMPARE(describe(report, "main", "other"), "input");
    }

    void guessesOnlyWhereTypeAndRankMatch()
    {
        ModelSpec model;
        const auto add = [&](const char* in, const char* out, const char* type) {
            model.graph.inputs.push_back({in, "float32[n,4]"});
            model.graph.nodes.push_back({"Op", {in}, {out}, "", {}, "custom"});
            model.graph.outputs.push_back({out, type});
        };
        add("past_key_values.0.key", "present.0.key", "float32[m,4]");
        add("past_a", "present_a", "float16[n,4]");
        add("past_b", "present_b", "float32[4]");
        add("state", "stateN", "float32[n,4]");
        const auto report = reportOf(resolve(model));
        QCOMPARE(describe(report, "main", "present.0.key"), "inout:past_key_values.0.key:name");
        QCOMPARE(describe(report, "main", "past_a"), "input");
        QCOMPARE(describe(report, "main", "past_b"), "input");
        QCOMPARE(describe(report, "main", "state"), "inout:stateN:name");
        QCOMPARE(describe(reportOf(resolve(model), false), "main", "stateN"), "output");
    }

    void understandsGlowsConventions()
    {
        const GraphSpec recipe{.nodes = {{"Glow_Splat", {}, {"folded"}}}, .outputs = {{"folded"}}};
        const auto report = reportOf(resolve(
            ModelSpec{.graph = {.inputs = {{"w", "float32[2]", "$offline:0$trainable:1"},
                                    {"table", "float32[2]", "$offline:1$trainable:0"}, {"histogram"}, {"range"}},
                          .initializers = {{"folded"}},
                          .nodes = {{"Glow__ConstFoldSubgraph", {}, {}, "", {{"ConstFoldSubgraph", recipe}}},
                              {"Glow_SGD", {"table", "w"}, {"step"}}, {"Identity", {"step"}, {"w"}, "save"},
                              {"Glow_QuantizationProfile", {"step", "histogram", "range"}, {}}},
                          .outputs = {{"w"}}},
                .producer = "GlowONNXModelWriter"}));
        QCOMPARE(describe(report, "main", "w"), "inout::declared [trainable]");
        QCOMPARE(describe(report, "main", "table"), "input [static]");
        QCOMPARE(describe(report, "main", "histogram"), "inout::declared");
        QCOMPARE(describe(report, "main", "range"), "inout::declared");
        QVERIFY(report->findings.empty());
    }

    void givesASharedPlaceholderARoleInEachPartition()
    {
        const auto in = [](const char* partition) { return std::vector<AttributeSpec>{{"partitionName", partition}}; };
        const auto report = reportOf(resolve(ModelSpec{.graph = {.inputs = {{"x"}},
                                                           .nodes = {{"Identity", {"x"}, {"shared"}, "", in("first")},
                                                               {"Identity", {"shared"}, {"y"}, "", in("second")}},
                                                           .outputs = {{"y"}}},
            .producer = "GlowONNXModelWriter",
            .metadata = {{"partition_0_name", "second"}, {"partition_1_name", "first"}}}));
        const auto functions = allFunctions(report->roles);
        QCOMPARE(functionPath(*report->resolved, *functions.back()), "partition[1]");
        QCOMPARE(roleTableText(*report->resolved, report->types, functions, placeholderNames(functions)),
            "placeholder\tmain\tsecond\tfirst\nx\tinput\t\tinput\ny\toutput\toutput\t\nshared\t\tinput\toutput\n"
            "to copy in\t8 bytes\t8 bytes\t8 bytes\nto copy out\t8 bytes\t8 bytes\t8 bytes\n");
    }

    void totalsTheBytesApartFromConstants()
    {
        const auto report = reportOf(resolveCase("ok_loop_basic"));
        const FunctionRoles& body = report->roles.scopes[scopeAt(*report->resolved, "main/0.body")];
        QCOMPARE(trafficText(trafficIn(body, report->types)), "9 bytes");
        QCOMPARE(trafficText(trafficOut(report->roles.scopes[Model::main], report->types)),
            "8 bytes, plus 1 placeholder whose size depends on n");
    }

    void matchesGlowsOwnPartitions()
    {
        SKIP_WITHOUT_CORPUS();
        const auto report = reportOf(resolve(corpusPath("public/glow/glow_custom_dag_multi_op.onnxtxt")));
        QStringList table;
        for (const FunctionRoles& partition : report->roles.partitions) {
            QStringList row{functionLabel(*report->resolved, partition)};
            for (const char* name : {"mm0_in", "mm1_in", "add_in", "tmp_mm_out", "tmp_add_out", "res"})
                row.append(describe(partition, name));
            table.append(row.join(u' '));
        }
        QCOMPARE(table,
            (QStringList{"main_p0 input - - input input output", "main_p2 - - input input output -",
                "main_p1 input input - output - -"}));
    }

    void guessesTheStateOfRealModels()
    {
        SKIP_WITHOUT_CORPUS();
        const auto gpt2 = resolve(corpusPath("exported/gpt2_12l_decoder_model_merged.onnx"));
        const auto guessed = reportOf(gpt2);
        const auto plain = reportOf(gpt2, false);
        for (int pair = 0; pair < 24; ++pair) {
            const std::string cache = std::to_string(pair / 2) + (pair % 2 == 0 ? ".key" : ".value");
            QCOMPARE(describe(guessed, "main", "past_key_values." + cache).toStdString(),
                "inout:present." + cache + ":name");
            QCOMPARE(describe(plain, "main", "past_key_values." + cache), "input");
            QCOMPARE(describe(plain, "main", "present." + cache), "output");
        }
        const auto silero = resolve(corpusPath("public/silero/silero_vad.onnx"));
        QCOMPARE(describe(reportOf(silero), "main", "stateN"), "inout:state:name");
        QCOMPARE(describe(reportOf(silero, false), "main", "state"), "input");
    }
};

} // namespace

SCOPELENS_SUITE(RolesTest)
#include "roles_test.moc"
