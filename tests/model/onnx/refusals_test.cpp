#include "model/onnx/limits.h"
#include "model/onnx/reader.h"
#include "tests/support/file_forms.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;
using namespace std::string_literals;

namespace {

std::string repeated(std::string_view part, std::uint64_t times)
{
    return QByteArray(part.data(), std::ssize(part)).repeated(static_cast<qsizetype>(times)).toStdString();
}

std::string nestedBinary(int levels)
{
    // Written from the inside out, with each header reversed.
    std::string reversed;
    const auto prepend = [&](const std::string& bytes) { reversed.append(bytes.rbegin(), bytes.rend()); };
    for (int level = 0; level < levels; ++level) {
        for (const std::uint32_t field : {6, 5, 1})
            prepend(wireHeader(field, reversed.size()));
    }
    return "\x08\x08" + wireField(7, std::string(reversed.rbegin(), reversed.rend()));
}

std::string nestedText(int levels)
{
    return "graph {" + repeated("node { attribute { g {", levels) + repeated("}}}", levels) + "}";
}

std::string nestedJson(int levels)
{
    return R"({"graph": {)" + repeated(R"("node": [{"attribute": [{"g": {)", levels) + repeated("}}]}]", levels) + "}}";
}

std::string nestedSyntax(int levels)
{
    return "g () => () {" + repeated("y = If <then_branch = g () => () {", levels) + repeated("}> (c)", levels) + "}";
}

QString refusalOfFile(const QString& path)
{
    try {
        readModel(path);
        return {};
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
}

void expect(const QString& refusal, const QString& cause)
{
    QVERIFY2(refusal.contains(cause), qPrintable("Expected `" + cause + "` in: " + refusal));
}

} // namespace

class RefusalsTest : public QObject {
    Q_OBJECT

private slots:
    void aFileBeyondProtobufsLimitNamesIt()
    {
        const QTemporaryDir folder;
        constexpr qint64 size = qint64{3} << 30;
        const QString path = folder.filePath("large.onnx");
        writeFile(path, "\x08\x08" + wireField(2, "pytorch") + wireHeader(7, size));
        QVERIFY(QFile::resize(path, size));
        try {
            readModel(path);
            QFAIL("It was read.");
        } catch (const Error& error) {
            expect(error.what(), "limit of 2 GiB. Save the model with external data");
        }
    }

    void namesTheFileAndTheCause_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* name, const std::string& bytes, const char* cause) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes) << cause;
        };
        const std::string model = asBinary(readFile(casePaths().front()));
        const std::string op = wireField(1, "x") + wireField(2, "y") + wireField(4, "Relu");
        const std::string tensorFlowNode =
            wireField(1, "x") + wireField(2, "Placeholder") + wireField(4, "/device:CPU:0");
        row("empty", "", "is empty");
        row("blank", " \n# nothing\n", "is empty");
        row("truncated", model.substr(0, model.size() / 2), "is truncated");
        row("truncated before the graph", "\x08\x08" + wireField(2, "pytorch"), "truncated");
        row("text without a graph", "ir_version: 8", "no graph");
        row("damaged", "\x08\x08" + wireField(7, "\x0a\x01\x0f") + wireField(8, ""), "is damaged");
        row("lfs", "version https://git-lfs.github.com/spec/v1\noid sha256:12\nsize 99\n", "git lfs pull");
        row("web page", "\n\n<!DOCTYPE html>\n<html lang='en'>", "web page");
        row("prose", "Entry not found", "not an ONNX model");
        row("other JSON", R"({"hidden_size": 768})", "not an ONNX model");
        row("text syntax", "graph {\n  node { op_type: Relu }\n}", "line 2, column 19");
        row("JSON syntax", "{\"graph\": {\n\"node\": [{} {}]}}", "line 2, column 1");
        row("JSON value", R"({"graph": {"node": [{}, {"attribute": [{"i": "one"}]}]}})",
            "$.graph.node[1].attribute[0]");
        row("ONNX syntax", "<ir_version: 8>\ng (float x) => (float y) {\n y = Relu x\n}", "line 3, column 11");
        row("ONNX syntax number", "<ir_version: 99999999999999999999999>", "out of range");
        row("ONNX syntax rest", "g () => () {} }", "line 1");
        row("tensor", "\x08\x02\x10\x01" + wireField(8, "w") + wireField(9, "12345678"), "lone tensor");
        row("tensor of int64", "\x08\x02\x10\x07" + wireField(7, "\x01\x02"), "lone tensor");
        row("tensor text", "dims: 2 data_type: 1", "lone tensor");
        row("weights", repeated("\x00\x00\x80\x3f"s, 64), "external data");
        row("ort", "\x14\0\0\0ORTM\0\0"s, ".ort");
        row("tflite", "\x1c\0\0\0TFL3\0\0"s, "TFLite");
        row("gguf", "GGUF\x03\0\0\0"s, "GGUF");
        row("safetensors", "\x08\0\0\0\0\0\0\0{\"a\":{}}"s, "safetensors");
        row("pickle", "\x80\x02\x8a\x0a", "PyTorch");
        row("pytorch", zipped({{"archive/data.pkl", "\x80\x02"}, {"archive/data/0", "1234"}}), "PyTorch");
        row("graphdef", wireField(1, tensorFlowNode) + wireField(4, "\x08\x1b"), "TensorFlow");
        row("graphdef text", "node { name: 'x' op: 'Placeholder' attr { key: 'dtype' } }", "TensorFlow");
        row("savedmodel", "\x08\x01" + wireField(2, wireField(2, wireField(1, tensorFlowNode))), "TensorFlow");
        row("caffe2", wireField(1, "net") + wireField(2, op) + wireField(7, "x") + wireField(8, "y"), "Caffe2");
        row("unnamed caffe2", wireField(2, op) + wireField(7, "x"), "Caffe2");
        row("caffe2 text", "name: 'net' op { input: 'x' type: 'Relu' }", "Caffe2");
        row("zip without a model", zipped({{"notes.txt", "Hello"}}), "no ONNX model");
        row("zip with a pointer", zipped({{"m.onnx", "version https://git-lfs.github.com/spec/v1\n"}}),
            "m.onnx: This is not");
        row("truncated zip", zipped({{"m.onnx", model}}).substr(0, 100), "truncated or damaged");
        row("truncated gzip", gzipped(model).substr(0, 100), "truncated or damaged");
        row("packed over and over", gzipped(gzipped(gzipped(gzipped(model)))), "too many times");
        constexpr std::size_t member = 8 << 20;
        row("gzip bomb", repeated(gzipped(std::string(member, '\0')), limits::unpackedBytes / member + 1),
            "limit of 1 GiB");
        row("too many nodes", "\x08\x08" + wireField(7, repeated("\x0a\x00"s, limits::nodes + 1)), "1,000,000 nodes");
        row("too many nodes in text", "graph {" + repeated("node{op_type:''}", limits::nodes + 1) + "}",
            "1,000,000 nodes");
        row("too many nodes in ONNX syntax", "g () => () {" + repeated("y=A()", limits::nodes + 1) + "}",
            "1,000,000 nodes");
        row("too many parts", "\x08\x08" + wireField(7, repeated("\x5a\x00"s, 5'000'000)), "2 GiB of memory");
        row("deep type", "g (" + repeated("seq(", 100'000) + ") => () {}", "nested deeper");
    }
    void namesTheFileAndTheCause()
    {
        QFETCH(const QByteArray, bytes);
        QFETCH(const QString, cause);
        const QString refusal = refusalOf(bytes.toStdString(), "some file");
        expect(refusal, "some file: ");
        expect(refusal, cause);
    }

    void explainsAPathThatIsNoFile()
    {
        const QTemporaryDir folder;
        expect(refusalOfFile(folder.path()), "is a folder");
        expect(refusalOfFile(folder.filePath("absent.onnx")), "Check the path");
        QVERIFY(QFile::link("gone", folder.filePath("link.onnx")));
        expect(refusalOfFile(folder.filePath("link.onnx")), "link to a file that does not exist");
    }

    void explainsMissingPermission()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("secret.onnx");
        writeFile(path, "graph {}");
        QVERIFY(QFile::setPermissions(path, {}));
        if (QFileInfo(path).isReadable())
            QSKIP("This user may read every file.");
        expect(refusalOfFile(path), "no permission");
    }

    void keepsControlCharactersOutOfMessages()
    {
        QVERIFY(!refusalOf("graph { name: \x1b[2J }", "a\x1b[2Jb").contains(u'\x1b'));
    }

    void opensDeepModelsAndRefusesDeeperOnes()
    {
        const std::initializer_list<std::pair<std::string (*)(int), int>> forms{{nestedBinary, limits::scopeDepth},
            {nestedText, limits::scopeDepth}, {nestedSyntax, limits::scopeDepth}, {nestedJson, limits::jsonScopeDepth}};
        for (const auto& [nested, limit] : forms) {
            const auto model = readBytes(nested(limit));
            QCOMPARE((*model)[ScopeId(model->scopes.size() - 1)].depth, limit);
            for (const int levels : {limit + 5, limit + 20, 2 * limit, 50'000})
                expect(refusalOf(nested(levels)), "deeper than the limit of " + QString::number(limit));
        }
    }
};

SCOPELENS_SUITE(RefusalsTest)
#include "refusals_test.moc"
