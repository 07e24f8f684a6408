#include "model/onnx/reader.h"
#include "model/onnx/tensors/external_data.h"
#include "model/onnx/tensors/tensor_data.h"
#include "tests/support/file_forms.h"
#include "tests/support/model_builder.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// Its weight is in w.bin.
std::string modelOf(const std::string& op)
{
    return serialize({{{{"x"}}, {{.name = "w", .externalFile = "w.bin"}}, {{op, {"x", "w"}, {"y"}}}, {{"y"}}}});
}

std::string operatorIn(const std::string& bytes, const QString& member = {})
{
    return std::string((*readModelBytes(bytes, "packed", {member}))[NodeId(0)].opType);
}

class ArchivesTest : public QObject {
    Q_OBJECT

private slots:
    void anArchiveOpensInsideAnother()
    {
        const Members inner{{"m.onnx", modelOf("Add")}, {"w.bin", "12345678"}};
        for (const std::string& bytes : {zipped({{"m.tar.gz", gzipped(tarred(inner))}}),
                 zipped({{"a.zip", zipped(inner)}}), tarred({{"a", zipped({{"b", zipped(inner)}})}}),
                 zipped({{"logs.tar.gz", gzipped(tarred({{"log", "fine"}}))}, {"a.zip", zipped(inner)}})})
            QCOMPARE(TensorData(*readBytes(bytes), TensorId(0)).bytes(), "12345678");
        QVERIFY(refusalOf(zipped({{"a", zipped({{"b", zipped({{"c", zipped(inner)}})}})}})).contains("limit is 3"));
    }

    void aMemberIsNamedByTheChoicesOnItsWay()
    {
        const std::string two = zipped({{"add.onnx", modelOf("Add")}, {"mul.onnx", modelOf("Mul")}});
        QCOMPARE(operatorIn(zipped({{"two.zip", two}}), "mul.onnx"), "Mul");
        const std::string three = zipped({{"two.zip", two}, {"one.zip", zipped({{"sub.onnx", modelOf("Sub")}})}});
        QVERIFY(refusalOf(three).endsWith("two.zip, one.zip"));
        QCOMPARE(operatorIn(three, "one.zip"), "Sub");
        QCOMPARE(operatorIn(three, "two.zip/mul.onnx"), "Mul");
        QCOMPARE(readModelBytes(three, "packed", {"two.zip/mul.onnx"})->member, "two.zip/mul.onnx");
        QVERIFY_THROWS_EXCEPTION(Error, operatorIn(three, "two.zip"));
    }

    void anInnerArchiveBesideAModelCanBeReached()
    {
        const std::string both =
            zipped({{"m.onnx", modelOf("Add")}, {"in.zip", zipped({{"sub.onnx", modelOf("Sub")}})}});
        QCOMPARE(operatorIn(both), "Add");
        QVERIFY(readBytes(both)->notices.front().find("--member in.zip") != std::string::npos);
        QCOMPARE(operatorIn(both, "in.zip"), "Sub");
        QCOMPARE(operatorIn(both, "in.zip/sub.onnx"), "Sub");
    }

    void theLastOfOneNameCounts()
    {
        const auto model = readBytes(tarred(
            {{"m.onnx", modelOf("Add")}, {"w.bin", "stale"}, {"./m.onnx", modelOf("Mul")}, {"w.bin", "12345678"}}));
        QCOMPARE((*model)[NodeId(0)].opType, "Mul");
        QCOMPARE(TensorData(*model, TensorId(0)).bytes(), "12345678");
    }

    void linksAreFollowedOnlyWithin()
    {
        const auto withLinks = [](Members members) {
            members.insert(
                members.begin(), {{"blobs/1", "12345678"}, {"blobs/2", modelOf("Add")}, {"a/m.onnx", "-> ../blobs/2"}});
            return readBytes(tarred(members));
        };
        for (const Members& links : {Members{{"a/w.bin", "== blobs/1"}}, Members{{"a/w.bin", "-> ../blobs/1"}},
                 Members{{"a/w.bin", "-> ../b/1"}, {"b", "-> blobs"}}})
            QCOMPARE(TensorData(*withLinks(links), TensorId(0)).bytes(), "12345678");
        for (const auto& [link, state] : {std::pair("-> ../../blobs/1", ExternalState::OutsideFolder),
                 {"-> /blobs/1", ExternalState::OutsideFolder}, {"-> w.bin", ExternalState::Absent}}) {
            const auto model = withLinks({{"a/w.bin", link}});
            QCOMPARE(externalStatus(*model, (*model)[TensorId(0)]).state, state);
        }
    }

    void anUnknownMethodIsNoDamage()
    {
        std::string zip = zipped({{"model", modelOf("Add")}});
        // Deflate64, in the member's own header and in the directory.
        zip[8] = zip[zip.rfind("PK\x01\x02") + 10] = 9;
        QVERIFY2(refusalOf(zip).contains("cannot unpack"), qPrintable(refusalOf(zip)));
    }
};

} // namespace

SCOPELENS_SUITE(ArchivesTest)
#include "archives_test.moc"
