#include "model/onnx/reader.h"
#include "model/onnx/schemas.h"
#include "model/onnx/source.h"
#include "model/onnx/tensors/tensor_data.h"
#include "tests/support/file_forms.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

std::shared_ptr<const Model> readGraph(const std::string& graph, const std::string& more = {})
{
    return readBytes(asBinary("ir_version: 8 opset_import { version: 17 } graph { " + graph + " } " + more));
}

} // namespace

class ReaderTest : public QObject {
    Q_OBJECT

private slots:
    void mergesAnInputWithItsFirstInitializer()
    {
        const auto model = readGraph(R"(input { name: "w" } input { name: "" }
            initializer { name: "w" data_type: 7 int64_data: 1 } initializer { name: "w" data_type: 7 int64_data: 2 }
            sparse_initializer { values { name: "s" data_type: 1 dims: 0 } dims: [2, 3] })");
        QCOMPARE(describe(*model), "main (w=int64[]<1>, ) {w=int64[]<1>, w=int64[]<2>, s=float32[2,3]<>} -> \n");
        const Scope& main = (*model)[Model::main];
        QCOMPARE(main.initializers[0], main.inputs[0]);
        QCOMPARE((*model)[main.initializers[1]].kind, ValueKind::Initializer);
        QCOMPARE((*model)[main.initializers[2]].kind, ValueKind::SparseInitializer);
    }

    void declaresTypesFromOutputsAndValueInfo()
    {
        const auto model = readGraph(R"(node { op_type: "Split" input: ["", "x"] output: ["a", "", "b"] }
            output { name: "a" }
            value_info { name: "a" type { tensor_type { elem_type: 7 shape { dim { dim_param: "n" } dim {} } } } }
            value_info { name: "b" type { sequence_type { elem_type { tensor_type { elem_type: 1 } } } } })");
        QCOMPARE(describe(*model), "main () {} -> a\n  a:int64[n,?], , b:sequence<float32> = Split(, x)\n");
    }

    void readsAttributesWithAndWithoutTheirType()
    {
        const auto model = readGraph(R"(node { op_type: "Op" attribute { name: "zero" type: INT }
            attribute { name: "f" f: 0.5 } attribute { name: "none" type: INTS } attribute { name: "s" strings: ["a", "b"] }
            attribute { name: "r" ref_attr_name: "outer" type: FLOAT } attribute { name: "arms" graphs {} graphs {} }
            attribute { name: "mistyped" type: INT g {} } })");
        QCOMPARE(describe(*model).section(u'\n', 1, 1),
            "   = Op() zero=0 f=0.5 none=[] s=[a, b] r=@outer arms=[main/0.arms[0], main/0.arms[1]] "
            "mistyped=main/0.mistyped");
    }

    void givesConstantsATensor_data()
    {
        QTest::addColumn<QString>("attribute");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("preview");
        QTest::newRow("int") << "name: 'value_int' i: -3" << "int64[]" << "-3";
        QTest::newRow("floats") << "name: 'value_floats' floats: [0.1, 2]" << "float32[2]" << "[0.1, 2]";
        QTest::newRow("string") << "name: 'value_string' s: 'hi'" << "string[]" << "\"hi\"";
        QTest::newRow("tensor") << "name: 'value' t { data_type: 9 dims: 1 raw_data: '\\001' }" << "bool[1]"
                                << "[true]";
        QTest::newRow("long") << "name: 'value_ints' ints: [1, 2, 3, 4, 5, 6, 7, 8, 9]" << "int64[9]" << "";
    }
    void givesConstantsATensor()
    {
        QFETCH(const QString, attribute);
        const auto model =
            readGraph("node { op_type: 'Constant' output: 'c' attribute { " + attribute.toStdString() + " } }");
        const TensorRef& tensor = (*model)[(*model)[ValueId(0)].tensor];
        QTEST(QString::fromStdString(typeText(tensor.type)), "type");
        QTEST(QString::fromStdString(tensor.preview), "preview");
    }

    void readsATensorThatIsWrittenInTwoPieces()
    {
        // Protobuf merges a message that stands twice.
        const std::string attribute =
            wireField(1, "value") + wireField(5, "\x08\x02\x10\x02") + wireField(5, wireField(9, "\x07\x09"));
        const auto model = readBytes("\x08\x02"
            + wireField(7, wireField(1, wireField(2, "c") + wireField(4, "Constant") + wireField(5, attribute))));
        QCOMPARE((*model)[TensorId(0)].preview, "[7, 9]");
        QCOMPARE(TensorData(*model, TensorId(0)).bytes(), "\x07\x09");
    }

    void readsFieldsThatAreNewerThanAnOldOnnx()
    {
        const std::string property = wireField(1, "key") + wireField(2, "value");
        const std::string call =
            wireField(4, "F") + wireField(7, "local") + wireField(8, "two") + wireField(9, property);
        const std::string typedInput = wireField(1, "x") + wireField(2, wireField(1, "\x08\x01"));
        const std::string function = wireField(1, "F") + wireField(4, "x") + wireField(10, "local");
        const std::string fallback = wireField(1, "work") + wireField(6, wireField(1, wireField(4, "Relu")));
        const auto model = readBytes("\x08\x0a" + wireField(7, wireField(1, call) + wireField(16, property))
            + wireField(25, function + wireField(13, "one"))
            + wireField(25, function + wireField(11, fallback) + wireField(12, typedInput) + wireField(13, "two")));
        QCOMPARE(describe(*model),
            "main () {} -> \n   = function[1]()\nfunction[0] (x) {} -> \nfunction[1] (x:float32) {} -> \n"
            "function[1]/default.work () {} -> \n   = Relu()\n");
        QCOMPARE((*model)[FunctionId(1)].calls, std::vector{NodeId(0)});
        QCOMPARE((*model)[NodeId(0)].metadata.at(0).value, "value");
        QCOMPARE((*model)[Model::main].metadata.at(0).key, "key");
    }

    void neverReadsLargePayloads()
    {
        // A hole in the file stands for the weights, so it takes no room on disk.
        constexpr std::uint64_t weightBytes = std::uint64_t{1} << 30;
        const auto around = [](std::uint32_t field, const std::string& start) {
            return wireHeader(field, start.size() + weightBytes) + start;
        };
        const std::string tensor = "\x08\x80\x80\x80\x80\x01\x10\x01" + around(9, "");
        const std::string node =
            wireField(2, "w") + wireField(4, "Constant") + around(5, wireField(1, "value") + around(5, tensor));
        const std::string start = "\x08\x02" + around(7, around(1, node));
        const QTemporaryDir folder;
        writeFile(folder.filePath("large.onnx"), start);
        QVERIFY(QFile::resize(folder.filePath("large.onnx"), static_cast<qint64>(start.size() + weightBytes)));

        const auto model = readModel(folder.filePath("large.onnx"));
        QCOMPARE(byteSize((*model)[TensorId(0)].type), weightBytes);
        QCOMPARE((*model)[TensorId(0)].length, tensor.size() + weightBytes);
        QVERIFY(!(*model)[TensorId(0)].external);
        QVERIFY(model->source->slim.size() < 200);
        QVERIFY(model->notices.empty());
    }

    void noticesWhatIsOdd_data()
    {
        QTest::addColumn<QString>("graph");
        QTest::addColumn<QString>("notice");
        QTest::newRow("stripped") << "initializer { name: 'w' data_type: 1 dims: 4 }"
                                  << "no data in 1 tensor, such as `w`";
        QTest::newRow("short") << "initializer { name: 'w' data_type: 1 dims: 4 float_data: 1 }" << "shape disagrees";
        QTest::newRow("large and short") << "initializer { data_type: 1 dims: 9999 raw_data: '" + QString(2000, u'x')
                + "' }" << "shape disagrees";
        QTest::newRow("new element") << "initializer { data_type: 40 raw_data: 'x' }" << "type40";
    }
    void noticesWhatIsOdd()
    {
        QFETCH(const QString, graph);
        QFETCH(const QString, notice);
        const auto model = readGraph(graph.toStdString());
        QCOMPARE(model->notices.size(), 1U);
        QVERIFY2(QString::fromStdString(model->notices[0]).contains(notice), model->notices[0].c_str());
    }

    void opensANewerIrVersion()
    {
        const auto model =
            readBytes(asBinary("ir_version: 14 graph {} opset_import { version: 99 }") + wireField(77, "new"));
        QVERIFY(model->notices.at(0).find("IR version, 14, is newer") != std::string::npos);
    }

    void keepsNamesThatAreNotUtf8()
    {
        const auto model = readBytes("\x08\x08" + wireField(7, wireField(11, wireField(1, "\xff\x1b[2J"))));
        QCOMPARE((*model)[ValueId(0)].name, "\xff\x1b[2J");
    }

    void reportsProgressAndStops()
    {
        std::vector<double> fractions;
        readModel(casePaths().front(), {.progress = {.onFraction = [&](double done) { fractions.push_back(done); }}});
        QVERIFY(std::ranges::is_sorted(fractions));
        QCOMPARE(fractions.back(), 1.0);

        std::stop_source stop;
        const Progress stopping{stop.get_token(), [&](double) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, readModel(casePaths().front(), {.progress = stopping}));
    }

    void findsTheSchemaOfTheModelsOpset()
    {
        QCOMPARE(findSchema("", "Clip", 6)->inputs.size(), 1U);
        const auto model = readGraph("node { op_type: 'Loop' } node { op_type: 'Nothing' }");
        const auto loop = findSchema(*model, NodeId(0));
        QCOMPARE(loop->sinceVersion, 16);
        QCOMPARE(loop->input(0)->arity, OperatorSchema::Arity::Optional);
        QCOMPARE(loop->input(7)->name, "v_initial");
        QCOMPARE(loop->attributes.at(0).type, "graph");
        QVERIFY(!loop->doc.empty());
        QVERIFY(!findSchema(*model, NodeId(1)));
        QCOMPARE(findSchema("", "LeakyRelu", 16)->attributes.at(0).defaultValue->first<float>()[0], 0.01F);
        QVERIFY(highestOpset("") >= 17);
        QVERIFY(!highestOpset("com.microsoft"));
    }

    void countsTheScopesAndNodesOfTheCorpus()
    {
        SKIP_WITHOUT_CORPUS();
        const auto rows = QString::fromStdString(readFile(corpusPath("expected.tsv"))).split(u'\n', Qt::SkipEmptyParts);
        for (const QString& row : rows.mid(1)) {
            const QStringList cells = row.split(u'\t');
            const auto model = readModel(corpusPath(cells[0]));
            QCOMPARE(
                (QStringList{cells[0], QString::number(model->scopes.size()), QString::number(model->nodes.size())}),
                cells.mid(0, 3));
        }
    }
};

SCOPELENS_SUITE(ReaderTest)
#include "reader_test.moc"
