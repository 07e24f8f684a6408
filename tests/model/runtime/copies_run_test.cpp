#include "model/onnx/rules/onnx_checker.h"
#include "model/rewrite/extract.h"
#include "model/rewrite/fix.h"
#include "model/rewrite/specialize.h"
#include "tests/model/runtime/feeds.h"
#include "tests/model/runtime/session.h"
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

bool areIdentical(const std::vector<RuntimeTensor>& left, const std::vector<RuntimeTensor>& right)
{
    return !left.empty() && left == right;
}

class CopiesRunTest : public QObject {
    Q_OBJECT

    QString saved(const Copy& copy) const
    {
        QString path = m_folder.filePath("copy.onnx");
        saveCopy(copy, path.toStdString());
        return path;
    }

    void verifyRepaired(const FixedCopy& fixed) const
    {
        const QString path = saved(fixed);
        const auto again = resolve(path);
        QCOMPARE(askOnnxChecker(again->model).complaint, "");
        QCOMPARE(runtimeRefusal(path), "");
        QVERIFY(fixModel(makeReport(again)).done.empty());
    }

    QTemporaryDir m_folder;

private slots:
    void init() { SKIP_WITHOUT_RUNTIME(); }

    void repairedCasesLoad_data()
    {
        QTest::addColumn<QString>("path");
        QStringList paths = casePaths();
        for (const QFileInfo& file : QDir(corpusPath("cases")).entryInfoList({"*.onnx"}))
            paths.append(file.filePath());
        for (const QString& path : paths) {
            const auto report = makeReport(resolve(path));
            auto errors = report->findings
                | std::views::filter([](const Finding& finding) { return finding.severity == Severity::Error; });
            // These hold only the names that their fault needs, so a runtime has other reasons to refuse them.
            const bool isSketch = path.contains("beamsearch") || path.contains("training");
            if (!isSketch && !errors.empty() && std::ranges::all_of(errors, &Finding::safeRepair))
                QTest::newRow(qPrintable(QFileInfo(path).fileName())) << path;
        }
    }

    void repairedCasesLoad()
    {
        QFETCH(QString, path);
        verifyRepaired(fixModel(makeReport(resolve(path))));
    }

    void aModelThatAToolBrokeRunsAsBefore()
    {
        SKIP_WITHOUT_CORPUS();
        const QString broken = corpusPath("rewritten/torchscript_rnnt_nested_loops.prefix.onnx");
        QVERIFY(!runtimeRefusal(broken).isEmpty());
        verifyRepaired(fixModel(makeReport(resolve(broken))));
    }

    void copiesWithoutIfsGiveTheSameOutputs_data()
    {
        QTest::addColumn<QString>("path");
        QTest::addColumn<QString>("flags");
        QTest::addColumn<QString>("branch");

        const QString nested = m_folder.filePath("nested.onnxtxt");
        writeFile(nested, R"(<ir_version: 8, opset_import: ["" : 17]>
            g (bool c, float[n] x) => (float[n] y, float[n] z) <float[1] w = {3}> {
                y, z = If (c) <then_branch = a () => (float[n] t, float[n] u) <int64 two = {2}> {
                        t = Mul (x, w)  s = Size (x)  is = Equal (s, two)
                        u = If (is) <then_branch = b () => (float[n] v) { v = Add (t, x) },
                                     else_branch = c () => (float[n] v) { v = Sub (t, x) }> },
                    else_branch = d () => (float[n] t, float[n] u) { t = Neg (x)  u = Identity (x) }> })");
        const QString binary = m_folder.filePath("nested.onnx");
        saveCopy(fixModel(makeReport(resolve(nested))), binary.toStdString());
        QTest::newRow("then, then") << binary << "--value=c=1 --dim=n=2" << "main/0.then_branch";
        QTest::newRow("then, else") << binary << "--value=c=1 --dim=n=3" << "main/0.then_branch";
        QTest::newRow("else") << binary << "--value=c=0 --dim=n=3" << "main/0.else_branch";
        if (!hasCorpus())
            return;
        const QString silero = corpusPath("public/silero/silero_vad.onnx");
        QTest::newRow("Silero, 16 kHz") << silero << "--shape=input=1,576 --shape=state=2,1,128 --value=sr=16000"
                                        << "main/2.then_branch";
        QTest::newRow("Silero, 8 kHz") << silero << "--shape=input=3,288 --shape=state=2,3,128 --value=sr=8000"
                                       << "main/2.else_branch";
        QTest::newRow("GPT-2") << corpusPath("exported/gpt2_12l_decoder_model_merged.onnx")
                               << "--dim=batch_size=3 --dim=sequence_length=5 --dim=past_sequence_length=7 "
                                  "--dim=total_sequence_length=12 --value=use_cache_branch=true"
                               << "main/0.then_branch";
    }

    void copiesWithoutIfsGiveTheSameOutputs()
    {
        QFETCH(QString, path);
        QFETCH(QString, flags);
        QFETCH(QString, branch);
        const auto resolved = resolve(path);
        const auto report = makeReport(resolved, {.assumptions = assumptionsIn(flags)});
        const Feeds feeds = feedsFor(*report);
        const std::vector<RuntimeTensor> expected = runModel(path, feeds);

        const Copy specialized = specializeModel(report);
        QCOMPARE(specialized.report->model().scopes.size(), 1U);
        QVERIFY(areIdentical(runModel(saved(specialized), feeds), expected));

        const Part part = wholeScope(*resolved, scopeAt(*resolved, branch.toStdString()));
        QVERIFY(areIdentical(runModel(saved(extractPart(makeReport(resolved), part)), feeds), expected));
    }

    void aLoopBodyLoadsAlone()
    {
        SKIP_WITHOUT_CORPUS();
        const auto resolved = resolve(corpusPath("exported/t5_6l_scripted_greedy_loop.onnx"));
        const Part body = wholeScope(*resolved, scopeAt(*resolved, "main/549.body"));
        QCOMPARE(runtimeRefusal(saved(extractPart(makeReport(resolved), body))), "");
    }
};

} // namespace

SCOPELENS_SUITE(CopiesRunTest)
#include "copies_run_test.moc"
