#include "model/onnx/reader.h"
#include "model/onnx/schemas.h"
#include "tests/support/file_forms.h"
#include "tests/support/suite.h"

#include <QScopeGuard>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTest>

#include <clocale>
#include <cstdio>

using namespace scopelens;
using namespace scopelens::test;

namespace {

constexpr const char* graphText = R"(name: "main"
node { input: "x" output: "y" op_type: "LeakyRelu" attribute { name: "alpha" f: 0.25 type: FLOAT } }
input { name: "x" type { tensor_type { elem_type: 1 shape { dim { dim_value: 2 } } } } }
output { name: "y" type { tensor_type { elem_type: 1 shape { dim { dim_value: 2 } } } } })";
constexpr const char* graphSyntax = "main (float[2] x) => (float[2] y) {\n y = LeakyRelu <alpha = 0.25> (x)\n}\n";
constexpr const char* described = "main (x:float32[2]) {} -> y:float32[2]\n  y:float32[2] = LeakyRelu(x) alpha=0.25\n";

std::string modelText()
{
    return "ir_version: 8\ngraph {\n" + std::string(graphText) + "\n}\nopset_import { version: 17 }\n";
}

std::string modelSyntax()
{
    return std::string("<ir_version: 8, opset_import: [\"\" : 17]>\n") + graphSyntax;
}

std::string encoded(const std::string& text, QStringConverter::Encoding encoding)
{
    QStringEncoder encoder(encoding, QStringConverter::Flag::WriteBom);
    return QByteArray(encoder(QString::fromStdString(text))).toStdString();
}

QString noticesOf(const Model& model)
{
    QString text;
    for (const std::string& notice : model.notices)
        text += QString::fromStdString(notice);
    return text;
}

} // namespace

class FormsTest : public QObject {
    Q_OBJECT

private slots:
    void everyFormOfEveryCaseGivesTheSameModel()
    {
        QVERIFY(!casePaths().isEmpty());
        for (const QString& path : casePaths()) {
            const std::string text = readFile(path);
            const std::string binary = asBinary(text);
            const QString expected = describe(*readBytes(binary));
            // An unknown key sends JSON down the piecewise path.
            const std::string extended = "{\"future\": 1," + asJson(text).substr(1);
            for (const std::string& form :
                {text, asJson(text), asJson(text, true), extended, gzipped(binary), gzipped(text),
                    zipped({{"README", "Hello"}, {"a/b", binary}}), gzipped(tarred({{"m", text}, {"x.json", "{}"}}))})
                QCOMPARE(describe(*readBytes(form, "misleading.txt")), expected);
        }
    }

    void readsRareSpellings()
    {
        QCOMPARE(
            describe(*readBytes(QByteArray(graphText).replace('{', '<').replace('}', '>').toStdString())), described);
        QCOMPARE(describe(*readBytes(asBinary(modelText()) + "\xa3\x06\x08\x01\xa4\x06")), described);
        for (const std::string head : {R"(<domain: "", opset_import: ["" : 17]> F)", R"(<domain: ""> F <k>)", "F <k>"})
            QCOMPARE(readBytes(head + " (a) => (b) { b = Neg (a) }")->functions.size(), 1U);
    }

    void readsTextAsEditorsSaveIt()
    {
        for (const std::string& text : {modelText(), asJson(modelText()), modelSyntax()}) {
            const std::string commented = "# it's {mine\n\n// too\n" + text + "\n/* the\nend */\n\n";
            const auto ending = [&](const char* lineEnd) {
                return QString::fromStdString(commented).replace(u'\n', lineEnd).toStdString();
            };
            for (const std::string& form :
                {text, commented, ending("\r\n"), ending("\r"), encoded(text, QStringConverter::Utf8),
                    encoded(ending("\r\n"), QStringConverter::Utf16LE), encoded(text, QStringConverter::Utf16BE)})
                QCOMPARE(describe(*readBytes(form)), described);
        }
    }

    void keepsCommentSignsInsideStrings()
    {
        const auto model = readBytes("graph { input { name: 'a\\'#b//c' } input { name: \"/*\" } }");
        QCOMPARE(describe(*model), "main (a'#b//c, /*) {} -> \n");
    }

    void readsNumbersInACommaDecimalLocale()
    {
        const std::string previous = std::setlocale(LC_NUMERIC, nullptr);
        const auto restore = qScopeGuard([&] { std::setlocale(LC_NUMERIC, previous.c_str()); });
        if (!std::setlocale(LC_NUMERIC, "de_DE.UTF-8"))
            QSKIP("The locale de_DE.UTF-8 is not installed.");
        for (const std::string& text : {modelText(), asJson(modelText()), modelSyntax()})
            QCOMPARE(describe(*readBytes(text)), described);
    }

    void readsABareGraph()
    {
        const std::string model = asBinary("graph { " + std::string(graphText) + " }");
        const QString json = QString::fromStdString(asJson("graph { " + std::string(graphText) + " }"));
        for (const std::string& form : {model.substr(2), std::string(graphText), std::string(graphSyntax),
                 json.section(u':', 1).section(u'}', 0, -3).append(u'}').toStdString()}) {
            const auto graph = readBytes(form);
            QCOMPARE(describe(*graph), described);
            QVERIFY(noticesOf(*graph).contains("bare graph"));
        }
    }

    void readsABareFunction()
    {
        const std::string text =
            "name: 'F' input: 'x' output: 'y' node { input: 'x' output: 'y' op_type: 'Relu' } domain: 'local'";
        const std::string syntax = "<domain: \"local\", opset_import: [\"\" : 17]>\nF (x) => (y) { y = Relu(x) }";
        for (const std::string& form : {asBinary("functions { " + text + " }").substr(3), text, syntax}) {
            const auto model = readBytes(form);
            QCOMPARE(describe(*model), "main () {} -> \nfunction[0] (x) {} -> y\n  y = Relu(x)\n");
            QVERIFY(noticesOf(*model).contains("bare function"));
        }
    }

    void tellsABareGraphWithLongNamesFromText()
    {
        const std::string name(100, 'n');
        const std::string node =
            wireField(1, name) + wireField(1, name) + wireField(1, name) + wireField(2, "y") + wireField(4, "Sum");
        QCOMPARE(readBytes(wireField(1, node))->nodes.size(), 1U);
    }

    void namesTheFieldsThatItSkips()
    {
        for (const char* text : {"graph { node { op_type: 'Relu' shiny { new: [1, 2] } } }",
                 R"({"graph": {"node": [{"opType": "Relu", "shiny": {"new": [1, 2]}}]}})"}) {
            const auto model = readBytes(text);
            QCOMPARE((*model)[NodeId(0)].opType, "Relu");
            QVERIFY2(noticesOf(*model).contains("skipped: NodeProto.shiny."), qPrintable(noticesOf(*model)));
        }
    }

    void readsAnOverloadEvenUnderAnOldOnnx()
    {
        const auto model = readBytes("graph { node { op_type: 'F' overload: 'up' } }");
        QCOMPARE((*model)[NodeId(0)].overload, "up");
        constexpr int firstIrWithOverloads = 10;
        const auto namesIt = [](const std::string& notice) { return notice.ends_with(": NodeProto.overload."); };
        QCOMPARE(std::ranges::any_of(model->notices, namesIt), onnxIrVersion() < firstIrWithOverloads);
    }

    void listsTheModelsOfAnArchiveAndTakesAChoice()
    {
        const std::string archive = zipped({{"empty", "ir_version: 8 graph {}"}, {"config.json", R"({"node": 1})"},
            {"sub/größer.onnx", asBinary(modelText())}, {"__MACOSX/sub/._größer.onnx", "junk"}});
        for (const char* choice : {"", "missing"}) {
            QStringList listed;
            try {
                readModelBytes(archive, "models.zip", {.member = choice});
            } catch (const Error& error) {
                listed = error.choices;
            }
            QCOMPARE(listed, (QStringList{"empty", "sub/größer.onnx"}));
        }
        QCOMPARE(describe(*readModelBytes(archive, "models.zip", {.member = "sub/größer.onnx"})), described);
    }

    void takesTheWeightsOfAGlowArchive()
    {
        const auto model = readBytes(zipped({{"net/weights", "1\n"},
            {"net/weight_0", "\x10\x02" + wireField(8, "w") + wireField(9, "\x07")}, {"net/model", modelText()}}));
        QVERIFY(describe(*model).startsWith("main (x:float32[2]) {w=uint8[]<7>}"));
    }

    void joinsTheMembersOfAGzipFile()
    {
        const std::string binary = asBinary(modelText());
        QCOMPARE(describe(*readBytes(gzipped(binary.substr(0, 20)) + gzipped(binary.substr(20)))), described);
    }

    void opensAnyFileName()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("-模型 <b>%1 ü");
        writeFile(path, modelText());
        QCOMPARE(describe(*readModel(path)), described);

        const std::string latin1 = folder.path().toStdString() + "/caf\xe9.onnx";
        if (std::rename(QFile::encodeName(path), latin1.c_str()) != 0)
            QSKIP("This file system takes only UTF-8 names.");
        const auto cleanUp = qScopeGuard([&] { std::remove(latin1.c_str()); });
        QCOMPARE(describe(*readModel(QString::fromStdString(latin1))), described);
    }
};

SCOPELENS_SUITE(FormsTest)
#include "forms_test.moc"
