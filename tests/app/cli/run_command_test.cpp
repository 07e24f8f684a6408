#include "model/onnx/tensors/tensor_files.h"
#include "tests/app/cli/program.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTest>

#include <csignal>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// In iteration (i, j) it looks up 3i + j.
constexpr auto lookups = R"(g (float[N] table, int64 n) => (float y) <int64 three = {3}, float zero = {0}> {
    y = Loop (n, , zero) <body = rows (int64 i, bool c, float a) => (bool c2, float a2) {
        c2 = Identity (c)
        base = Mul (i, three)
        a2 = Loop (three, , a) <body = cells (int64 j, bool d, float b) => (bool d2, float b2) {
            d2 = Identity (d)
            index = Add (base, j)
            item = Gather (table, index)
            b2 = Add (b, item) }> }> })";

constexpr auto endless = R"(g (float x) => (float y) <bool yes = {1}> {
    y = Loop ("", yes, x) <body = b (int64 i, bool c, float v) => (bool c2, float w) { c2 = Identity (c) w = Neg (v) }> })";

std::string npyOf(const std::string& header, const std::string& data)
{
    return std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(header.size() + 1) + '\0' + header + '\n' + data;
}

QJsonValue parsed(const QString& text)
{
    return QJsonDocument::fromJson((u'[' + text + u']').toUtf8())[0];
}

bool isNear(const QJsonValue& actual, const QJsonValue& expected)
{
    if (!expected.isArray())
        return actual.isDouble() && std::abs(actual.toDouble() - expected.toDouble()) <= 1e-5;
    return std::ranges::equal(actual.toArray(), expected.toArray(), isNear);
}

class RunCommandTest : public QObject {
    Q_OBJECT

    ModelFolder m_folder;

private slots:
    void withoutARuntimeItSaysHowToGetOne()
    {
        const Result wrong = run("run " + examplePath("echo.onnxtxt") + " --runtime " + examplePath("echo.onnxtxt"));
        QCOMPARE(wrong.status, 2);
        QVERIFY(wrong.complaints.contains("no ONNX Runtime"));
        const Result result = run("run " + examplePath("echo.onnxtxt"));
        QCOMPARE(result.status, programHasRuntime() ? 0 : 2);
        QCOMPARE(result.complaints.contains("pip install onnxruntime"), result.status == 2);
    }

    void valuesHaveTheirIterations()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString line = "run --json " + m_folder.add(lookups) + " --value table=1,2,3,4,5,6 --value n=2 --show b2";
        const Result all = run(line);
        QCOMPARE(all.status, 0);
        QCOMPARE(all["values"].toArray().size(), 6);
        QVERIFY(holds(all["scopes"][2], R"({"id": "main/0.body/2.body", "runs": 6})"));
        QVERIFY(holds(all["inputs"][0], R"({"name": "table", "type": "float32[6]", "from": "assumed"})"));

        const QString saved = m_folder.filePath("saved.npz");
        const Result one = run(line + " --iteration 1,1 --save " + saved);
        QCOMPARE(one["values"].toArray().size(), 1);
        QVERIFY(
            holds(one["values"][0], R"({"scope": "main/0.body/2.body", "node": 3, "iteration": [1, 1], "data": 15})"));
        QMap<std::string, double> kept;
        for (const auto& [key, tensor] : readTensors(saved))
            kept[key] = tensor.value(0);
        QCOMPARE(kept, (QMap<std::string, double>{{"y", 21}, {"main/0.body/2.body:b2@1,1", 15}}));
    }

    void aFailureKeepsWhatCameBefore()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString model = m_folder.add(lookups) + " --value table=1,2,3,4 --value n=2";
        const Result result = run("run --json --show b2 " + model);
        QCOMPARE(result.status, 1);
        QVERIFY(holds(result["failure"], R"({"scope": "main/0.body/2.body", "node": 2, "iteration": [1, 1]})"));
        QVERIFY(holds(result["failure"]["operands"][1], R"({"name": "index", "data": 4})"));
        QCOMPARE(result["values"].toArray().size(), 4);
        QCOMPARE(exported(model + " --run").count("data-run=\"failed\""), 1);
    }

    void theFirstNanIsFoundAndAMaskIsNot()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const Result result = run("run --json " + examplePath("running_variance.onnxtxt"));
        QCOMPARE(result.status, 1);
        QVERIFY(holds(result["first_nonfinite"], R"({"name": "deviation", "iteration": [13]})"));
        QVERIFY(result["first_nonfinite"]["operands"][0]["min"].toDouble() < 0);
        const QString svg = exported(examplePath("running_variance.onnxtxt") + " --run");
        QVERIFY(svg.contains("data-run=\"nonfinite\"") && svg.contains("data-runs=\"24\""));
        QCOMPARE(run("run " + m_folder.add(R"(g (float[2] x) => (float[2] y) <float[2] mask = {0, -inf}> {
            masked = Add (x, mask) y = Softmax (masked) })"))
                     .status,
            0);
        QVERIFY(holds(run("run --json "
                          + m_folder.add("g (float[2] x) => (float[2] y) <float[2] bias = {3, inf}> "
                                         "{ y = Add (x, bias) }"))["first_nonfinite"],
            R"({"name": "y", "inf": 1})"));
    }

    void float16IsRoundedUnlessToldNot()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString line = "run --json --value x=300 " + m_folder.add(R"(g (float[1] x) => (float[1] y) {
            h = Cast <to = 10> (x) square = Mul (h, h) root = Sqrt (square) y = Cast <to = 1> (root) })");
        QVERIFY(holds(run(line)["first_nonfinite"], R"({"name": "square", "inf": 1})"));
        QVERIFY(holds(run(line + " --no-rounding")["outputs"][0], R"({"data": [300]})"));
    }

    void eachCallAndEachItemIsSeen()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const Result calls = run("run --json --value x=3 --show square " + m_folder.add(R"(
            g (float[1] x) => (float[1] y) { t = local.F (x) y = local.F (t) }
            <domain: "local", opset_import: ["" : 17]> F (a) => (b) { square = Mul (a, a) b = Neg (square) })"));
        QVERIFY(holds(calls["values"][0], R"({"scope": "main/0.call", "data": [9]})"));
        QVERIFY(holds(calls["values"][1], R"({"scope": "main/1.call", "data": [81]})"));

        const Result items = run("run --json --value x=3 --show sum --show list --show maybe " + m_folder.add(R"(
            g (float[1] x) => (float[2] y, float[1] z) {
                n = Neg (x) list = SequenceConstruct (x, n)
                mapped = SequenceMap (list) <body = b (float[1] item) => (float[1] sum) { sum = Add (item, x) }>
                y = ConcatFromSequence <axis = 0> (mapped)
                maybe = Optional (n) z = OptionalGetElement (maybe) })"));
        QVERIFY2(
            holds(items["values"][1], R"({"name": "sum", "iteration": [1], "data": [0]})"), qPrintable(items.output));
        QVERIFY(holds(items["values"][2]["items"][1], R"({"data": [-3]})"));
        QVERIFY(holds(items["values"][3], R"({"name": "maybe", "data": [-3]})"));
    }

    void feedsAreReadAsPeopleSaveThem()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString line =
            "run --json " + m_folder.add("g (int64[2,2] x) => (int64[2,2] y) { y = Identity (x) }") + " --feed ";
        const std::string plain = npyOf("{'descr': '|u1', 'fortran_order': False, 'shape': (2, 2), }", "\1\2\3\4");
        const QJsonObject array{{"array", QString(QByteArray::fromStdString(plain).toBase64())}};
        const QByteArray json = QJsonDocument(QJsonArray{QJsonObject{{"x", array}}}).toJson();
        const Members files{{"plain.npy", plain}, {"all.npz", zipped({{"x.npy", plain}})},
            {"fortran.npy",
                npyOf(
                    "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2), }", std::string("\0\1\0\3\0\2\0\4", 8))},
            {"inputs.json", "\xef\xbb\xbf" + json.toStdString()},
            {"set/input_0.pb", "\x08\x02\x08\x02\x10\x07" + wireField(7, "\1\2\3\4")}};
        for (const auto& [name, bytes] : files) {
            const QString file = QString::fromStdString(name);
            writeFile(m_folder.filePath(file), bytes);
            const Result result =
                run(line + (file.endsWith(".npy") ? "x=" : "") + m_folder.filePath(file.section(u'/', 0, 0)));
            QVERIFY2(
                holds(result["outputs"][0], R"({"data": [[1, 2], [3, 4]]})"), qPrintable(file + result.complaints));
        }

        const QString bad = m_folder.filePath("bad.npz");
        writeFile(bad, "[\n{,}]");
        QVERIFY(run(line + bad).complaints.contains("mistake in line 2"));
        for (const auto& [name, bytes, cause] : {std::tuple("y.npy", plain, "int64[2,2]"),
                 {"x.npy", npyOf("{'descr': '|O', 'fortran_order': False, 'shape': (2, 2), }", "."), "pickle"},
                 {"x.npy", plain.substr(0, plain.size() - 1), "bad.npz"}}) {
            writeFile(bad, zipped({{name, bytes}}));
            const Result result = run(line + bad);
            QCOMPARE(result.status, 2);
            QVERIFY2(result.complaints.contains(cause), qPrintable(result.complaints));
        }
    }

    void madeUpInputsRepeatUntilTheSeedChanges()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString line = "run --json " + examplePath("echo.onnxtxt");
        QCOMPARE(run(line).output, run(line).output);
        QVERIFY(run(line)["outputs"] != run(line + " --seed 1")["outputs"]);
        QCOMPARE(run(line)["inputs"][0]["from"], "made up");
    }

    void anEndlessLoopEndsWithWhatItHas_data()
    {
        QTest::addColumn<bool>("helperDies");
        QTest::newRow("interrupted") << false;
        QTest::newRow("the runtime dies") << true;
    }

    void anEndlessLoopEndsWithWhatItHas()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        QFETCH(bool, helperDies);
        QProcess process;
        process.start(programPath(), {"run", "--json", m_folder.add(endless)});
        QVERIFY(process.waitForStarted());
        // Only a helper that is inside the Loop writes this much.
        const auto busyHelper = [&] {
            const QString pid = QString::number(process.processId());
            return runShell("for child in $(cat /proc/" + pid
                + "/task/*/children); do"
                  " awk -v child=$child '/^wchar/ && $2 > 2000000 { print child }' /proc/$child/io; done")
                .output.toInt();
        };
        QTRY_VERIFY_WITH_TIMEOUT(busyHelper() > 0, 60'000);
        kill(helperDies ? busyHelper() : static_cast<pid_t>(process.processId()), helperDies ? SIGKILL : SIGINT);
        QVERIFY(process.waitForFinished(120'000));
        const Result result{process.exitCode(), process.readAllStandardOutput(), {}};
        QCOMPARE(result.status, 1);
        QCOMPARE(result["stopped"].toBool(), !helperDies);
        QCOMPARE(result["failure"].isObject(), helperDies);
        QVERIFY(result["scopes"][1]["runs"].toInt() > 100);
    }

    void oneFaultBlamesOneNode_data()
    {
        QTest::addColumn<QString>("edit");
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("iteration");
        QTest::newRow("a weight") << "--set-value slow=0.5" << "square_step" << 0;
        QTest::newRow("a node that is gone") << "--bypass main/0.body:6" << "square_step" << 0;
    }

    void oneFaultBlamesOneNode()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        QFETCH(QString, edit);
        QFETCH(QString, name);
        QFETCH(int, iteration);
        const QString model = examplePath("running_variance.onnxtxt");
        const QString copy = m_folder.filePath("planted.onnx");
        QCOMPARE(run("edit " + model + " -o " + copy + u' ' + edit).status, 0);
        const Result result = run("diff --run --json " + model + u' ' + copy);
        QCOMPARE(result.status, 1);
        QCOMPARE(result["run"]["first_divergence"]["before"]["name"], name);
        QCOMPARE(result["run"]["first_divergence"]["iteration"][0], iteration);
        QCOMPARE(result["run"]["worst"].toArray().size(), 1);
    }

    void whatDiffersDoesNotAgree_data()
    {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto row = [](const char* name, const char* model, const char* before, const char* after) {
            QTest::newRow(name) << model << before << after;
        };
        row("only below zero", "g (float[8] x) => (float[8] y) { y = %1 (x) }", "Relu", "Abs");
        row("only with positive inputs", "g (float[8] x) => (float[8] y) { r = Sqrt (x) y = %1 (r) }", "Exp", "Sin");
        row("far below zero", "g (float[1] x) => (float[1] y) <float[1] k = {%1}> { y = Mul (x, k) }", "-1e8", "-9e8");
        row("a constant output", "g (float[1] x) => (float[1] y, float[1] z) { z = Neg (x) y = %1 }", "Exp (x)",
            "Constant <value = float[1] {9}> ()");
        row("one large id", "g (int64[2] x) => (int64[2] y) <int64[2] k = {500000, %1}> { y = Add (x, k) }", "17",
            "21");
        row("the order of a sequence", "g (float[2] x) => (seq(float[2]) y) { n = Neg (x) y = SequenceConstruct (%1) }",
            "x, n", "n, x");
        row("beside bytes", "g (float[2] x, uint8[2] u) => (float[2] y, float[2] z) %1 y = Mul (x, k) }",
            "<float k = {1}> { z = Cast <to = 1> (u)", "<float k = {1.05}> { v = Identity (u) z = Cast <to = 1> (v)");
    }

    void whatDiffersDoesNotAgree()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        QFETCH(QString, model);
        QFETCH(QString, before);
        QFETCH(QString, after);
        const QString first = m_folder.add(model.arg(before).toStdString());
        QCOMPARE(run("diff --run " + first + u' ' + first).status, 0);
        QCOMPARE(run("diff --run " + first + u' ' + m_folder.add(model.arg(after).toStdString())).status, 1);
    }

    void aSaturatedProductIsNamedWhereTheCpuHasOne()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString before = m_folder.add(R"(g (uint8[1,2] x) => (float[1,1] y) <float[2,1] w = {127, 127}> {
            f = Cast <to = 1> (x) y = MatMul (f, w) })");
        const QString after = m_folder.add(R"(g (uint8[1,2] x) => (float[1,1] y) <int8[2,1] w = {127, 127}> {
            p = MatMulInteger (x, w) y = Cast <to = 1> (p) })");
        const bool isExact = run("run --json --value x=255,255 " + after)["outputs"][0]["max"] == 255 * 127 * 2;
        const Result result = run("diff --run --value x=255,255 " + before + u' ' + after);
        QCOMPARE(result.status, isExact ? 0 : 1);
        QCOMPARE(result.output.contains("saturates"), !isExact);
    }

    void madeUpInputsSuitBothModels()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString model = m_folder.add(
            "g (float[N,M] x, float gain) => (float[N,M] y, float z) { y = Mul (x, gain) z = Neg (gain) }");
        const QString copy = m_folder.filePath("fixed.onnx");
        QCOMPARE(
            run("edit " + model + " -o " + copy + " --set-shape x=N,7 --rename x=in --set-value gain=0.3").status, 0);
        const Result result = run("diff --run " + model + u' ' + copy);
        QVERIFY2(result.status == 0 && result.output.contains("agree exactly"), qPrintable(result.output));
    }

    void anAgreementSaysWhatNeverRan()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString model = R"(g (float x, bool c) => (float y) {
            y = If (c) <then_branch = t () => (float a) { a = Neg (x) }, else_branch = e () => (float b) { b = %1 (x) }> })";
        const Result result = run("diff --run --value c=true " + m_folder.add(model.arg("Exp").toStdString()) + u' '
            + m_folder.add(model.arg("Sin").toStdString()));
        QCOMPARE(result.status, 0);
        QVERIFY2(result.output.contains("never ran was not tried, and holds 1 change"), qPrintable(result.output));
    }

    void aScaleThatClipsIsNamedAndASoundOneIsNot()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        const QString before = examplePath("echo.onnxtxt");
        const QString after = examplePath("echo.uint8.onnxtxt");
        const QJsonValue first = run("diff --run --json " + before + u' ' + after)["run"]["first_divergence"];
        QCOMPARE(first["after"]["name"], "next");
        QVERIFY(first["iteration"][0].toInt() > 2);
        QVERIFY2(first["text"].toString().contains(QRegularExpression("clips.*`mixed` goes")),
            qPrintable(first["text"].toString()));

        const QString mended = m_folder.filePath("mended.onnx");
        QCOMPARE(run("diff --run " + before + u' ' + after + " -o " + mended + ".svg").status, 1);
        const QByteArray picture = QByteArray::fromStdString(readFile(mended + ".svg"));
        QCOMPARE(picture.count("data-run=\"diverges\""), 2);
        QVERIFY(picture.contains("The first divergence is at"));
        QCOMPARE(run("edit " + after + " -o " + mended + " --set-value mixed_scale=0.02 --rename signal=in").status, 0);
        QCOMPARE(run("diff --run " + before + u' ' + mended).status, 0);
        QCOMPARE(run("diff --run --tolerance 1e-6 " + before + u' ' + mended).status, 1);
    }

    void theCorpusGivesItsAnswers()
    {
        SKIP_UNLESS_IT_CAN_RUN();
        SKIP_WITHOUT_CORPUS();
        const auto file = [](const QString& name) { return u' ' + corpusPath("../run/" + name); };
        for (const QStringList& row : rowsOf(corpusPath("../run/expected.tsv"))) {
            const QString& question = row[2];
            const QJsonValue answer = parsed(row[7]);
            QString line =
                " --json" + file(row[0] + ".onnxtxt") + " --feed" + file(row[0].section(u'.', 0, 0) + ".npz");
            const auto isThere = [&](const QJsonValue& place, const QJsonValue& iteration) {
                return place["scope"] == row[3] && place["node"] == row[4].toInt()
                    && iteration == parsed(u'[' + QString(row[6]).remove(u'-') + u']');
            };
            bool isRight = false;
            if (question == "first_divergence") {
                const QJsonValue found =
                    run("diff --run" + line + file(row[1] + ".onnxtxt"))["run"]["first_divergence"];
                isRight = answer.isNull() ? found.isNull()
                                          : isThere(found["before"], found["iteration"])
                        && (found["kind"] == answer || isNear(found["error"], answer));
            } else if (question == "first_nonfinite" || question == "failure") {
                const QJsonValue found = run("run" + line)[qPrintable(question)];
                isRight = answer.isNull() ? found.isNull() : isThere(found, found["iteration"]);
            } else {
                line += " --show " + row[5] + " --scope " + row[3] + (row[6] == "-" ? "" : " --iteration " + row[6]);
                const QJsonValue values = run("run" + line)["values"];
                QJsonArray items;
                for (const QJsonValueRef item : values[0]["items"].toArray())
                    items.append(item.toObject()["data"]);
                isRight = question == "value"    ? isNear(values[0]["data"], answer)
                    : question == "sequence"     ? isNear(items, answer)
                    : question == "harmless_inf" ? values[0]["inf"] == answer
                                                 : values.isArray() && values.toArray().size() == answer.toInt();
            }
            QVERIFY2(isRight, qPrintable(row.join(u' ')));
        }
        QVERIFY(run("diff --run" + file("rnnt_large.onnx") + file("rnnt_large.fp16.onnx")
            + " --json")["run"]["first_divergence"]["text"]
                .toString()
                .contains("joint.weight"));
    }
};

} // namespace

SCOPELENS_SUITE(RunCommandTest)
#include "run_command_test.moc"
