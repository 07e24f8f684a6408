#include "tests/app/cli/program.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

constexpr auto choice = R"(g (double[2] x, int64 rate) => (double[2] y) <int64 usual = {8}> {
    is_usual = Equal (rate, usual)
    y = If (is_usual) <then_branch = t () => (double[2] a) { a = Erf (x) },
                       else_branch = e () => (double[2] b) { b = Tan (x) }> })";

constexpr auto fixedBatch = R"(g (float[%1,2,3] x) => (float[%1,6] y) <int64[2] flat = {1, 6}> {
    r = Relu (x) y = Reshape (r, flat) })";

QList<QJsonObject> findingsOf(const QString& arguments)
{
    QList<QJsonObject> findings;
    const QJsonValue listed = run("check --json " + arguments)["files"][0]["findings"];
    if (!listed.isArray())
        throw std::runtime_error("Not checked: " + arguments.toStdString());
    for (const QJsonValueRef finding : listed.toArray())
        findings.append(finding.toObject());
    return findings;
}

class DiagnosisTest : public QObject {
    Q_OBJECT

    ModelFolder m_folder;

private slots:
    void checkFinds_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("expected");
        QTest::newRow("a list as a scalar") << R"(g (int64[1] n) => (int64[?] y) <int64 a = {0}, int64 d = {1}> {
            y = Range (a, n, d) })" << "" << "warning:non-scalar-operand";
        QTest::newRow("scales of another axis") << R"(g (uint8[3,2] x) => (float[3,2] y) <float[3] s = {1, 2, 3}> {
            y = DequantizeLinear (x, s) })" << ""
                                                << "warning:per-axis-scale";
        QTest::newRow("scales that fit") << R"(g (uint8[3,2] x) => (float[3,2] y) <float[3] s = {1, 2, 3}> {
            y = DequantizeLinear <axis = 0> (x, s) })"
                                         << "" << "";
        QTest::newRow("a free size that is not") << R"(g (float[N,4] x) => (float[2,10] y) <int64[2] s = {2, 10}> {
            y = Reshape (x, s) })" << "" << "warning:baked-dimension";
        QTest::newRow("a Squeeze without axes") << "g (float[1,N] x) => (float[N] y) { y = Squeeze (x) }" << ""
                                                << "note:unranked-squeeze";
        QTest::newRow("a condition of another rank") << R"(g (float x, bool[1] go, int64 n) => (float y) {
            y = Loop (n, go, x) <body = b (int64 i, bool c, float v) => (bool c2, float w) {
                c2 = Less (v, x) w = Neg (v) }> })" << ""
                                                     << "warning:bad-condition";
        QTest::newRow("one name, two sizes") << "g (float[N] a, float[N] b) => (float[N] y) { y = Add (a, b) }"
                                             << "--shape a=1 --shape b=5" << "warning:fed-shape";
        QTest::newRow("an empty condition") << choice << "--shape rate=0" << "warning:bad-condition warning:fed-shape";
        QTest::newRow("control flow") << choice << "--target static" << "error:not-static";
        QTest::newRow("an open size") << "g (float[N] x) => (float[N] y) { y = Neg (x) }" << "--target static"
                                      << "error:not-static";
        QTest::newRow("a size from data")
            << "g (int64 from) => (int64[?] y) <int64 to = {9}, int64 by = {1}> { y = Range (from, to, by) }"
            << "--target static" << "error:not-static";
        QTest::newRow("state as a shape") << R"(g (float[9] x, int64[1] s, int64 n) => (int64[1] y) {
            y = Loop (n, , s) <body = b (int64 i, bool c, int64[1] at) => (bool c2, int64[1] next) {
                c2 = Identity (c) next = Add (at, s) part = Slice (x, at, next) }> })"
                                          << "--target tensorrt" << "warning:tensorrt-limit";
    }

    void checkFinds()
    {
        QFETCH(QString, text);
        QFETCH(QString, flags);
        QFETCH(QString, expected);
        QStringList found;
        for (const QJsonObject& finding : findingsOf(m_folder.add(text.toStdString()) + u' ' + flags))
            found.append(finding["severity"].toString() + u':' + finding["code"].toString());
        found.sort();
        QCOMPARE(found.join(u' '), expected);
    }

    void weightsAreReadOnlyOnRequest()
    {
        const QString model = m_folder.filePath("weights.txtpb");
        writeFile(model, R"(ir_version: 8 opset_import { version: 17 } graph {
            initializer { name: "w" data_type: 1 dims: 2 float_data: [1, nan] }
            initializer { name: "mask" data_type: 1 dims: 2 float_data: [0, -inf] }
            node { op_type: "Add" input: ["w", "mask"] output: "t" } node { op_type: "Softmax" input: "t" output: "y" }
            output { name: "y" type { tensor_type { elem_type: 1 } } } })");
        QVERIFY(findingsOf(model).isEmpty());
        const auto findings = findingsOf(model + " --weights");
        QCOMPARE(findings.size(), 1);
        QVERIFY(holds(findings[0], R"({"code": "nonfinite-weight", "name": "w"})"));
    }

    void everyMissingKernelIsReported()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const auto findings = findingsOf(m_folder.add(choice) + " --target onnxruntime");
        QCOMPARE(findings.size(), 2);
        QVERIFY(holds(findings[0], R"({"code": "missing-kernel", "scope": "main/1.then_branch"})"));
        QVERIFY(holds(findings[1], R"({"code": "missing-kernel", "scope": "main/1.else_branch"})"));
    }

    void explainGivesTheCause_data()
    {
        QTest::addColumn<QString>("message");
        QTest::addColumn<QString>("scope");
        QTest::addColumn<QString>("mention");
        QTest::newRow("the input behind a condition")
            << "while running If node. Name:'' Status Message: If nodes condition input must have exactly one element"
            << "main" << "`rate`";
        QTest::newRow("only an operator") << "Could not find an implementation for Tan(7) node with name ''"
                                          << "main/1.else_branch" << "--target onnxruntime";
        QTest::newRow("a dialect's operator")
            << "error: failed to legalize operation 'onnx.If'" << "main" << "specialize";
        QTest::newRow("the IR version") << "Unsupported model IR version: 8, max supported IR version: 7" << "main"
                                        << "--set-ir-version";
    }

    void explainGivesTheCause()
    {
        QFETCH(QString, message);
        QFETCH(QString, scope);
        QFETCH(QString, mention);
        const QString line = "explain " + m_folder.add(choice, 13) + " -";
        QCOMPARE(run(line + " --json", message.toUtf8())["matches"][0]["scope"], scope);
        const QString text = run(line, message.toUtf8()).output;
        QVERIFY2(text.contains(mention), qPrintable(text));
    }

    void aStoredBatchFollowsAnEditAndARepair()
    {
        const QString copy = m_folder.filePath("batch.onnx");
        const auto result = [&] { return run("shapes --json " + copy)["values"].toArray().last()[u"type"]; };
        const QString one = m_folder.add(QString(fixedBatch).arg(1).toStdString());
        for (const char* shape : {"x=batch,2,3", "x:[batch,2,3]", "\"x=(batch, 2, 3)\""}) {
            QCOMPARE(run("edit " + one + " -o " + copy + " --set-shape " + shape).status, 0);
            QCOMPARE(result(), "float32[batch,6]");
        }
        QCOMPARE(run("fix " + m_folder.add(QString(fixedBatch).arg(8).toStdString()) + " -o " + copy).status, 0);
        QCOMPARE(result(), "float32[8,6]");

        QVERIFY(QFile::remove(copy));
        const Result refused = run("edit " + one + " -o " + copy + " --rename r=s --rename x=s");
        QCOMPARE(refused.status, 2);
        QVERIFY(refused.complaints.contains("defined twice") && !QFile::exists(copy));
    }

    void aStoredShapeFollowsOrIsNamed()
    {
        const QString copy = m_folder.filePath("shaped.onnx");
        const auto edit = [&](const char* text, const QString& shape, int opset) {
            const Result result =
                run("edit " + m_folder.add(text, opset) + " -o " + copy + " --set-shape \"x=" + shape + u'"');
            return result.status == 0 ? run("shapes " + copy).output : result.complaints;
        };
        QVERIFY(edit("g (float[1,3] x) => (float[1,3] y) { y = Neg (x) }", "batch size, Max(1, s0)", 17)
                .contains("[batch size,Max(1, s0)]"));
        QVERIFY(edit("g (float[1,2,3] x) => (float[1,6] y) <int64[2] s = {1, -1}> "
                     "{ t = Transpose <perm = [1, 0, 2]> (x) y = Reshape (t, s) }",
            "N,2,3", 17)
                .contains("Reshape#1"));
        SKIP_UNLESS_IT_CAN_RUN();
        QVERIFY(edit("g (float[1,1,2,2] x) => (float[1,1,4,4] y) <int64[3] s = {4, 1, 4}> "
                     "{ y = Resize <axes = [2, 0, 3]> (x, , , s) }",
            "2,1,2,2", 18)
                .contains("[2,1,4,4]"));
    }

    void theCorpusRowsHold()
    {
        SKIP_WITHOUT_CORPUS();
        const QStringList severities{"note", "warning", "error"};
        for (const QStringList& row : rowsOf(corpusPath("../diagnosis/expected.tsv"))) {
            if (row[1].contains("onnxruntime") && !programHasRuntime())
                continue;
            const bool isClean = row[2] == "clean";
            const auto fits = [&](const QJsonObject& finding) {
                QJsonArray places = finding["related"].toArray();
                places.append(finding);
                return severities.indexOf(finding["severity"].toString())
                    >= severities.indexOf(isClean ? "error" : row[2])
                    && (row[3] == "-" || std::ranges::any_of(std::as_const(places), [&](const QJsonValue& place) {
                           return place["scope"] == row[3];
                       }));
            };
            const auto findings =
                findingsOf(corpusPath("../diagnosis/" + row[0]) + u' ' + (row[1] == "-" ? "" : row[1]));
            QVERIFY2(std::ranges::any_of(findings, fits) != isClean, qPrintable(row[0]));
        }
    }

    void theCorpusMessagesAreExplained()
    {
        SKIP_WITHOUT_CORPUS();
        const auto lines = QByteArray::fromStdString(readFile(corpusPath("../diagnosis/messages.jsonl")));
        for (const QByteArray& line : lines.trimmed().split('\n')) {
            const QJsonDocument entry = QJsonDocument::fromJson(line);
            const QString command = "explain " + corpusPath("../diagnosis/" + entry["file"].toString()) + " -";
            const QByteArray message = entry["message"].toString().toUtf8();
            const QJsonValue best = run(command + " --json", message)["matches"][0];
            const QJsonArray places = entry["places"].toArray();
            QVERIFY2(best.isObject() && (places.isEmpty() || places.contains(QJsonArray{best["scope"], best["node"]})),
                line.data());
            const QString text = run(command, message).output;
            for (const QJsonValueRef word : entry["mentions"].toArray())
                QVERIFY2(text.contains(word.toString()), line.data());
        }
    }
};

} // namespace

SCOPELENS_SUITE(DiagnosisTest)
#include "diagnosis_test.moc"
