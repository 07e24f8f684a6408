#include "model/onnx/reader.h"
#include "model/onnx/rules/onnx_checker.h"
#include "model/onnx/tensors/tensor_data.h"
#include "model/rewrite/fix.h"
#include "tests/support/file_forms.h"
#include "tests/support/lookup.h"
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

/// As an exporter does: the weights first, under the model's name with ".data". Returns the path.
QString exportModel(const QString& path, const std::string& weights)
{
    const std::filesystem::path data = (path + ".data").toStdString();
    const bool again = std::filesystem::exists(data);
    writeFile(path + ".data", weights);
    if (again) // The clock of a file system is coarser than this test.
        std::filesystem::last_write_time(data, std::filesystem::last_write_time(data) + std::chrono::seconds(1));
    const std::string type = "float32[" + std::to_string(weights.size() / 8) + ",2]";
    ModelSpec model = unsortedWith({.name = "w", .type = type, .externalFile = data.filename().string()});
    model.graph.outputs.front().type = type;
    writeModel(model, path);
    return path;
}

Copy repairedFile(const QString& path)
{
    const FixedCopy fixed = fixModel(makeReport(resolve(path)));
    return {fixed.original, fixed.report, fixed.ids};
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

    void everyCopyOwnsItsWeights()
    {
        const QTemporaryDir folder;
        // Long enough to be cloned in several pieces.
        std::string weights(5'000'000, 'a');
        std::ranges::generate(weights, [next = 0]() mutable { return static_cast<char>(++next % 251); });
        const Copy copy = repairedFile(exportModel(folder.filePath("in.onnx"), weights));
        saveCopy(copy, folder.filePath("out.onnx").toStdString());
        QCOMPARE(filesUnder(folder), QStringList({"in.onnx", "in.onnx.data", "out.onnx", "out.onnx.data"}));
        exportModel(folder.filePath("in.onnx"), "87654321");
        QVERIFY(weightIn(folder.filePath("out.onnx")) == weights);
    }

    void weightsAreSharedOnlyWhenAskedAndWhereARuntimeFindsThem()
    {
        const QTemporaryDir here;
        const QTemporaryDir there;
        const Copy copy = repairedFile(exportModel(here.filePath("in.onnx"), "12345678"));
        saveCopy(copy, here.filePath("out.onnx").toStdString(), {WeightSharing::Share});
        QCOMPARE(filesUnder(here), QStringList({"in.onnx", "in.onnx.data", "out.onnx"}));
        QCOMPARE(weightIn(here.filePath("out.onnx")), "12345678");
        QVERIFY_THROWS_EXCEPTION(
            Error, saveCopy(copy, there.filePath("out.onnx").toStdString(), {WeightSharing::Share}));
    }

    void theWeightsOfARenamedModelStay()
    {
        const QTemporaryDir fresh;
        const QTemporaryDir deploy;
        QFile::rename(exportModel(deploy.filePath("model.onnx"), "old old "), deploy.filePath("v1.onnx"));
        const QStringList remarks = saveCopy(repairedFile(exportModel(fresh.filePath("model.onnx"), "new new ")),
            deploy.filePath("model.onnx").toStdString());
        QCOMPARE(weightIn(deploy.filePath("v1.onnx")), "old old ");
        QCOMPARE(weightIn(deploy.filePath("model.onnx")), "new new ");
        QVERIFY(remarks.front().contains("model.onnx.1.data"));
    }

    void weightsThatChangedSinceOpeningAreRefused()
    {
        const QTemporaryDir folder;
        const Copy copy = repairedFile(exportModel(folder.filePath("in.onnx"), "12345678"));
        exportModel(folder.filePath("in.onnx"), "87654321");
        for (const WeightSharing sharing : {WeightSharing::Own, WeightSharing::Share})
            QVERIFY_THROWS_EXCEPTION(Error, saveCopy(copy, folder.filePath("out.onnx").toStdString(), {sharing}));
        QVERIFY_THROWS_EXCEPTION(Error, TensorData(copy.original->model(), TensorId(0)));
        QCOMPARE(filesUnder(folder), QStringList({"in.onnx", "in.onnx.data"}));
    }

    void absentWeightsAreNotTakenFromAStranger()
    {
        const QTemporaryDir here;
        const QTemporaryDir there;
        QFile::remove(exportModel(here.filePath("model.onnx"), "12345678") + ".data");
        exportModel(there.filePath("model.onnx"), "stranger");
        saveCopy(repairedFile(here.filePath("model.onnx")), there.filePath("out.onnx").toStdString());
        QVERIFY_THROWS_EXCEPTION(Error, weightIn(there.filePath("out.onnx")));
    }

    void aTargetThatIsALinkFindsItsWeights()
    {
        const QTemporaryDir here;
        const QTemporaryDir store;
        QFile::link(exportModel(store.filePath("stored.onnx"), "old old "), here.filePath("link.onnx"));
        saveCopy(
            repairedFile(exportModel(here.filePath("in.onnx"), "12345678")), here.filePath("link.onnx").toStdString());
        QCOMPARE(weightIn(here.filePath("link.onnx")), "12345678");
        QCOMPARE(weightIn(store.filePath("stored.onnx")), "old old ");
    }

    void aPrivateModelStaysPrivate()
    {
        namespace fs = std::filesystem;
        const QTemporaryDir folder;
        const fs::path root = folder.path().toStdString();
        constexpr fs::perms ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
        exportModel(folder.filePath("in.onnx"), "12345678");
        fs::permissions(root / "in.onnx", ownerOnly);
        saveCopy(repairedFile(folder.filePath("in.onnx")), root / "out.onnx");
        QCOMPARE(fs::status(root / "out.onnx").permissions(), ownerOnly);
        QCOMPARE(fs::status(root / "out.onnx.data").permissions(), ownerOnly);
    }

    void theCopyOfABareFunctionOpensAgain()
    {
        const QTemporaryDir folder;
        const QString original = folder.filePath("f.onnxtxt");
        writeFile(original, "<domain: \"local\", opset_import: [\"\" : 17]>\nF (x) => (y) { y = Relu(t) t = Neg(x) }");
        saveCopy(repairedFile(original), folder.filePath("copy.onnx").toStdString());
        const auto copy = readModel(folder.filePath("copy.onnx"));
        QCOMPARE(copy->functions.size(), 1U);
        QVERIFY((*copy)[NodeId(0)].is("Neg"));
    }

    void aCheckerThatPrintsDoesNotStallTheCopy()
    {
        const auto model =
            resolveText("g (float[1,1,2,2] x) => (float[1,1,2,2] y) { y = ImageScaler<scale=2.0>(x) }", 7);
        QVERIFY(askOnnxChecker(model->model, {.limit = std::chrono::seconds(3)}).asked);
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
        const SaveOptions options{.others = {readModel(folder.filePath("other.onnx"))}};
        exportModel(folder.filePath("closed.onnx"), "stranger");
        std::filesystem::permissions(root / "closed.onnx", std::filesystem::perms::owner_read);
        for (const char* name :
            {"in.onnx", "w.bin", "soft.onnx", "weights.onnx", "hard.onnx", "again/in.onnx", "other.onnx", "again",
                "none/out.onnx", "out.json", "closed.onnx", "closed.onnx.data", "/dev/stdout", "/dev/fd/1"})
            QVERIFY_THROWS_EXCEPTION(Error, saveCopy(copy, root / name, options));
        QVERIFY_THROWS_EXCEPTION(Error, saveCopy(copy, "-"));
        QCOMPARE(readFile(folder.filePath("w.bin")), "12345678");
    }

    void aFailedWriteLosesNothing()
    {
        const QTemporaryDir folder;
        writeModel(unsortedWith({"w", "float32[100000,2]"}), folder.filePath("in.onnx"));
        const std::string earlier = serialize(unsortedWith({"w"}));
        writeFile(folder.filePath("out.onnx"), earlier);
        const Copy copy = repairedFile(folder.filePath("in.onnx"));
        const std::filesystem::path target = folder.filePath("out.onnx").toStdString();

        const std::stop_source stop;
        const auto cancel = [stop](double) { std::stop_source(stop).request_stop(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveCopy(copy, target, {.progress = {stop.get_token(), cancel}}));
        {
            // A limit on the size of files fails the write as a full disk does.
            rlimit before{};
            getrlimit(RLIMIT_FSIZE, &before);
            const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &before); });
            const rlimit small{100'000, before.rlim_max};
            std::ignore = std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &small);
            QVERIFY_THROWS_EXCEPTION(Error, saveCopy(copy, target));
        }
        QCOMPARE(filesUnder(folder), QStringList({"in.onnx", "out.onnx"}));
        QCOMPARE(readFile(folder.filePath("out.onnx")), earlier);
    }

    void aCopyWithANewFaultIsNotLeftBehind()
    {
        const QTemporaryDir folder;
        writeModel(unsortedWith({"w"}), folder.filePath("in.onnx"));
        const Copy repaired = repairedFile(folder.filePath("in.onnx"));
        const Copy backwards{repaired.report, repaired.original, IdMap::identity(repaired.report->model())};
        QVERIFY_THROWS_EXCEPTION(Error, saveCopy(backwards, folder.filePath("out.onnx").toStdString()));
        QCOMPARE(filesUnder(folder), QStringList{"in.onnx"});
    }
};

} // namespace

SCOPELENS_SUITE(SavingTest)
#include "saving_test.moc"
