#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/profile_text.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"
#include "views/diagram/paint/legend.h"
#include "views/diagram/paint/scene_renderer.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTableView>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

class ProfilingTest : public QObject {
    Q_OBJECT

    static QString keyOf(const Driver& user)
    {
        const Scene& scene = user.canvas().scene();
        QStringList texts;
        for (const Legend::Entry& entry : legendEntries(SceneRenderer(scene), {QPointF(), scene.diagram->size}))
            texts.append(entry.text);
        return texts.join("; ");
    }

    static void chooseProfile(Driver& user, const QString& path)
    {
        user.clickMenu({"File", "Open Profile…"});
        user.chooseFile(path);
    }

private slots:
    void aDroppedProfileIsPaintedListedAndClosed()
    {
        Driver user(examplePath("decoding_loop.txtpb"));
        QVERIFY(!user.window().docks().action(Panel::Profile)->isVisible());
        const auto diagram = user.canvas().scene().diagram;
        user.drop({examplePath("decoding_loop.profile.json")});
        QCOMPARE(user.canvas().scene().diagram, diagram);
        VERIFY_CONTAINS(user.label("Profile summary"), "2 runs");
        VERIFY_CONTAINS(keyOf(user), "never ran");

        const auto& table = user.find<QTableView>("Profile");
        user.clickIndex("Profile", table.model()->index(0, 0));
        QCOMPARE(user.picture().selection().element, Element(user.node("recur")));
        VERIFY_CONTAINS(user.rows("Details"), "in iterations 0 to 2");
        QHeaderView* header = table.horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(1) + 15, 8});
        QCOMPARE(table.model()->index(0, 1).data(), "2");
        user.choose("Profile list", "Operators");
        user.clickIndex("Profile", table.model()->index(0, 0));
        VERIFY_CONTAINS(user.picture().trace().caption, "MatMul");

        user.clickButton("Leave out the first run");
        VERIFY_CONTAINS(user.label("Profile summary"), "1 run after the first");
        user.press("Ctrl+R");
        VERIFY_CONTAINS(user.label("Profile summary"), "1 run after the first");
        user.clickButton("Export");
        user.clickButton("Copy as Command");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "profile.json --skip-first-run");
        user.press("Esc");
        user.clickButton("Close Profile");
        QVERIFY(!keyOf(user).contains("Share of"));
    }

    void aPinLeavesTheHeatToBeSeen()
    {
        Driver user;
        writeFile(user.path("loop.txtpb"), readFile(examplePath("decoding_loop.txtpb")));
        user.open(user.path("loop.txtpb"));
        user.select({user.value("eos_penalty")});
        user.press("Ctrl+P");
        user.press("Esc");
        QCOMPARE(user.canvas().scene().traces.size(), 1U);
        QVERIFY(user.canvas().scene().dims);
        user.drop({examplePath("decoding_loop.profile.json")});
        QVERIFY(!user.canvas().scene().dims);
    }

    void aCaptureThatCrossesProvidersComesFirst()
    {
        Driver user(decodingLoop);
        QByteArray text = QByteArray::fromStdString(readFile(examplePath("decoding_loop.profile.json")));
        text.replace(
            R"("CPUExecutionProvider","op_name":"Multinomial")", R"("CUDAExecutionProvider","op_name":"Multinomial")");
        text.replace(R"("CPUExecutionProvider","op_name":"MatMul")", R"("CUDAExecutionProvider","op_name":"MatMul")");
        writeFile(user.path("gpu.json"), text.toStdString());
        chooseProfile(user, user.path("gpu.json"));
        VERIFY_CONTAINS(keyOf(user), "on CPU; on CUDA; reads from another provider");
        VERIFY_CONTAINS(user.rows("Profile").section(u'\n', 0, 2), "CUDA → CPU, captured, in loop");
        user.clickIndex("Profile", user.find<QTableView>("Profile").model()->index(0, 0));
        VERIFY_CONTAINS(user.picture().trace().caption, "logits");
        user.clickButton("Roles");
        user.clickButton("Copy as rows");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "CUDAExecutionProvider\tlogits\toutput");
    }

    void aWrongProfileLeavesTheRightOne()
    {
        Driver user;
        user.drop({examplePath("decoding_loop.profile.json")});
        VERIFY_CONTAINS(user.messages(), "Open its model first");
        user.drop({examplePath("decoding_loop.profile.json"), examplePath("decoding_loop.txtpb")});
        writeFile(user.path("other.json"), profileText({{{"conv", "Conv"}}}));
        chooseProfile(user, user.path("other.json"));
        VERIFY_CONTAINS(user.messages(), "not a profile of decoding_loop");
        VERIFY_CONTAINS(user.label("Profile summary"), "2 runs");
    }
};

} // namespace

SCOPELENS_SUITE(ProfilingTest)
#include "profiling_test.moc"
