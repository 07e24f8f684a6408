#include "model/diff/comparison.h"
#include "model/onnx/reader.h"
#include "model/rewrite/specialize.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QTest>

#include <ort_generated.h>

using namespace scopelens;
using namespace scopelens::test;

namespace {

std::string exampleOrt()
{
    return readFile(examplePath("decoding_loop.ort"));
}

/// For patching the file in place.
template <class Number> Number& numberAt(std::string& file, const void* address)
{
    return *reinterpret_cast<Number*>(file.data() + (static_cast<const char*>(address) - file.data()));
}

const ort::Node& loopIn(const std::string& file)
{
    return *ort::GetFile(file.data())->model()->graph()->nodes()->Get(0);
}

std::shared_ptr<const Report> reportOnOrt(const std::string& file)
{
    return makeReport(std::make_shared<ResolvedModel>(readBytes(file, "m.ort")));
}

class OrtTest : public QObject {
    Q_OBJECT

private slots:
    void itDiffersFromItsSourceByWhatTheOptimizerDid()
    {
        for (const std::string& form : {exampleOrt(), gzipped(exampleOrt()), zipped({{"m", exampleOrt()}})}) {
            const auto report = reportOnOrt(form);
            QVERIFY(report->findings.empty());
            QCOMPARE(report->providers.briefName(report->providers.of(NodeId(0))), "CPU");
            const auto comparison =
                compareModels(pairModels({resolve(examplePath("decoding_loop.txtpb")), report->resolved}));
            QCOMPARE(comparison->notCompared, 0U);
            QCOMPARE(comparison->changes.size(), 2U);
            QVERIFY(comparison->changes.front().text.plain().contains("became FusedGemm"));
            QVERIFY_THROWS_EXCEPTION(Error, specializeModel(report));
        }
    }

    void theOrderOfItsNodesIsNoFault()
    {
        std::string file = exampleOrt();
        const auto* nodes = loopIn(file).attributes()->Get(0)->graph()->nodes();
        // Each offset counts from its own place.
        auto& first = numberAt<std::uint32_t>(file, nodes->Data());
        const std::uint32_t apart = 4 * (nodes->size() - 1);
        auto& last = numberAt<std::uint32_t>(file, nodes->Data() + apart);
        first = std::exchange(last, first - apart) + apart;
        const auto report = reportOnOrt(file);
        QVERIFY(std::ranges::any_of(report->names().reads(), &Read::late));
        QVERIFY(report->findings.empty());
    }

    void aStoredListThatLacksACaptureIsAFault()
    {
        std::string file = exampleOrt();
        const auto* stored = loopIn(file).implicit_inputs();
        const std::string dropped = stored->Get(stored->size() - 1)->str();
        --numberAt<std::uint32_t>(file, stored);
        const auto report = reportOnOrt(file);
        QCOMPARE(report->findings.size(), 1U);
        QCOMPARE(report->findings.front().code, "stored-captures-differ");
        QCOMPARE(report->findings.front().place.name, dropped);
    }

    void aNewerOrDamagedFileIsRefused()
    {
        std::string newer = exampleOrt();
        numberAt<char>(newer, ort::GetFile(newer.data())->version()->c_str()) = '7';
        QVERIFY(refusalOf(newer).contains("version 7, and Scopelens reads up to 6"));
        const std::string whole = exampleOrt();
        for (std::size_t length = 8; length < whole.size() - 8; length += 97)
            QVERIFY(refusalOf(whole.substr(0, length)).contains("damaged or truncated"));
    }

    void theCorpusGivesItsCounts()
    {
        SKIP_WITHOUT_CORPUS();
        for (const QStringList& row : rowsOf(corpusPath("runtime/ort.tsv"))) {
            const auto report = makeReport(resolve(corpusPath("runtime/" + row[0])));
            QCOMPARE(report->model().scopes.size(), row[3].toUInt());
            QCOMPARE(report->model().nodes.size(), row[4].toUInt());
            QCOMPARE(std::ranges::count_if(report->names().reads(), &Read::captured), row[5].toInt());
            const auto source = makeReport(resolve(corpusPath(row[1])));
            for (const Finding& finding : report->findings)
                QVERIFY2(std::ranges::count(source->findings, finding.code, &Finding::code) > 0,
                    qPrintable(finding.message.brief().plain()));
        }
        for (const QFileInfo& file : QDir(corpusPath("public/onnxruntime")).entryInfoList({"*.ort"}))
            QVERIFY(makeReport(resolve(file.filePath()))->findings.empty());
    }
};

} // namespace

SCOPELENS_SUITE(OrtTest)
#include "ort_test.moc"
