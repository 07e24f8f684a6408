#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/model_builder.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

/// A chain that ends in the nodes "a" and "b".
std::string chainAfter(int nodes)
{
    GraphSpec graph{.inputs = {{"v0"}}, .outputs = {{"y"}}};
    for (int node = 0; node < nodes; ++node)
        graph.nodes.push_back({"Relu", {"v" + std::to_string(node)}, {"v" + std::to_string(node + 1)}});
    graph.nodes.push_back({"Neg", {"v" + std::to_string(nodes)}, {"t"}, "a"});
    graph.nodes.push_back({"Abs", {"t"}, {"y"}, "b"});
    return serialize({graph});
}

bool comesToHave(const Driver& user, std::size_t nodes)
{
    return Driver::eventually([&] { return user.model().nodes.size() == nodes; });
}

} // namespace

class ReloadingTest : public QObject {
    Q_OBJECT

private slots:
    void theFolderIsMadeAnew_data()
    {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<bool>("renamed");
        QTest::newRow("removed") << "run/out" << false;
        QTest::newRow("renamed") << "run/out" << true;
        QTest::newRow("its parent renamed") << "run" << true;
    }

    void theFolderIsMadeAnew()
    {
        QFETCH(QString, folder);
        QFETCH(bool, renamed);
        Driver user;
        const QString model = user.path("run/out/m.onnx");
        writeFile(model, chainAfter(1));
        user.open(model);
        QVERIFY(
            renamed ? QDir().rename(user.path(folder), user.path("old")) : QDir(user.path(folder)).removeRecursively());
        QVERIFY(Driver::eventually([&] { return user.messages().contains("stays open"); }));
        writeFile(model, chainAfter(2));
        QVERIFY(comesToHave(user, 4));
        writeFile(model, chainAfter(3));
        QVERIFY(comesToHave(user, 5));
    }

    void aLinkIsFollowedToItsTarget()
    {
        Driver user;
        const QString link = user.path("latest.onnx");
        writeFile(user.path("one/m.onnx"), chainAfter(1));
        QVERIFY(QFile::link(user.path("one/m.onnx"), link));
        user.open(link);
        QVERIFY(QFile::remove(user.path("one/m.onnx")));
        QVERIFY(Driver::eventually([&] { return user.messages().contains("stays open"); }));
        writeFile(user.path("one/m.onnx"), chainAfter(2));
        QVERIFY(comesToHave(user, 4));

        writeFile(user.path("two/m.onnx"), chainAfter(3));
        QVERIFY(QFile::remove(link) && QFile::link(user.path("two/m.onnx"), link));
        QVERIFY(comesToHave(user, 5));
    }

    void theSelectionStaysInView()
    {
        Driver user;
        writeFile(user.path("m.onnx"), chainAfter(1));
        user.open(user.path("m.onnx"));
        user.click({user.node("b")});
        writeFile(user.path("m.onnx"), chainAfter(300));
        user.press("Ctrl+R");
        QCOMPARE(user.picture().selection(), Address{user.node("b")});
        QVERIFY(user.inView({user.node("b")}));
    }

    void aClickDuringTheNewLayoutCounts()
    {
        Driver user;
        writeFile(user.path("m.onnx"), chainAfter(1));
        user.open(user.path("m.onnx"));
        user.click({user.node("a")});
        writeFile(user.path("m.onnx"), chainAfter(2));
        const QPoint onB = user.canvas().rectOf({user.node("b")})->center().toPoint();
        bool clicked = false;
        connect(&user.tab(), &ModelTab::activityChanged, this, [&] {
            if (user.tab().activity() == "Laying out…" && !std::exchange(clicked, true))
                QTest::mouseClick(user.canvas().viewport(), Qt::LeftButton, {}, onB);
        });
        user.press("Ctrl+R");
        QVERIFY(clicked && user.model().nodes.size() == 4);
        QCOMPARE(user.picture().selection(), Address{user.node("b")});
    }
};

SCOPELENS_SUITE(ReloadingTest)
#include "reloading_test.moc"
