#include "model/checks/codes.h"
#include "model/checks/finding.h"
#include "model/ir/labels.h"
#include "model/onnx/schemas.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// Each as "severity:code:name".
QStringList listOf(const Report& report)
{
    QStringList list;
    for (const Finding& finding : report.findings)
        list.append(
            QString::fromStdString(severityName(finding.severity) + (":" + finding.code + ":" + finding.place.name)));
    return list;
}

QString findingsOf(const ModelSpec& model)
{
    return listOf(*makeReport(resolve(model))).join(u' ');
}

ModelSpec withNodes(std::vector<NodeSpec> nodes)
{
    return {.graph = {.inputs = {{"flag", "bool[]"}, {"x"}, {"h", "float16[2]"}}, .nodes = std::move(nodes)}};
}

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void givesEachCaseItsFindingsAndNoOthers_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QStringList>("expected");
        QStringList tables{sourcePath("tests/cases/findings.tsv")};
        if (hasCorpus())
            tables.append(corpusPath("cases/cases.tsv"));
        for (const QString& table : tables) {
            for (QStringList row : rowsOf(table)) {
                // The corpus rates it a warning, but both the checker and ONNX Runtime refuse it.
                row[1].replace("warning:missing-opset-import", "error:missing-opset-import");
                QTest::newRow(qPrintable(row[0]))
                    << QFileInfo(table).dir().filePath(row[0]) << (row[1] == "-" ? QStringList() : row[1].split(u' '));
            }
        }
    }

    void givesEachCaseItsFindingsAndNoOthers()
    {
        QFETCH(QString, path);
        QFETCH(QStringList, expected);
        const auto report = makeReport(resolve(path));
        QStringList found;
        for (const QString& finding : listOf(*report))
            found.append(expected.contains(finding) ? finding : finding.section(u':', 0, 1));
        found.removeDuplicates();
        found.sort();
        expected.sort();
        QCOMPARE(found, expected);
        for (const Finding& finding : report->findings)
            QVERIFY(!finding.message.isEmpty() && !finding.fix.isEmpty() && !finding.tools.text().isEmpty());
    }

    void findsNoErrorInASoundModel()
    {
        SKIP_WITHOUT_CORPUS();
        for (const QStringList& row : rowsOf(corpusPath("expected.tsv"))) {
            const auto report = makeReport(resolve(corpusPath(row[0])));
            QCOMPARE(report->notices.filter("helper"), QStringList());
            if (row.last() == "1")
                QVERIFY2(listOf(*report).filter("error:").isEmpty(), qPrintable(row[0]));
        }
    }

    void givesEachFaultItsVerdict_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("scope");
        SKIP_WITHOUT_CORPUS();
        for (const QStringList& row : rowsOf(corpusPath("faults/expected.tsv")))
            QTest::newRow(qPrintable(row[0])) << "faults/" + row[0] << row[1] << row[2];
        for (const QStringList& row : rowsOf(corpusPath("wild/verdicts.tsv"))) {
            if (row[3] != "-")
                QTest::newRow(qPrintable(row[0])) << "wild/" + row[0] << (row[3] == "sound" ? "clean" : "error") << "-";
        }
    }

    void givesEachFaultItsVerdict()
    {
        QFETCH(QString, file);
        QFETCH(QString, expected);
        QFETCH(QString, scope);
        const auto report = makeReport(resolve(corpusPath(file)));
        if (expected == "silent" || expected == "clean") {
            QCOMPARE(listOf(*report).filter(expected == "clean" ? "error:" : ""), QStringList());
            return;
        }
        const Severity least = expected == "error" ? Severity::Error
            : expected == "warning"                ? Severity::Warning
                                                   : Severity::Note;
        const bool found = std::ranges::any_of(report->findings, [&](const Finding& finding) {
            return finding.severity >= least
                && (scope == "-" || scope.toStdString() == scopePath(report->model(), finding.place.scope));
        });
        if (!found && !report->unjudged.isEmpty() && highestOpset("") < 20)
            QSKIP("The linked ONNX does not know this opset.");
        QVERIFY2(found, qPrintable(listOf(*report).join(u' ')));
    }

    void judgesOperators_data()
    {
        QTest::addColumn<QString>("nodes");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* nodes, const char* expected) { QTest::newRow(nodes) << nodes << expected; };
        add("a = Neg <k = 1> (x) y = Relu <k = 1> (a)", "error:bad-attribute:k error:bad-attribute:k");
        add("y = Concat (x, x)", "error:bad-attribute:axis");
        add("y = Concat <axis = 0.5> (x, x)", "error:bad-attribute:axis");
        add("a = Frobnicate (x) b = Neg (a) y = Add (b, x)", "error:unknown-operator:Frobnicate");
        add("y = SimplifiedLayerNormalization (x, x)", "warning:unknown-operator:SimplifiedLayerNormalization");
        add("y = com.microsoft.Anything <k = 1> (x)", "");
        add("a = Neg (flag) y = Add (a, x)", "error:operand-type:flag");
        add("a = Concat <axis = 0> (x, x) b = Add (a, x) y = Mul (b, a)", "error:shape-mismatch:");
        add("y = Loop (n, flag, x) ", "error:bad-attribute:body");
    }

    void judgesOperators()
    {
        QFETCH(QString, nodes);
        QFETCH(QString, expected);
        const auto report = makeReport(
            resolveText("g (float[2] x, bool flag, int64 n) => (float[?] y) { " + nodes.toStdString() + " }"));
        QCOMPARE(listOf(*report).join(u' '), expected);
        QCOMPARE(report->unjudged.contains("com.microsoft"), nodes.contains("com.microsoft"));
    }

    void findsABlankAmongAnyNumberOfInputs()
    {
        QCOMPARE(
            findingsOf(withNodes({{"Add", {"x", ""}, {"a"}}, {"Sum", {"x", ""}, {"b"}}, {"Clip", {"x", ""}, {"c"}}})),
            "error:bad-operands: error:bad-operands:");
    }

    void suggestsNoValueOfAnotherType()
    {
        const auto report = makeReport(resolveText("g (float[2] x, int64[2] hidden_size) => (float[2] y, int64[2] z) { "
                                                   "y = Add (x, hidden) z = Neg (hidden_size) }"));
        QCOMPARE(listOf(*report), QStringList{"error:undefined-name:hidden"});
        QVERIFY(!report->findings[0].fix.plain().contains("hidden_size"));
    }

    void gathersAlikeFindingsAndKeepsTheLongForm()
    {
        const std::string path = "/model/decoder/layers.0/self_attn/rotary_embedding/";
        ModelSpec model = withNodes({{"Neg", {"absent"}, {"other"}}});
        for (const char* name : {"a", "b", "c", "d"})
            model.graph.nodes.push_back({"Neg", {"flag"}, {name}, path + name});
        const auto report = makeReport(resolve(model));
        std::vector<const Finding*> findings;
        for (const Finding& finding : report->findings)
            findings.push_back(&finding);
        const auto gathered = gatherAlike(findings);
        QCOMPARE(gathered.size(), 2U);
        QCOMPARE(gathered[1].size(), 4U);
        QVERIFY(gathered[1][0]->message.plain().contains(path.c_str())
            && !gathered[1][0]->message.brief().plain().contains(path.c_str()));
    }

    void namesTheRenamedValue()
    {
        const auto report = makeReport(resolveCase("bad_capture_renamed"));
        QCOMPARE(report->findings.size(), 4U);
        const Finding& finding = report->findings[2];
        QCOMPARE(finding.message.brief().plain(),
            "`w` is read by Sum `sum_t` in main › pick › then_branch, but only `p_w` exists, in main. A tool probably "
            "renamed one graph and missed the other.");
        QVERIFY(elementsOf(finding).back() == Element(valueAt(*report->resolved, "main", "p_w")));
    }

    void suggestsSimilarNames_data()
    {
        QTest::addColumn<QString>("defined");
        QTest::addColumn<bool>("suggested");
        for (const char* name : {"m/hidden_7", "hidden_7:0", "hidden", "Hidden_7", "hiddne_7", "hiden_7"})
            QTest::newRow(name) << name << true;
        for (const char* name : {"hidden_8", "hidden_71", "unhidden_7"})
            QTest::newRow(name) << name << false;
    }

    void suggestsSimilarNames()
    {
        QFETCH(QString, defined);
        QFETCH(bool, suggested);
        const auto report =
            makeReport(resolve(withNodes({{"Neg", {"x"}, {defined.toStdString()}}, {"Neg", {"hidden_7"}, {"y"}}})),
                {.infer = false});
        QCOMPARE(report->findings.at(0).related.size(), suggested ? 1U : 0U);
    }

    void suggestsForTenThousandNames()
    {
        constexpr std::size_t count = 10'000;
        ModelSpec model;
        for (std::size_t index = 0; index < count; ++index) {
            const std::string name = "value_" + std::to_string(index);
            model.graph.inputs.push_back({"outer/" + name});
            model.graph.nodes.push_back({"Neg", {name}, {"y" + std::to_string(index)}});
        }
        const auto report = makeReport(resolve(model), {.infer = false});
        QCOMPARE(report->findings.size(), count);
        for (const Finding& finding : report->findings)
            QCOMPARE(finding.related.at(0).name, "outer/" + finding.place.name);
    }

    void showsTheWholeCycleOnce()
    {
        const auto report = makeReport(resolve(withNodes({ifNode("flag", {"a"}, returning("c"), returning("c"), "pick"),
            {"Neg", {"a"}, {"b"}}, {"Neg", {"b"}, {"c"}}})));
        QCOMPARE(listOf(*report), QStringList{"error:cycle:c"});
        QCOMPARE(nodeLabel(report->model(), report->findings[0].place.node), "pick");
        QCOMPARE(report->findings[0].related.size(), 6U);
        QCOMPARE(findingsOf(withNodes({{"Neg", {"a"}, {"a"}}})), "error:cycle:a");
    }

    void findsOrderDependentNamesUnderManyOwners()
    {
        ModelSpec model = withNodes({});
        for (int index = 0; index < 150; ++index) {
            const std::string name = "t" + std::to_string(index);
            model.graph.nodes.push_back(ifNode("flag", {name + "_if"}, returning("x", name), returning("x")));
            model.graph.nodes.push_back({"Neg", {index % 70 == 0 ? "x" : name + "_if"}, {name}});
        }
        QCOMPARE(findingsOf(model),
            "warning:order-dependent-name:t0 warning:order-dependent-name:t70 warning:order-dependent-name:t140");
    }

    void doesNotSeeIntoABranch()
    {
        QCOMPARE(
            findingsOf(withNodes({ifNode("flag", {"y"}, returning("x", "t"), returning("x")), {"Neg", {"t"}, {"z"}}})),
            "error:not-visible:t");
    }

    void findsATypeConflictAcrossABindingUnlessTheCountsDiffer()
    {
        GraphSpec body{
            .inputs = {{"i", "int64[]"}, {"go", "bool[]"}, {"state"}}, .outputs = {{"go", "bool[]"}, {"state"}}};
        QCOMPARE(findingsOf(withNodes({{"Loop", {"", "flag", "h"}, {"y"}, "", {{"body", body}}}})),
            "error:type-conflict:state");
        body.inputs.push_back({"spare"});
        QCOMPARE(findingsOf(withNodes({{"Loop", {"", "flag", "h"}, {"y"}, "", {{"body", body}}}})),
            "error:arity-mismatch:spare");
    }

    void reportsAStaleDeclarationWithoutItsConsequences()
    {
        ModelSpec model = withNodes({{"Neg", {"h"}, {"a"}}, {"Add", {"a", "x"}, {"b"}}});
        model.graph.valueInfos = {{"a"}, {"b"}};
        QCOMPARE(findingsOf(model), "error:type-conflict:a");
    }

    void findsRecursionThroughAnotherFunction()
    {
        const auto calling = [](const char* callee) {
            return GraphSpec{.nodes = {{.opType = callee, .domain = "local"}}};
        };
        QCOMPARE(findingsOf({.graph = calling("F"), .functions = {{"F", calling("G")}, {"G", calling("F")}}}),
            "error:recursive-function:G");
    }

    void resolvesAGraphArgumentWhereItIsWritten()
    {
        ModelSpec model = withNodes({{"F", {"x"}, {}, "", {{"work", returning("parameter")}}, "local"}});
        model.functions = {{"F", {.inputs = {{"parameter"}}}, {{"work"}}}};
        QCOMPARE(findingsOf(model), "error:not-visible:parameter warning:graph-argument-capture:parameter");
    }

    void treatsTheAlgorithmAsPartOfMain()
    {
        ModelSpec model = withNodes({{"Neg", {"w"}, {"y"}}});
        model.graph.initializers = {{"w"}};
        model.training = {{returning("w", "y"), {{"w", "absent"}}}};
        QCOMPARE(findingsOf(model), "error:duplicate-definition:y error:bad-training-binding:absent");
    }

    void reportsEachWeightsFileOnce()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("whole.bin"), std::string(8, '\0'));
        writeFile(folder.filePath("short.bin"), "abc");
        ModelSpec model = withNodes({{"Sum", {"a", "b", "c", "d", "e"}, {"y"}}});
        for (const auto& [name, file] : {std::pair("a", "whole.bin"), {"b", "short.bin"}, {"c", "gone.bin"},
                 {"d", "gone.bin"}, {"e", "../outside.bin"}})
            model.graph.initializers.push_back({.name = name, .externalFile = file});
        writeModel(model, folder.filePath("model.onnx"));

        const auto report = makeReport(resolve(folder.filePath("model.onnx")));
        QCOMPARE(report->findings.size(), 3U);
        QVERIFY(report->findings[0].message.brief().plain().endsWith(
            "`../outside.bin`, which lies outside the model's folder."));
        QVERIFY(report->findings[1].message.brief().plain().endsWith(
            "1 other tensor are kept in the file `gone.bin`, which is not there."));
        QVERIFY(report->findings[2].message.brief().plain().endsWith(
            "`short.bin`, which has only 3 bytes of the 8 bytes needed."));
    }

    void documentsEveryCode()
    {
        const std::string page = readFile(sourcePath("docs/findings.md"));
        for (const Code* code : code::all)
            QVERIFY2(page.find('`' + std::string(code->name) + '`') != std::string::npos, code->name.data());
    }
};

} // namespace

SCOPELENS_SUITE(FindingsTest)
#include "findings_test.moc"
