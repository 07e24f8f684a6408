#include "model/onnx/reader.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/report/report.h"
#include "tests/support/file_forms.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

std::string damaged(std::string bytes, QRandomGenerator& random)
{
    const auto position = [&] { return random.bounded(static_cast<quint32>(bytes.size())); };
    const std::size_t at = position();
    switch (random.bounded(5)) {
    case 0:
        return bytes.substr(0, at);
    case 1:
        return bytes.erase(at, random.bounded(1, 16));
    case 2:
        return bytes.insert(at, bytes.substr(position(), random.bounded(1, 40)));
    case 3:
        bytes[at] = bytes[position()];
        return bytes;
    default:
        bytes[at] = static_cast<char>(bytes[at] ^ 1 << random.bounded(8));
        return bytes;
    }
}

bool hasSoundTensors(const Model& model)
{
    return std::ranges::all_of(model.tensors.ids(), [&](TensorId tensor) {
        try {
            const TensorData data(model, tensor);
            return data.size() == elementCount(model[tensor].type) && data.statistics().zeros <= data.size();
        } catch (const Error& error) {
            return *error.what() != '\0';
        }
    });
}

} // namespace

class DamageTest : public QObject {
    Q_OBJECT

private slots:
    void aDamagedModelIsCheckedOrRefused()
    {
        QRandomGenerator random(7);
        int opened = 0;
        int refused = 0;
        for (const QString& path : casePaths()) {
            const std::string text = readFile(path);
            const std::string binary = asBinary(text);
            for (const std::string& form :
                {binary, binary, binary, text, asJson(text), gzipped(binary), zipped({{"m", binary}})}) {
                for (int round = 0; round < 10; ++round) {
                    try {
                        const auto model = readBytes(damaged(form, random));
                        QVERIFY2(hasSoundTensors(*model), qPrintable(path));
                        const auto report = makeReport(std::make_shared<ResolvedModel>(model), {.infer = false});
                        for (const Finding& finding : report->findings)
                            QVERIFY2(!finding.message.isEmpty(), qPrintable(path));
                        ++opened;
                    } catch (const Error& error) {
                        QVERIFY2(QString(error.what()).startsWith("model.onnx: "), error.what());
                        ++refused;
                    }
                }
            }
        }
        QVERIFY(opened > 100 && refused > 100);
    }

    void aTruncatedModelNeverPassesForAWholeOne()
    {
        const std::string binary = asBinary(readFile(casePaths().front()));
        const auto whole = readBytes(binary);
        for (std::size_t length = 0; length < binary.size(); ++length) {
            if (!refusalOf(binary.substr(0, length)).isEmpty())
                continue;
            // Only a cut between the fields that follow the graph cannot be seen.
            const auto model = readBytes(binary.substr(0, length));
            QCOMPARE(describe(*model), describe(*whole));
            QVERIFY(!model->opsets.empty() || !model->notices.empty());
        }
    }
};

SCOPELENS_SUITE(DamageTest)
#include "damage_test.moc"
