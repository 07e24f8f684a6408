#include "model/onnx/reader.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/tensors/tensor_data.h"
#include "tests/support/file_forms.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;
using namespace std::string_literals;

namespace {

constexpr TensorId first(0);

std::string modelWith(const QString& tensor)
{
    const char* field = tensor.contains("values") ? "sparse_initializer" : "initializer";
    return asBinary("ir_version: 8 graph { "s + field + " { " + tensor.toStdString() + " } }");
}

TensorData dataOf(const QString& tensor)
{
    return {*readBytes(modelWith(tensor)), first};
}

/// All elements, or why they cannot be read.
QString elementsOf(const Model& model, TensorId tensor = first)
{
    try {
        const TensorData data(model, tensor);
        QStringList texts;
        for (std::uint64_t index = 0; index < data.size(); ++index)
            texts += data.text(index);
        return texts.join(u' ');
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
}

std::string externalModel(const QString& location, const QString& offset = "1")
{
    return modelWith("data_type: 2 dims: 2 data_location: EXTERNAL external_data { key: 'location' value: '" + location
        + "' } external_data { key: 'offset' value: '" + offset + "' }");
}

} // namespace

class TensorDataTest : public QObject {
    Q_OBJECT

private slots:
    void decodesEveryElementType_data()
    {
        QTest::addColumn<QString>("tensor");
        QTest::addColumn<QString>("elements");
        const auto row = [](ElementType element, int count, const QString& data, const char* elements) {
            QTest::addRow("%s %s", elementName(element).c_str(), qPrintable(data.section(u':', 0, 0)))
                << QStringLiteral("data_type: %1 dims: %2 ").arg(static_cast<int>(element)).arg(count) + data
                << elements;
        };
        using enum ElementType;
        row(Float32, 3, "float_data: [0.1, -inf, nan]", "0.1 -inf nan");
        row(Float32, 1, R"(raw_data: "\0\0\300\277")", "-1.5");
        row(Float64, 1, "double_data: 0.1234567890123", "0.1234567890123");
        row(Float16, 3, "int32_data: [0x3c00, 0xfbff, 0x7c00]", "1 -65504 inf");
        row(BFloat16, 1, "int32_data: 0xc040", "-3");
        row(Int8, 2, "int32_data: [-128, 127]", "-128 127");
        row(UInt8, 1, "int32_data: 255", "255");
        row(Int16, 1, "int32_data: -32768", "-32768");
        row(UInt16, 1, "int32_data: 65535", "65535");
        row(Int32, 2, "int32_data: [-2147483647, 100000]", "-2147483647 100000");
        row(UInt32, 1, "uint64_data: 4294967295", "4294967295");
        row(Int64, 1, "int64_data: 9223372036854775807", "9223372036854775807");
        row(UInt64, 1, "uint64_data: 18446744073709551615", "18446744073709551615");
        row(Bool, 2, "int32_data: [1, 0]", "true false");
        row(String, 2, R"(string_data: ["a", "\033"])", "a \\x1b");
        row(Complex64, 1, "float_data: [1, -2]", "1-2i");
        row(Complex128, 1, "double_data: [0.5, 2]", "0.5+2i");
        row(Float8E4M3FN, 4, "int32_data: [0x7e, 0x7f, 0x01, 0xb8]", "448 nan 0.001953125 -1");
        row(Float8E4M3FNUZ, 3, "int32_data: [0x7f, 0x80, 0x40]", "240 nan 1");
        row(Float8E5M2, 3, "int32_data: [0x7b, 0xfc, 0x7d]", "57344 -inf nan");
        row(Float8E5M2FNUZ, 3, "int32_data: [0x7f, 0x80, 0x40]", "57344 nan 1");
        row(Float8E8M0, 3, "int32_data: [127, 130, 255]", "1 8 nan");
        row(UInt4, 3, "int32_data: [0xf1, 0x02]", "1 15 2");
        row(Int4, 3, R"(raw_data: "\x87\x0f")", "7 -8 -1");
        row(Float4E2M1, 4, "int32_data: [0x71, 0xf3]", "0.5 6 1.5 -6");
        row(UInt2, 5, "int32_data: [0xe4, 0x01]", "0 1 2 3 1");
        row(Int2, 4, "int32_data: 0xe4", "0 1 -2 -1");
        const QString sparse =
            "dims: [2, 2] values { data_type: 1 dims: 2 float_data: [5, 6] } indices { data_type: 7 ";
        QTest::newRow("sparse positions") << sparse + "dims: 2 int64_data: [3, 1] }" << "0 6 0 5";
        QTest::newRow("sparse coordinates") << sparse + "dims: [2, 2] int64_data: [0, 0, 1, 0] }" << "5 0 6 0";
        QTest::newRow("sparse index outside") << sparse + "dims: [2, 2] int64_data: [0, 0, 0, 2] }"
                                              << "An index of the sparse tensor lies outside its shape.";
        QTest::newRow("short") << "data_type: 1 dims: 1000 raw_data: '1234'"
                               << "The declared float32[1000] needs 4,000 bytes, but the data has 4 bytes.";
        QTest::newRow("negative") << "data_type: 1 dims: -1 raw_data: '1234'" << "The shape float32[-1] is impossible.";
        QTest::newRow("newer") << "data_type: 99 raw_data: '1'" << "The element type, number 99, is not known.";
    }
    void decodesEveryElementType()
    {
        QFETCH(const QString, tensor);
        QTEST(elementsOf(*readBytes(modelWith(tensor))), "elements");
    }

    void readsTheListOfAConstant()
    {
        const auto model = readBytes(
            "graph { node { op_type: 'Constant' output: 'c' attribute { name: 'value_ints' ints: [4, 5] } } }");
        QCOMPARE(elementsOf(*model, (*model)[ValueId(0)].tensor), "4 5");
    }

    void summarizes()
    {
        const auto summary = dataOf("data_type: 1 dims: 6 float_data: [-2, 0, 0, 8, nan, inf]").statistics(2);
        QCOMPARE(summary.minimum, -2);
        QCOMPARE(summary.maximum, 8);
        QCOMPARE(summary.mean, 1.5);
        QCOMPARE((std::vector{summary.zeros, summary.nans, summary.infinities}), (std::vector<std::uint64_t>{2, 1, 1}));
        QCOMPARE(summary.histogram, (std::vector<std::uint64_t>{3, 1}));
        QVERIFY(!dataOf("data_type: 1 dims: 0").statistics().mean);
        QCOMPARE(dataOf("data_type: 11 dims: 2 double_data: [-1e308, 1e308]").statistics(2).histogram,
            (std::vector<std::uint64_t>{1, 1}));
        const auto vast = dataOf("dims: 1000000000000 values { data_type: 1 dims: 1 float_data: 3 } indices { "
                                 "data_type: 7 dims: 1 int64_data: 9 }");
        QCOMPARE(vast.statistics().zeros, 999'999'999'999U);
    }

    void savesNpy()
    {
        const QTemporaryDir folder;
        const auto saved = [&](const QString& tensor, const char* description) {
            dataOf(tensor).saveNpy(folder.filePath("t.npy"));
            const std::string bytes = readFile(folder.filePath("t.npy"));
            const bool wellFormed =
                bytes.starts_with("\x93NUMPY\x01\0\x76\0{'descr': "s + description) && bytes.at(127) == '\n';
            return wellFormed ? bytes.substr(128) : bytes;
        };
        QCOMPARE(saved("data_type: 5 dims: [2, 1] int32_data: [1, -1]",
                     "'<i2', 'fortran_order': False, 'shape': (2, 1, ), }"),
            "\x01\0\xff\xff"s);
        QCOMPARE(saved("data_type: 22 dims: 2 int32_data: 0xf1", "'|i1'"), "\x01\xff");
        QCOMPARE(saved("data_type: 16 int32_data: 0x3f80", "'<f4', 'fortran_order': False, 'shape': (), }"),
            "\0\0\x80\x3f"s);
        QCOMPARE(saved("data_type: 8 dims: 2 string_data: ['ab', '']", "'<U2'"), "a\0\0\0b\0\0\0\0\0\0\0\0\0\0\0"s);
        QVERIFY_THROWS_EXCEPTION(Error, dataOf("data_type: 1 dims: 0").saveNpy(folder.filePath("absent/t.npy")));
    }

    void survivesChangesToTheFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("m.onnx");
        const std::string bytes = modelWith("data_type: 2 dims: 5000 raw_data: '" + QString(5000, u'A') + "'");
        writeFile(path, bytes);
        const auto replaced = readModel(path);
        QVERIFY(QFile::remove(path));
        writeFile(path, bytes);
        const auto truncated = readModel(path);
        QVERIFY(QFile::resize(path, 100));
        QVERIFY(elementsOf(*replaced).startsWith("65 65"));
        QVERIFY(elementsOf(*truncated).contains("has changed on disk"));
    }

    void readsExternalDataOnlyFromTheModelsFolder()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("secret"), "123");
        writeFile(folder.filePath("model/sub/w.bin"), "\x01\x02\x03");
        QVERIFY(QFile::link("../secret", folder.filePath("model/link")));
        QVERIFY(QFile::link("..", folder.filePath("model/up")));
        const auto open = [&](const std::string& bytes) { return readBytes(bytes, folder.filePath("model/m.onnx")); };
        const auto state = [&](const QString& location, const QString& offset = "1") {
            const auto model = open(externalModel(location, offset));
            return externalStatus(*model, (*model)[first]).state;
        };
        QCOMPARE(elementsOf(*open(externalModel("./sub/w.bin"))), "2 3");
        QCOMPARE(state("absent"), ExternalState::Absent);
        QCOMPARE(state("sub"), ExternalState::Absent);
        for (const char* offset : {"2", "-1", "many", "18446744073709551615"})
            QCOMPARE(state("sub/w.bin", offset), ExternalState::TooShort);
        for (const QString& location :
            QStringList{"../secret", "sub/../../secret", "link", "up/secret", folder.filePath("secret")}) {
            QCOMPARE(state(location), ExternalState::OutsideFolder);
            QVERIFY(elementsOf(*open(externalModel(location))).contains("outside the model's folder"));
        }
    }

    void followsTheLinksOfAHuggingFaceCache()
    {
        const QTemporaryDir cache;
        writeFile(cache.filePath("blobs/aa"), externalModel("model.onnx_data"));
        writeFile(cache.filePath("blobs/bb"), "\x01\x02\x03");
        QVERIFY(QDir(cache.path()).mkpath("snapshots/main/onnx"));
        QVERIFY(QFile::link("../../../blobs/aa", cache.filePath("snapshots/main/onnx/model.onnx")));
        QVERIFY(QFile::link("../../../blobs/bb", cache.filePath("snapshots/main/onnx/model.onnx_data")));
        QCOMPARE(elementsOf(*readModel(cache.filePath("snapshots/main/onnx/model.onnx"))), "2 3");
    }

    void readsExternalDataFromTheSameArchive()
    {
        const auto model = readBytes(zipped({{"a/m.onnx", externalModel("w.bin")}, {"a/w.bin", "\x01\x02\x03"}}));
        QCOMPARE(elementsOf(*model), "2 3");
    }
};

SCOPELENS_SUITE(TensorDataTest)
#include "tensor_data_test.moc"
