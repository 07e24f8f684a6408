#include "model/explain/explain.h"
#include "model/ir/labels.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QStringEncoder>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// The best match as "scope node name code", with "-" for what it lacks; empty without a match.
QString bestMatch(const Report& report, const QByteArray& message)
{
    const auto matches = explain(report, message.toStdString());
    if (matches.empty())
        return {};
    const Place& place = matches.front().place;
    const std::optional<std::size_t> finding = matches.front().finding;
    return QString::fromStdString(scopePath(report.model(), place.scope) + " "
        + (place.node ? std::to_string(report.model()[place.node].position) : "-") + " "
        + (place.name.empty() ? "-" : place.name) + " " + (finding ? report.findings[*finding].code : "-"));
}

QString wrapped(QString text, const QString& lineStart)
{
    text.replace(QRegularExpression("([^\n]{37})"), "\\1\n");
    return lineStart + text.replace(u'\n', "\r\n" + lineStart);
}

QList<QByteArray> waysToPaste(const QString& message)
{
    const QString traceback = "Traceback (most recent call last):\n  File \"C:\\new\\run.py\", line 3, in <module>\n"
                              "    session = InferenceSession('x')\nonnxruntime.capi.Fail: ";
    const QString warning =
        "\x1b[0;93m2026-01-05 10:11:12.123 [W:onnxruntime:, graph.cc:4285 Clean] Removing initializer "
        "'x'. It is not used by any node and should be removed from the model.\x1b[m\n";
    return {message.toUtf8(), (traceback + message).toUtf8(),
        (warning + "\x1b[1;31m" + message + "\x1b[m\n" + warning).toUtf8(), wrapped(message, "").toUtf8(),
        wrapped(traceback + message, "2026-01-05T10:11:12.1234567Z ").toUtf8(), wrapped(message, "E       ").toUtf8(),
        wrapped(message, "> ").toUtf8(), wrapped(message, "│ ").toUtf8(),
        QJsonDocument(QJsonObject{{"error", message}}).toJson(), QString(message).replace(u'\'', u'’').toUtf8(),
        QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(message)};
}

class ExplainTest : public QObject {
    Q_OBJECT

private slots:
    void leadsToTheFinding_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("message");
        const auto lines =
            QByteArray::fromStdString(readFile(sourcePath("tests/model/checks/messages.jsonl"))).trimmed().split('\n');
        for (const QByteArray& line : lines) {
            const QJsonObject entry = QJsonDocument::fromJson(line).object();
            QTest::newRow(qPrintable(entry["file"].toString() + ", " + entry["tool"].toString()))
                << entry["file"].toString() << entry["message"].toString();
        }
    }

    void leadsToTheFinding()
    {
        QFETCH(QString, file);
        QFETCH(QString, message);
        const auto report = makeReport(resolve(sourcePath("tests/cases/" + file)));
        const QString best = bestMatch(*report, message.toUtf8());
        for (const QStringList& row : rowsOf(sourcePath("tests/cases/findings.tsv"))) {
            if (row[0] == file)
                QCOMPARE(best.section(u' ', -1), row[1].section(u' ', 0, 0).section(u':', 1, 1));
        }
        for (const QByteArray& pasted : waysToPaste(message))
            QVERIFY2(bestMatch(*report, pasted) == best, pasted.constData());
    }

    void leadsToTheCauseOfRealMessages()
    {
        SKIP_WITHOUT_CORPUS();
        for (const QByteArray& line :
            QByteArray::fromStdString(readFile(corpusPath("faults/messages.jsonl"))).trimmed().split('\n')) {
            const QJsonObject entry = QJsonDocument::fromJson(line).object();
            const auto report = makeReport(resolve(corpusPath("faults/" + entry["file"].toString())));
            const QStringList best = bestMatch(*report, entry["message"].toString().toUtf8()).split(u' ');
            QVERIFY2(best.size() >= 4, line.constData());
            const QJsonArray place{best[0], best[1] == "-" ? QJsonValue() : best[1].toInt()};
            QVERIFY2(
                entry.contains("places") ? entry["places"].toArray().contains(place) : entry["code"] == best.last(),
                line.constData());
        }
    }

    void findsANameInAnyToolsMessage_data()
    {
        QTest::addColumn<QByteArray>("message");
        for (const char* message :
            {"/stem/Conv", "[TRT] [E] Error Code 4: Internal Error (/stem/Conv: kernel weights has count 3)",
                "While validating node 'opset1::Convolution /stem/Conv (x[0]:f32)'",
                "while running FusedConv node. Name:'fused /stem/Conv' Status Message: C differs",
                "while running Conv node. Name:'active_nchwc' Status Message: C differs",
                "while running Conv node. Name:'/stem/Conv/ConvAddFusion' Status Message: C differs"})
            QTest::newRow(message) << QByteArray(message);
    }

    void findsANameInAnyToolsMessage()
    {
        QFETCH(QByteArray, message);
        const auto report = makeReport(
            resolve(ModelSpec{.graph = {.inputs = {{"x", "float32[1,1,4,4]"}, {"w", "float32[1,1,1,1]"}},
                                  .nodes = {{"Conv", {"x", "w"}, {"a"}, "/stem/Conv_1"},
                                      {"Conv", {"a", "w"}, {"b"}, "/stem/Conv"}, {"Relu", {"b"}, {"active"}}}}}));
        QCOMPARE(bestMatch(*report, message), "main 1 - -");
        QCOMPARE(explain(*report, message.toStdString())[0].operands,
            QStringList({"a: float32[1,1,4,4]", "w: float32[1,1,1,1]"}));
    }

    void saysWhereANameFitsBothBranches()
    {
        const GraphSpec branch{.nodes = {{"Neg", {"x"}, {"r"}, "/layer/Neg"}}, .outputs = {{"r"}}};
        const auto resolved = resolve(ModelSpec{
            .graph = {.inputs = {{"cached", "bool[]"}, {"x"}}, .nodes = {ifNode("cached", {"y"}, branch, branch)}}});
        const auto matches = explain(*makeReport(resolved), "/layer/Neg");
        QCOMPARE(matches.size(), 2U);
        QVERIFY(matches[0].ambiguity.plain().endsWith("`cached` is true.")
            && matches[1].ambiguity.plain().endsWith("`cached` is false."));
        const auto assumed = makeReport(resolved, {.assumptions = {{Assumption::Kind::Value, "cached", "false"}}});
        QCOMPARE(bestMatch(*assumed, "/layer/Neg"), "main/0.else_branch 0 - -");
    }

    void picksTheReadThatIsNamed()
    {
        const auto report = makeReport(resolveCase("bad_capture_renamed"));
        const QByteArray start = "Nodes in a graph must be topologically sorted, however input ";
        QCOMPARE(bestMatch(*report, start + "'x' of node: name: identity_e OpType: Identity is not"),
            "main/1.else_branch 0 x undefined-name");
        QCOMPARE(bestMatch(*report, start + "'x' of node: name: sum_t OpType: Sum is not"),
            "main/1.then_branch 0 x undefined-name");
        QCOMPARE(bestMatch(*report, start + "'mid' of node: name: sum_t OpType: Sum is not"),
            "main/1.then_branch 0 mid undefined-name");
    }

    void tellsNodesWithoutNamesApartByOperator()
    {
        const auto report =
            makeReport(resolve(ModelSpec{.graph = {.nodes = {{"Neg", {"a b"}, {"p"}}, {"Relu", {"a b"}, {"q"}}}}}));
        QCOMPARE(bestMatch(*report, "however input 'a b' of node: \nname:  OpType: Relu\n is not output"),
            "main 1 a b undefined-name");
    }

    void leadsToAPlaceWithoutAFinding()
    {
        const auto report = makeReport(resolveCase("ok_capture_basic"));
        QCOMPARE(
            bestMatch(*report,
                "[ONNXRuntimeError] : 1 : FAIL : Non-zero status code returned while running If node. Name:'pick' "
                "Status Message: "
                "Non-zero status code returned while running Sum node. Name:'sum_t' Status Message: cannot broadcast"),
            "main/1.then_branch 0 - -");
        QCOMPARE(bestMatch(*report, "Node (sum_t) input arg (w) does not have type information set by parent node."),
            "main/1.then_branch 0 w -");
        QCOMPARE(
            bestMatch(*report,
                "[ONNXRuntimeError] : 2 : INVALID_ARGUMENT : Got invalid dimensions for input: x for the following"),
            "main - x -");
    }

    void leadsToAnOperatorThatTheRuntimeLacks()
    {
        const auto report =
            makeReport(resolve(ModelSpec{.graph = {.nodes = {{"Constant"}, {.opType = "Warp", .domain = "custom"}}}}));
        QCOMPARE(
            bestMatch(*report, "FAIL : Fatal error: custom:Warp(-1) is not a registered function/op"), "main 1 - -");
    }

    void matchesNothingForAnUnrelatedMessage()
    {
        const auto report = makeReport(resolveCase("bad_capture_dropped"));
        for (const char* message : {"", "KeyError: 'w'", "Segmentation fault (core dumped)", "pick a number for x",
                 "This is an invalid model. Error: the graph is not acyclic.",
                 "however input 'other' of node: name: elsewhere OpType: Sum is not output of any previous nodes."})
            QCOMPARE(bestMatch(*report, message), "");
    }
};

} // namespace

SCOPELENS_SUITE(ExplainTest)
#include "explain_test.moc"
