#include "model/onnx/reader.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/rewrite/fix.h"
#include "tests/support/file_forms.h"
#include "tests/support/model_builder.h"
#include "tests/support/suite.h"

#include <QScopeGuard>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>
#include <sys/resource.h>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// Its two nodes are in the wrong order.
ModelSpec unsortedWith(const ValueSpec& weight)
{
    return {{{{"x"}}, {weight}, {{"Relu", {"t"}, {"y"}}, {"Add", {"x", "w"}, {"t"}}}, {{"y"}}}};
}

QStringList filesUnder(const QTemporaryDir& folder)
{
    return QDir(folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
}

Copy repairedFile(const QString& path)
{
    const FixedCopy fixed = fixModel(makeReport(resolve(path)));
    return {fixed.original, fixed.report};
}

std::string weightIn(const QString& path)
{
    return TensorData(*readModel(path), TensorId(0)).bytes();
}

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void unknownFieldsAndLargeWeightsSurvive()
    {
        const QTemporaryDir folder;
        const std::array unknown{wireField(700, "of the model"), wireField(701, "of the graph"),
            wireField(702, "of a node"), wireField(703, "of a tensor")};
        const std::string node = wireField(1, "x") + wireField(2, "u") + wireField(4, "Abs") + unknown[2];
        const std::string tensor = std::string("\x08\x80\x80\x04\x10\x02") + wireField(8, "large")
            + wireField(9, std::string(1 << 16, 'z')) + unknown[3];
        writeFile(folder.filePath("in.onnx"),
            serialize(unsortedWith({"w"})) + unknown[0]
                + wireField(7, unknown[1] + wireField(1, node) + wireField(5, tensor)));
        const std::string original = readFile(folder.filePath("in.onnx"));
        saveCopy(
            fixModel(makeReport(resolve(folder.filePath("in.onnx"))), std::array{std::string("use-before-definition")}),
            folder.filePath("out.onnx").toStdString());

        const std::string copy = readFile(folder.filePath("out.onnx"));
        for (const std::string& field : unknown)
            QVERIFY(copy.find(field) != std::string::npos);
        QVERIFY(copy.find(std::string(1 << 16, 'z')) != std::string::npos);
        QCOMPARE(readFile(folder.filePath("in.onnx")), original);
    }

    void externalWeightsFollowToAnotherFolder()
    {
        const QTemporaryDir here;
        const QTemporaryDir there;
        writeModel(unsortedWith({.name = "w", .externalFile = "data/w.bin"}), here.filePath("in.onnx"));
        writeFile(here.filePath("data/w.bin"), "12345678");
        const Copy copy = repairedFile(here.filePath("in.onnx"));

        saveCopy(copy, here.filePath("out.onnx").toStdString());
        QCOMPARE(filesUnder(here), QStringList({"data", "in.onnx", "out.onnx"}));
        QCOMPARE(weightIn(here.filePath("out.onnx")), "12345678");
        saveCopy(copy, there.filePath("out.onnx").toStdString());
        QCOMPARE(filesUnder(there), QStringList({"out.onnx", "out.onnx.data"}));
        QCOMPARE(weightIn(there.filePath("out.onnx")), "12345678");
    }

    void noModelOrWeightIsTheTarget()
    {
        const QTemporaryDir folder;
        const std::filesystem::path root = folder.path().toStdString();
        writeModel(unsortedWith({.name = "w", .externalFile = "w.bin"}), folder.filePath("in.onnx"));
        writeModel(unsortedWith({"w"}), folder.filePath("other.onnx"));
        writeFile(folder.filePath("w.bin"), "12345678");
        std::filesystem::create_symlink("in.onnx", root / "soft.onnx");
        std::filesystem::create_symlink("w.bin", root / "weights.onnx");
        std::filesystem::create_hard_link(root / "in.onnx", root / "hard.onnx");
        std::filesystem::create_directory_symlink(".", root / "again");
        const Copy copy = repairedFile(folder.filePath("in.onnx"));
        const std::array others{readModel(folder.filePath("other.onnx"))};
        for (const char* name : {"in.onnx", "w.bin", "soft.onnx", "weights.onnx", "hard.onnx", "again/in.onnx",
                 "other.onnx", "again", "none/out.onnx", "out.json"})
            QVERIFY_THROWS_EXCEPTION(CopyError, saveCopy(copy, root / name, others));
        QCOMPARE(readFile(folder.filePath("w.bin")), "12345678");
    }

    void aFailedWriteLosesNothing()
    {
        const QTemporaryDir folder;
        writeModel(unsortedWith({"w", "float32[100000,2]"}), folder.filePath("in.onnx"));
        writeFile(folder.filePath("out.onnx"), "earlier");
        const Copy copy = repairedFile(folder.filePath("in.onnx"));
        const std::filesystem::path target = folder.filePath("out.onnx").toStdString();

        const std::stop_source stop;
        const auto cancel = [stop](double) { std::stop_source(stop).request_stop(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveCopy(copy, target, {}, {stop.get_token(), cancel}));
        {
            // A limit on the size of files fails the write as a full disk does.
            rlimit before{};
            getrlimit(RLIMIT_FSIZE, &before);
            const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &before); });
            const rlimit small{100'000, before.rlim_max};
            std::ignore = std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &small);
            QVERIFY_THROWS_EXCEPTION(CopyError, saveCopy(copy, target));
        }
        QCOMPARE(filesUnder(folder), QStringList({"in.onnx", "out.onnx"}));
        QCOMPARE(readFile(folder.filePath("out.onnx")), "earlier");
    }

    void aCopyWithANewFaultIsNotLeftBehind()
    {
        const QTemporaryDir folder;
        writeModel(unsortedWith({"w"}), folder.filePath("in.onnx"));
        const Copy repaired = repairedFile(folder.filePath("in.onnx"));
        const Copy backwards{repaired.report, repaired.original};
        QVERIFY_THROWS_EXCEPTION(CopyError, saveCopy(backwards, folder.filePath("out.onnx").toStdString()));
        QCOMPARE(filesUnder(folder), QStringList{"in.onnx"});
    }
};

} // namespace

SCOPELENS_SUITE(SavingTest)
#include "saving_test.moc"
