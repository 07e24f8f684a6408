#include "model/support/plain_text.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

QString typeAt(const Report& report, const std::string& scope, const std::string& name)
{
    const auto& [type, origin] = report.types[valueAt(*report.resolved, scope, name)];
    return QString::fromStdString(typeText(type) + " " + typeOriginName(origin)).trimmed();
}

ModelSpec withNodes(std::vector<NodeSpec> nodes)
{
    return {.graph = {.inputs = {{"x", "float32[n,4]"}, {"h", "float16[3]"}}, .nodes = std::move(nodes)}};
}

class InferenceTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhereATypeComesFrom()
    {
        const auto report = makeReport(resolveCase("ok_capture_four_levels"));
        QCOMPARE(typeAt(*report, "main", "x"), "float32[2] declared");
        QCOMPARE(typeAt(*report, "main/0.body/2.then_branch", "w"), "float32[2] from an initializer");
        QCOMPARE(typeAt(*report, "main/0.body/2.then_branch", "lvl2"), "float32[2] inferred");
    }

    void entersTheGraphsOfUnknownOperators()
    {
        const GraphSpec decoder{.nodes = {{"Transpose", {"positive"}, {"t"}}}, .outputs = {{"t", ""}}};
        const auto report = makeReport(resolve(withNodes(
            {{"Relu", {"x"}, {"positive"}}, {"BeamSearch", {}, {"y"}, "", {{"decoder", decoder}}, "com.microsoft"}})));
        QCOMPARE(typeAt(*report, "main/1.decoder", "positive"), "float32[n,4] inferred");
        QCOMPARE(typeAt(*report, "main/1.decoder", "t"), "float32[4,n] inferred");
    }

    void readsSmallConstants()
    {
        const auto report = makeReport(
            resolve(withNodes({{"Constant", {}, {"axes"}, "", {{"value_ints", std::vector<std::int64_t>{0}}}},
                {"Unsqueeze", {"x", "axes"}, {"y"}}})));
        QCOMPARE(typeAt(*report, "main", "y"), "float32[1,n,4] inferred");
    }

    void keepsInAFunctionWhatHoldsAtEveryCall()
    {
        ModelSpec model =
            withNodes({{"F", {"x"}, {"y"}, "", {{"to", 7}}, "local"}, {"F", {"h"}, {"z"}, "", {}, "local"}});
        model.functions = {{"F",
            {.inputs = {{"a"}},
                .nodes = {{"Cast", {"a"}, {"b"}, "", {{"to", Reference{"to"}}}}, {"Shape", {"a"}, {"shape"}}},
                .outputs = {{"b"}}},
            {{"to", 6}}}};
        const auto report = makeReport(resolve(model));
        QCOMPARE(typeAt(*report, "main", "y"), "int64[n,4] inferred");
        QCOMPARE(typeAt(*report, "main", "z"), "int32[3] inferred");
        QCOMPARE(typeAt(*report, "function[0]", "b"), "");
        QCOMPARE(typeAt(*report, "function[0]", "shape"), "int64[?] inferred");
    }

    void goesOnAfterAFault()
    {
        const auto report = makeReport(resolve(withNodes({{"Add", {"x", "h"}, {"mixed"}}, {"Concat", {}, {"none"}},
            {"Loop", {"x"}, {"bodiless"}}, {"Neg", {"x"}, {"y"}}})));
        QCOMPARE(typeAt(*report, "main", "mixed"), "");
        QCOMPARE(typeAt(*report, "main", "y"), "float32[n,4] inferred");
        QCOMPARE(report->notices, QStringList());
    }

    void endsWhereCallsMultiply()
    {
        constexpr int levels = 40;
        ModelSpec model = withNodes({{"F0", {"x"}, {"y"}, "", {}, "local"}, {"Neg", {"x"}, {"z"}}});
        for (int level = 0; level < levels; ++level) {
            const std::string next = "F" + std::to_string(level + 1);
            model.functions.push_back({"F" + std::to_string(level),
                {.inputs = {{"a"}},
                    .nodes = {{next, {"a"}, {"b"}, "", {}, "local"}, {next, {"b"}, {"c"}, "", {}, "local"}},
                    .outputs = {{"c"}}}});
        }
        const auto report = makeReport(resolve(model));
        QCOMPARE(typeAt(*report, "main", "z"), "float32[n,4] inferred");
        QVERIFY(report->notices.value(0).contains("expand beyond the limit"));
    }

    void saysOnceThatTheModelIsNewer()
    {
        ModelSpec model =
            withNodes({{"Neg", {"x"}, {"y"}}, {"Neg", {"x"}, {"z"}, "", {{"novel", 1}}}, {"Add", {"x", "h"}, {"sum"}}});
        model.opsets = {{"", 99}};
        const auto report = makeReport(resolve(model));
        QCOMPARE(report->notices.size(), 1);
        QVERIFY(report->notices[0].contains("opset 99"));
        QCOMPARE(typeAt(*report, "main", "y"), "float32[n,4] inferred");
        QCOMPARE(typeAt(*report, "main", "z"), "");
        QVERIFY(report->findings.empty());
    }

    void typesEveryValueOfARandomModel()
    {
        const auto report = makeReport(resolve(randomModel(1, {.nodes = 400, .functions = 1})));
        for (const ValueId value : report->model().values.ids())
            QVERIFY2(report->types[value].type.known(), qPrintable(plainText(report->model()[value].name)));
    }

    void aFailedHelperCostsOnlyTheInferredTypes_data()
    {
        QTest::addColumn<QString>("script");
        QTest::addColumn<int>("milliseconds");
        QTest::newRow("crashed") << "kill -KILL $$" << 30'000;
        QTest::newRow("ran out of time") << "exec sleep 60" << 50;
        QTest::newRow("gave a wrong answer") << R"(printf '\0\0\0\0\0\0\0\0'; exec sleep 60)" << 30'000;
    }

    void aFailedHelperCostsOnlyTheInferredTypes()
    {
        QFETCH(QString, script);
        QFETCH(int, milliseconds);
        const QTemporaryDir folder;
        const QString helper = folder.filePath("helper");
        writeFile(helper, "#!/bin/sh\n" + script.toStdString() + "\n");
        QVERIFY(QFile::setPermissions(helper, QFile::ReadOwner | QFile::ExeOwner));

        const auto model = resolve(withNodes({{"Neg", {"x"}, {"y"}}, {"Neg", {"lost"}, {"z"}}}));
        RuleAnswers answers;
        const auto report = makeReport(model, {.rules = {helper, std::chrono::milliseconds(milliseconds), &answers}});
        QCOMPARE(report->notices.size(), 1);
        QVERIFY2(report->notices[0].contains(QTest::currentDataTag()), qPrintable(report->notices[0]));
        QCOMPARE(typeAt(*report, "main", "x"), "float32[n,4] declared");
        QCOMPARE(typeAt(*report, "main", "y"), "");
        QCOMPARE(report->findings.size(), 1U);
        // A failure is no answer for the next model, and an answer needs no helper the second time.
        QCOMPARE(typeAt(*makeReport(model, {.rules = {.shared = &answers}}), "main", "y"),
            typeAt(*makeReport(model), "main", "y"));
        QVERIFY(makeReport(model, {.rules = {.helper = helper, .shared = &answers}})->notices.isEmpty());
    }
};

} // namespace

SCOPELENS_SUITE(InferenceTest)
#include "inference_test.moc"
