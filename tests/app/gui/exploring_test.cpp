#include "tests/app/gui/driver.h"
#include "tests/support/large_models.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

ClusterKey module(const Driver& user, const char* path)
{
    return findModules(user.document().resolved(), path).at(0);
}

bool isDrawnOpen(const Driver& user, const ClusterKey& cluster)
{
    return user.canvas().scene().diagram->showsOpen(cluster);
}

ClusterKey stackOf(const Driver& user, const char* layer)
{
    return *parentOf(user.document().resolved(), module(user, layer));
}

/// Only where it is on the screen already.
void clickInView(const Driver& user, const QRectF& rect)
{
    if (!user.canvas().viewport()->rect().contains(rect.center().toPoint()))
        throw std::runtime_error("What is to be clicked is out of view");
    QTest::mouseClick(user.canvas().viewport(), Qt::LeftButton, {}, rect.center().toPoint());
    Driver::settle();
}

QRectF rectOfItem(const Driver& user, const ClusterKey& key, Item::Kind kind)
{
    const Diagram& diagram = *user.canvas().scene().diagram;
    const Cluster& cluster = diagram.clusters[diagram.clusterByKey.at(key)];
    const auto item = std::ranges::find(cluster.layout->items, kind, &Item::kind);
    if (item == cluster.layout->items.end())
        throw std::runtime_error("The cluster has no such item");
    return user.canvas().toViewport(item->rect.translated(cluster.corner));
}

QString decoder(Driver& user, int layers)
{
    writeModel(decoderModel(layers, false), user.path("m.onnx"));
    user.open(user.path("m.onnx"));
    return user.path("m.onnx");
}

} // namespace

class ExploringTest : public QObject {
    Q_OBJECT

private slots:
    void layer17OfLlamaIsLegibleWithinFiveClicks()
    {
        SKIP_WITHOUT_CORPUS();
        Driver user;
        user.window().resize(1600, 1000);
        user.open(corpusPath("exported/llama_80l_flat_with_past.onnx"));
        const ClusterKey stack = stackOf(user, "layers.17");
        const ClusterKey attention = module(user, "layers.17/self_attn");
        clickInView(user, *user.canvas().toggleRectOf(stack));
        clickInView(user, rectOfItem(user, stack, Item::Kind::ChooseLayer));
        user.clickMenu({"layers.17"});
        clickInView(user, *user.canvas().toggleRectOf(attention));
        QVERIFY(isDrawnOpen(user, attention));
        QCOMPARE_GE(user.canvas().camera().zoom, 0.7);
        QVERIFY(std::ranges::any_of(user.document().resolved().groups[attention.group].nodes,
            [&](NodeId node) { return user.inView({node}); }));
    }

    void steppingKeepsWhatIsOpenInside()
    {
        Driver user;
        decoder(user, 30);
        user.select(module(user, "layers.5").address());
        const auto firstPartOf = [&](const char* layer) {
            return childrenOf(user.document().resolved(), module(user, layer)).at(0);
        };
        user.clickToggle(firstPartOf("layers.5"));
        const ClusterKey stack = stackOf(user, "layers.5");
        user.select(stack.address());
        clickInView(user, rectOfItem(user, stack, Item::Kind::NextLayer));
        QVERIFY(isDrawnOpen(user, firstPartOf("layers.6")) && !isDrawnOpen(user, module(user, "layers.5")));
        user.press("Alt+Left");
        QVERIFY(isDrawnOpen(user, module(user, "layers.5")));

        const std::size_t before = user.canvas().scene().diagram->clusters.size();
        clickInView(user, rectOfItem(user, stack, Item::Kind::SpreadLayers));
        QCOMPARE_GT(user.canvas().scene().diagram->clusters.size(), before + 20);
    }

    void thePanelsKnowGroups()
    {
        Driver user;
        decoder(user, 30);
        user.press("Ctrl+F");
        user.type("layers.17 Softmax");
        user.press("Return");
        QVERIFY(user.inView(user.picture().selection()));
        user.clickButton("layers.17");
        VERIFY_CONTAINS(user.rows("Details"), "layers.17  module");
        VERIFY_CONTAINS(user.rows("Details"), "inout?");
        user.press("Ctrl+2");
        VERIFY_CONTAINS(user.rows("Outline"), "layers.17\t");
    }

    void aNoteOnAGroupAndWhatIsOpenSurviveAReload()
    {
        Driver user;
        const QString path = decoder(user, 30);
        user.select(module(user, "layers.9").address());
        user.press("Ctrl+N");
        user.type("slow");
        user.press("Return");
        writeModel(reordered(decoderModel(40, false), 1), path);
        user.press("Ctrl+R");
        const ClusterKey layer = module(user, "layers.9");
        QVERIFY(isDrawnOpen(user, layer) && user.inView(layer.address()));
        QCOMPARE(user.canvas().scene().notes.at(0).element, layer.element());
    }

    void oneSwitchGivesTheFlatPicture()
    {
        Driver user;
        decoder(user, 4);
        user.press("Alt+9");
        QCOMPARE(user.canvas().scene().diagram->clusters.size(), 1U);
        QVERIFY(std::ranges::all_of(
            user.model().nodes.ids(), [&](NodeId node) { return user.canvas().rectOf({node}).has_value(); }));
    }

    void aRowOfArithmeticOpensOnAClick()
    {
        Driver user;
        writeModel({{.inputs = {{"x"}},
                       .nodes = {{"Shape", {"x"}, {"s"}, "shape"}, {"Reshape", {"x", "s"}, {"y"}, "use"}},
                       .outputs = {{"y"}}}},
            user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        const auto isFolded = [&] {
            return user.canvas().rectOf({user.node("shape")}) == user.canvas().rectOf({user.input("use", 1)});
        };
        QVERIFY(isFolded());
        user.click({user.input("use", 1)});
        QVERIFY(!isFolded());
        user.press("Ctrl+Shift+K");
        QVERIFY(isFolded());
    }

    void whatOpensShowsItsFirstBoxes()
    {
        Driver user;
        writeModel(decoderModel(12, true), user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.press("Alt+9");
        user.press("Ctrl+[");
        const ClusterKey branch = user.cluster("main/0.then_branch");
        user.clickToggle(branch);
        QVERIFY(std::ranges::any_of(
            user.model()[branch.scope].nodes | std::views::take(60), [&](NodeId node) { return user.inView({node}); }));
    }
};

SCOPELENS_SUITE(ExploringTest)
#include "exploring_test.moc"
