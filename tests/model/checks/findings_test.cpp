#include "model/checks/codes.h"
#include "model/ir/labels.h"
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
            for (const QStringList& row : rowsOf(table))
                QTest::newRow(qPrintable(row[0]))
                    << QFileInfo(table).dir().filePath(row[0]) << (row[1] == "-" ? QStringList() : row[1].split(u' '));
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
            QVERIFY(!finding.message.isEmpty() && !finding.fix.isEmpty() && !finding.tools.isEmpty());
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

    void namesTheRenamedValue()
    {
        const auto report = makeReport(resolveCase("bad_capture_renamed"));
        QCOMPARE(report->findings.size(), 4U);
        const Finding& finding = report->findings[2];
        QCOMPARE(finding.message,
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
        QVERIFY(report->findings[0].message.endsWith("`../outside.bin`, which lies outside the model's folder."));
        QVERIFY(report->findings[1].message.endsWith(
            "1 other tensor are kept in the file `gone.bin`, which is not there."));
        QVERIFY(report->findings[2].message.endsWith("`short.bin`, which has only 3 bytes of the 8 bytes needed."));
    }

    void documentsEveryCode()
    {
        const std::string page = readFile(sourcePath("docs/findings.md"));
        for (const Code* code : allCodes())
            QVERIFY2(page.find("### " + std::string(code->name) + "\n") != std::string::npos, code->name.data());
    }
};

} // namespace

SCOPELENS_SUITE(FindingsTest)
#include "findings_test.moc"
