#include "tests/app/gui/driver.h"
#include "tests/support/model_builder.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"
#include "views/diagram/paint/scene_renderer.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

bool canRun(Driver& user, std::string_view id)
{
    const Diagram& diagram = *user.canvas().scene().diagram;
    return !SceneRenderer(user.canvas().scene())
                .toneOf(diagram.clusters[diagram.clusterByKey.at(user.cluster(id))])
                .dimmed;
}

QStringList typeLabels(Driver& user)
{
    const SceneRenderer renderer(user.canvas().scene());
    QStringList labels;
    for (const Cluster& cluster : renderer.diagram().clusters) {
        for (const Item& item : cluster.layout->items)
            labels.append(item.isType() ? renderer.typeLabel(cluster, item) : QString());
    }
    labels.removeAll(QString());
    return labels;
}

void enter(Driver& user, const QString& text)
{
    user.press("Ctrl+A");
    user.type(text);
    user.press("Return");
}

class AssumingTest : public QObject {
    Q_OBJECT

private slots:
    void aTypedValueGreysABranchUntilItIsCleared()
    {
        Driver user(decodingLoop);
        const auto diagram = user.canvas().scene().diagram;
        user.press("Ctrl+7");
        VERIFY_CONTAINS(user.rows("Ifs and Loops"), "while step < max_length and next_token < 5");
        VERIFY_CONTAINS(user.rows("Ifs and Loops"), "not decided\ndepends on small inputs, such as sample");
        user.press("Tab");
        user.press("Tab");
        enter(user, "maybe");
        VERIFY_CONTAINS(user.label("Complaint"), "true or false");
        QVERIFY(!user.shows("Assumptions"));

        enter(user, "false");
        QVERIFY(!user.shows("Complaint"));
        QCOMPARE(user.label("Assumptions"), "Assuming sample = false.");
        VERIFY_CONTAINS(user.rows("Ifs and Loops"), "always takes else_branch");
        QVERIFY(!canRun(user, "main/0.body/5.then_branch") && canRun(user, "main/0.body/5.else_branch"));
        QCOMPARE(user.canvas().scene().diagram, diagram);

        user.clickButton("Clear assumptions");
        QVERIFY(!user.shows("Assumptions") && canRun(user, "main/0.body/5.then_branch"));
    }

    void edgesAndBytesFollowASizeAndAFailureIsNamed()
    {
        Driver user;
        ModelSpec model{
            .graph = {.inputs = {{"x", "float32[batch_size,4]"}, {"w", "float32[6,4]"}},
                .nodes = {{"Concat", {"x", "x"}, {"twice"}, "", {{"axis", 0}}}, {"Add", {"twice", "w"}, {"y"}, "sum"}},
                .outputs = {{"y", ""}}}};
        writeModel(model, user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        QVERIFY(typeLabels(user).contains("[2*batch,4]"));
        user.press("Ctrl+7");
        enter(user, "2");
        VERIFY_CONTAINS(user.label("Assumptions"), "sum fails");
        VERIFY_CONTAINS(user.rows("Ifs and Loops"), "float32[4,4]");
        enter(user, "3");
        QVERIFY(typeLabels(user).contains("[6,4]"));
        user.select({Model::main});
        VERIFY_CONTAINS(user.rows("Details"), "144 bytes");

        model.graph.inputs[0].type = "float32[3,4]";
        writeModel(model, user.path("m.onnx"));
        user.press("Ctrl+R");
        VERIFY_CONTAINS(user.messages(), "Nothing is assumed");
        QVERIFY(!user.shows("Assumptions"));
    }

    void aNameInATitleIsALink()
    {
        Driver user(decodingLoop);
        const Cluster& main = *user.canvas().scene().diagram->clusters.begin();
        const auto name = std::ranges::find_if(main.layout->items,
            [](const Item& item) { return item.kind == Item::Kind::Condition && item.text == "max_length"; });
        QVERIFY(name != main.layout->items.end());
        user.canvas().setCamera({main.corner + name->rect.center(), 1});
        QTest::mouseClick(user.canvas().viewport(), Qt::LeftButton);
        Driver::settle();
        VERIFY_CONTAINS(user.label("Trace"), "max_length");
        user.select({user.node("decode")});
        VERIFY_CONTAINS(user.rows("Details"), "ends the Loop when false");
    }
};

} // namespace

SCOPELENS_SUITE(AssumingTest)
#include "assuming_test.moc"
