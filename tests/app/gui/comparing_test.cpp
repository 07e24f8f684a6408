#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/large_models.h"
#include "tests/support/random_model.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"
#include "views/diagram/overlays/change_overlay.h"

#include <QListView>
#include <QTest>

#include <random>

using namespace scopelens;
using namespace scopelens::test;

namespace {

ModelSpec branching(const std::string& inThen, const std::string& weight)
{
    GraphSpec then{.nodes = {{inThen, {"x", "w"}, {"r"}, "inner"}}, .outputs = {{"r"}}};
    return {{{{"c", "bool[]"}, {"x"}}, {{weight}},
        {ifNode("c", {"t"}, then, returning("x"), "pick"), {"Relu", {"t"}, {"y"}, "last"}}, {{"y"}}}};
}

CompareWindow* compare(Driver& user, const ModelSpec& before, const ModelSpec& after)
{
    writeModel(before, user.path("before.onnx"));
    writeModel(after, user.path("after.onnx"));
    user.open(user.path("before.onnx"));
    user.clickMenu({"File", "Compare With…"});
    user.chooseFile(user.path("after.onnx"));
    return &user.enterComparison(After);
}

class ComparingTest : public QObject {
    Q_OBJECT

private slots:
    void theListLeadsToEachChangeOnBothSides()
    {
        Driver user;
        const CompareWindow& window = *compare(user, branching("Add", "w"), branching("Mul", "renamed"));
        VERIFY_CONTAINS(user.label("Summary"), "1 broken read");
        QVERIFY(user.rows("Changes").startsWith("read broken"));

        user.clickRow("Changes", "became Mul");
        for (const Side side : bothSides) {
            user.enterComparison(side);
            QCOMPARE(user.picture().selection().element, Element(user.node("inner")));
            QVERIFY(user.inView({user.node("inner")}));
            QCOMPARE(user.canvas().scene().changes->deltaOf(user.node("inner")), Delta::Changed);
            QCOMPARE(user.canvas().scene().changes->deltaOf(user.node("last")), Delta::None);
        }
        VERIFY_CONTAINS(user.rows("Details before"), "Add");
        VERIFY_CONTAINS(user.rows("Details after"), "Mul");

        user.press("Shift+F8");
        VERIFY_CONTAINS(user.label("Current change"), "1 of 3");
        QCOMPARE(window.picture(After)->selection().element, Element(user.input("inner", 1)));
        QVERIFY(user.find<QListView>("Changes").currentIndex().data().toString().startsWith("read broken"));
        user.choose("Kind of change", "Names");
        QVERIFY(!user.rows("Changes").contains("broken"));
        user.press("F8");
        VERIFY_CONTAINS(user.label("Current change"), "1 of 1");

        user.press("Ctrl+E");
        user.chooseFile(user.path("both.svg"));
        VERIFY_CONTAINS(user.messages(), "Exported");

        user.clickButton("Swap");
        QVERIFY(!user.label("Summary").contains("broken"));
    }

    void bothPicturesStartAtOneZoomAndAsWideAsTheyAre()
    {
        Driver user(examplePath("decoding_loop.txtpb"));
        user.clickMenu({"File", "Compare With…"});
        user.chooseFile(examplePath("decoding_loop.ort"));
        CompareWindow& window = user.enterComparison(After);
        window.resize(1600, 900);
        Driver::settle();
        const auto canvases = forBoth([&](Side side) { return &window.picture(side)->canvas(); });
        QVERIFY(std::abs(canvases[Before]->camera().zoom - canvases[After]->camera().zoom) < 0.01);
        for (const Canvas* canvas : canvases)
            QVERIFY(canvas->visibleRect().left() <= 0
                && canvas->visibleRect().right() >= canvas->scene().diagram->size.width());
    }

    void onlyAGroupThatLosesAllItsNodesIsRemoved()
    {
        Driver user;
        const CompareWindow& window = *compare(user, decoderModel(5, false), decoderModel(2, false));
        const ChangeMap& changes = *window.picture(Before)->canvas().scene().changes;
        const Groups& groups = changes.resolved().groups;
        std::set<Delta> met;
        for (const GroupId group : groups.ids()) {
            const bool isGone = std::ranges::all_of(
                groups.nodesWithin(group), [&](NodeId node) { return changes.deltaOf(node) == Delta::Removed; });
            QCOMPARE(changes.deltaOf(group), isGone ? Delta::Removed : Delta::None);
            met.insert(changes.deltaOf(group));
        }
        QCOMPARE(met.size(), 2U);
    }

    void onePictureFollowsTheOther()
    {
        Driver user;
        const CompareWindow& window = *compare(user, branching("Add", "w"), rewritten(branching("Mul", "w")));
        const Pairing& pairing = *window.comparison()->pairing;
        user.enterComparison(Before);
        user.click({user.node("inner")});
        VERIFY_CONTAINS(user.label("Current change"), "became Mul");
        const Address partner{pairing.nodes.of(Before, user.node("inner"))};
        QCOMPARE(window.picture(After)->selection(), partner);

        const double zoom = user.canvas().camera().zoom;
        user.press("Ctrl+=");
        QVERIFY(user.canvas().camera().zoom > zoom);
        QCOMPARE(window.picture(After)->canvas().camera().zoom, user.canvas().camera().zoom);

        const ClusterKey branch = user.cluster("main/0.then_branch");
        user.clickToggle(branch);
        user.enterComparison(After);
        const Diagram& diagram = *user.canvas().scene().diagram;
        const ClusterLayout& closed =
            *diagram.clusters[diagram.clusterByKey.at({pairing.scopes.of(Before, branch.scope)})].layout;
        QVERIFY(!closed.open);
        QCOMPARE(countsOfCluster(*user.canvas().scene().changes, closed)[Delta::Changed], 1);
    }

    void aStackSplitsAtTheLayerThatDiffers()
    {
        ModelSpec after = decoderModel(12, false);
        std::ranges::find_if(after.graph.initializers, [](const ValueSpec& weight) {
            return weight.name.find("layers.5") != std::string::npos;
        })->lastBytes = "1";
        Driver user;
        compare(user, decoderModel(12, false), after);
        user.press("Ctrl+[");
        const Groups& groups = user.document().resolved().groups;
        const auto ids = groups.ids();
        const GroupId stack =
            *std::ranges::find(ids, GroupKind::Stack, [&](GroupId group) { return groups[group].kind; });
        user.select({stack});
        const Scene& scene = user.canvas().scene();
        std::vector<std::size_t> changed;
        for (const Cluster& cluster : scene.diagram->clusters) {
            if (cluster.key.group && groups[cluster.key.group].parent == stack)
                changed.push_back(countsOfCluster(*scene.changes, *cluster.layout)[Delta::Changed]);
        }
        QCOMPARE(changed, (std::vector<std::size_t>{0, 1, 0}));
    }

    void theVersionBeforeReloadingCanBeCompared()
    {
        Driver user;
        ModelSpec model = branching("Add", "w");
        writeModel(model, user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        model.graph.initializers[0].lastBytes = "1";
        model.graph.nodes[1].opType = "Softplus";
        writeModel(model, user.path("m.onnx"));
        user.press("Ctrl+R");
        user.clickMenu({"File", "Compare With the Version Before Reloading"});
        user.enterComparison(After);
        VERIFY_CONTAINS(user.rows("Changes"), "became Softplus");
        VERIFY_CONTAINS(user.rows("Changes"), "weight changed");
    }

    void aFileThatCannotBeReadIsNamed()
    {
        Driver user(decodingLoop);
        writeFile(user.path("junk.onnx"), "\x01\x02 junk");
        user.press("Ctrl+Shift+D");
        user.chooseFile(user.path("junk.onnx"));
        user.enterComparison(After);
        VERIFY_CONTAINS(user.messages(), "junk.onnx");
    }

    void anImpatientUserBreaksNothing()
    {
        for (unsigned seed = 0; seed < 6; ++seed) {
            Driver user;
            const ModelSpec before =
                seed % 3 == 0 ? decoderModel(4, true) : withRandomModules(randomModel(seed, {.nodes = 120}), 1);
            const ModelSpec other = seed % 2 == 0 ? rewritten(before) : withRandomModules(randomModel(seed + 100), 2);
            CompareWindow& window = *compare(user, before, other);
            window.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&window));
            std::mt19937 random(seed);
            for (int step = 0; step < 80; ++step) {
                constexpr std::array keys{"F8", "F8", "Shift+F8", "Ctrl+[", "Ctrl+]", "Esc", "Ctrl+Home", "Alt+Left",
                    "Ctrl+-", "Ctrl+Shift+X"};
                PictureController* picture = window.picture(bothSides.at(random() % 2));
                if (!picture || random() % 3 == 0) {
                    QTest::keySequence(&window, QKeySequence(keys.at(random() % keys.size())));
                } else {
                    const Diagram& diagram = *picture->canvas().scene().diagram;
                    const Cluster& cluster = diagram.clusters[ClusterId(random() % diagram.clusters.size())];
                    const std::vector<Item>& items = cluster.layout->items;
                    const QRectF rect = items.empty() || random() % 2 == 0 ? cluster.layout->toggleRect()
                                                                           : items[random() % items.size()].rect;
                    picture->canvas().setCamera({cluster.corner + rect.center(), 1});
                    QTest::mouseClick(picture->canvas().viewport(), Qt::LeftButton);
                }
                if (random() % 2 == 0)
                    Driver::settle();
            }
            Driver::settle();
            for (const Side side : bothSides)
                QVERIFY(window.picture(side)->canvas().scene().diagram->view == window.picture(side)->view());
        }
    }
};

} // namespace

SCOPELENS_SUITE(ComparingTest)
#include "comparing_test.moc"
