#include "model/analysis/tracing/trace.h"
#include "tests/app/gui/driver.h"
#include "tests/support/file_forms.h"
#include "tests/support/large_models.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "views/diagram/diagram.h"
#include "views/widgets/canvas/canvas_picture.h"
#include "views/widgets/rows/row_list.h"

#include <QApplication>
#include <QClipboard>
#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

class TracingTest : public QObject {
    Q_OBJECT

private slots:
    void aCapturedNameOnTheCanvasLeadsToItsDefinition()
    {
        Driver user(decodingLoop);
        VERIFY_CONTAINS(user.label("Trace"), "6 scopes, 9 captured reads");
        user.click({user.input("penalise", 1)});
        QCOMPARE(user.label("Trace"),
            "eos_penalty is an initializer of main, 3 levels up, through decode › body › choose › then_branch › "
            "hold_back › then_branch; read by Add penalise");
        QVERIFY(user.inView({user.value("eos_penalty")}));
        QCOMPARE(user.canvas().scene().traces.at(0).elements, ElementSet{user.input("penalise", 1)});
        VERIFY_CONTAINS(user.rows("Details"), "inherited from main");
    }

    void aTraceKeepsThePicturesWidthInView()
    {
        Driver user(decodingLoop);
        user.clickLink("Details", "eos_penalty");
        const QRectF view = user.canvas().visibleRect();
        const double width = user.canvas().scene().diagram->size.width();
        const double margin = 17 / user.canvas().camera().zoom;
        QVERIFY(view.width() >= width + 2 * margin ? view.left() <= 0 && view.right() >= width
                                                   : view.left() >= -margin && view.right() <= width + margin);
    }

    void aPinnedReadIsOneTrace()
    {
        Driver user;
        writeFile(user.path("loop.txtpb"), readFile(examplePath("decoding_loop.txtpb")));
        user.open(user.path("loop.txtpb"));
        user.click({user.input("penalise", 1)});
        user.press("Ctrl+P");
        QCOMPARE(user.canvas().scene().traces.size(), 1U);
        QVERIFY(user.canvas().scene().traces.front().colour);
    }

    void aNodeListsWhereItsInputsAreDefined()
    {
        Driver user(decodingLoop);
        user.click({user.node("penalise")});
        VERIFY_CONTAINS(user.rows("Details"), "B  eos_penalty  float32[6]\ninitializer of main, 3 levels up");
        VERIFY_CONTAINS(user.rows("Details"), "from MatMul in body, 2 levels up");
        user.clickLink("Details", "logits");
        VERIFY_CONTAINS(user.label("Trace"), "logits is an output of MatMul project");
        QVERIFY(user.inView({user.node("project")}));
    }

    void aTraceOpensWhatHidesItAndBackClosesThatAgain()
    {
        Driver user(decodingLoop);
        user.press("Ctrl+[");
        QVERIFY(!user.canvas().rectOf({user.node("penalise")}));
        user.press("Ctrl+=");
        const Canvas::Camera before = user.canvas().camera();

        user.clickLink("Details", "eos_penalty", "Captured reads");
        QVERIFY(user.canvas().rectOf({user.node("penalise")}));
        QVERIFY(!user.canvas().rectOf({user.node("best")}));

        user.press("Alt+Left");
        QVERIFY(!user.canvas().rectOf({user.node("penalise")}));
        QVERIFY(user.canvas().scene().traces.empty());
        QCOMPARE(user.canvas().camera().centre, before.centre);
        QCOMPARE(user.canvas().camera().zoom, before.zoom);

        QTest::mouseClick(user.find<RowList>("Details").viewport(), Qt::ForwardButton);
        Driver::settle();
        VERIFY_CONTAINS(user.label("Trace"), "3 levels up");
        QTest::mouseClick(user.canvas().viewport(), Qt::BackButton);
        QCOMPARE(user.picture().selection(), Address());
    }

    void aDefinitionListsAndHighlightsAllItsReads()
    {
        Driver user(decodingLoop);
        user.click({user.node("project")});
        user.clickLink("Details", "logits", "Outputs");
        VERIFY_CONTAINS(user.label("Trace"), "3 reads in 3 scopes");
        for (const char* reader : {"Add penalise", "Identity keep", "ArgMax best"})
            VERIFY_CONTAINS(user.rows("Details"), reader);
        QCOMPARE(user.canvas().scene().traces.at(0).elements.size(), 4U);
        user.press("Esc");
        QVERIFY(user.canvas().scene().traces.empty());
    }

    void anOwnerListsItsCapturesAndBindings()
    {
        Driver user(decodingLoop);
        user.click({user.node("decode")});
        VERIFY_CONTAINS(user.rows("Details"), "Captures  5");
        VERIFY_CONTAINS(
            user.rows("Details"), "carried  inout\nin  context  →  hidden\nout  next_hidden  →  last_hidden");
        user.clickLink("Details", "hidden", "Bindings");
        user.clickLink("Details", "context", "Comes from");
        VERIFY_CONTAINS(user.label("Trace"), "context is an input of main");

        user.click({user.node("choose")});
        VERIFY_CONTAINS(user.rows("Details"), "sampled  likeliest\nint64[1]  int64[1]\n→  next_token");
    }

    void unmatchedSlotsAreMarked()
    {
        Driver user(sourcePath("tests/cases/bad_if_output_count.txtpb"));
        user.click({user.model()[user.model()[Model::main].children.front()].owner});
        VERIFY_CONTAINS(user.rows("Details"), "unmatched");
    }

    void upstreamAndDownstreamCrossBorders()
    {
        Driver user(decodingLoop);
        const auto highlighted = [&](const Element& element) {
            return std::ranges::count(user.picture().trace().elements, element) > 0;
        };
        user.click({user.node("embed")});
        user.press("Ctrl+U");
        QVERIFY(highlighted(user.input("embed", 0)));
        user.click({user.value("eos_penalty")});
        user.press("Ctrl+Shift+U");
        QCOMPARE(user.label("Trace"), "Everything downstream of eos_penalty");
        QVERIFY(highlighted(user.input("draw", 0)));
        QVERIFY(!highlighted(user.input("compare", 1)));
    }

    void downstreamOfANodeFollowsAllItsOutputs()
    {
        Driver user;
        writeModel({{.inputs = {{"x"}},
                       .nodes = {{"Split", {"x"}, {"spare", "half"}, "split"}, {"Neg", {"half"}, {"y"}, "use"}},
                       .outputs = {{"y", ""}}}},
            user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        user.click({user.node("split")});
        user.press("Ctrl+Shift+U");
        QCOMPARE(std::ranges::count(user.picture().trace().elements, Element(user.node("use"))), 1);
    }

    void aClickOnAWeightLeavesLargeScopesClosed()
    {
        Driver user;
        writeModel(decoderModel(8, true), user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        const ValueId weight = user.model()[Model::main].initializers.front();
        const Address read{user.document().resolved().names.readsOf(weight).front()};
        user.press("Ctrl+[");
        user.click({weight}); // This opens its list.
        user.click({weight});
        VERIFY_CONTAINS(user.rows("Details"), "1 level");
        QVERIFY(!user.canvas().rectOf(read));
        user.press("Ctrl+D");
        QVERIFY(user.canvas().rectOf(read));
    }

    void theContextMenuCopies()
    {
        Driver user(decodingLoop);
        const auto copied = [&](const QString& entry) {
            user.click({user.input("penalise", 1)}, Qt::RightButton);
            user.clickMenu({entry});
            return QApplication::clipboard()->text();
        };
        QCOMPARE(copied("Copy Name"), "eos_penalty");
        QCOMPARE(copied("Copy Scope Id"), "main/0.body/5.then_branch/1.then_branch");
        VERIFY_CONTAINS(copied("Copy Trace"), "eos_penalty is an initializer of main");
    }

    void theKeyboardAloneTraces()
    {
        Driver user(decodingLoop);
        user.press("Ctrl+F");
        user.type("penalise");
        user.press("Return");
        QCOMPARE(user.picture().selection(), Address{user.node("penalise")});
        user.press("Ctrl+U"); // From within the search box.
        VERIFY_CONTAINS(user.label("Trace"), "Everything upstream");
        auto& details = user.find<RowList>("Details");
        details.setFocus(Qt::TabFocusReason);
        for (int step = 0; step < 20 && !details.currentIndex().data().toString().contains("eos_penalty"); ++step)
            user.press("Down");
        user.press("Return");
        VERIFY_CONTAINS(user.label("Trace"), "3 levels up");
    }

    void enterClosesAndOpensAnOwner()
    {
        Driver user(decodingLoop);
        for (const char* owner : {"choose", "decode"}) {
            user.click({user.node(owner)});
            user.press("Return");
            QVERIFY(!user.canvas().rectOf({user.node("best")}));
            user.press("Return");
            QVERIFY(user.canvas().rectOf({user.node("best")}));
        }
    }

    void aTraceInsideOneCallLeavesTheOtherCallsAlone()
    {
        Driver user(layersAsFunctions);
        user.clickToggle(user.cluster("main/0.call"));
        user.clickToggle(user.cluster("main/1.call"));
        user.click({user.value("weight"), {user.node("layer1")}});
        const auto isHighlighted = [&](const char* id) {
            const Diagram& diagram = *user.canvas().scene().diagram;
            const Cluster& cluster = diagram.clusters[diagram.clusterByKey.at(user.cluster(id))];
            return user.canvas().picture()->renderer().highlight().on(*cluster.layout) != nullptr;
        };
        QVERIFY(isHighlighted("main/1.call"));
        QVERIFY(!isHighlighted("main/0.call"));
    }

    void theCommandLineNamesATraceOrAScope()
    {
        Driver user;
        user.window().open(decodingLoop, {.trace = "w_hidden"});
        Driver::settle();
        VERIFY_CONTAINS(user.label("Trace"), "w_hidden is an initializer of main");
        user.window().open(brokenBranches, {.trace = "absent", .scope = "main/1.then_branch"});
        Driver::settle();
        VERIFY_CONTAINS(user.messages(), "is called absent");
        user.window().open(layersAsFunctions, {.scope = "main/1.call"});
        Driver::settle();
        QCOMPARE(user.picture().view().root, user.cluster("main/1.call"));
    }

    void aCallShowsTheAttributesThatApplyThere()
    {
        Driver user(layersAsFunctions);
        for (const auto& [layer, slope] : {std::pair("layer0", "0.1"), std::pair("layer1", "0.2")}) {
            const CallPath calls{user.node(layer), user.node("feed_forward")};
            user.clickToggle({user.model()[user.model()[calls[0]].callee].body, {calls[0]}});
            user.click({calls[1], {calls[0]}});
            user.clickLink("Details", "Open or close here");
            user.click({user.node("activate"), calls});
            VERIFY_CONTAINS(user.rows("Details"), QString("alpha  ") + slope);
        }
        user.click({user.value("weight"), {user.node("layer1")}});
        QVERIFY(!user.rows("Details").contains("layer0.weight"));
        user.clickLink("Details", "layer1.weight", "Comes from");
        QCOMPARE(user.picture().selection(), Address{user.input("layer1", 2)});
    }

    void aShortListShowsWhatIsTracedAndOpensOnAClick()
    {
        Driver user;
        writeModel(manyCapturesModel(40), user.path("m.onnx"));
        user.open(user.path("m.onnx"));
        const Address fifth{user.value("w4")};
        const Address last{user.value("w39")};
        const auto shareACell = [&] { return user.canvas().rectOf(fifth) == user.canvas().rectOf(last); };
        QVERIFY(shareACell());

        user.picture().select(last, RevealPolicy::Never);
        user.click(last);
        QCOMPARE(user.picture().selection(), last);
        QVERIFY(user.picture().view().openLists.empty() && user.inView(last));
        user.press("Alt+Left");
        QVERIFY(shareACell());

        user.press("Esc");
        user.click(last);
        QVERIFY(!shareACell() && user.inView(fifth));
        user.press("Alt+0");
        QVERIFY(shareACell());
    }

    void llamaIsExploredCallByCall()
    {
        SKIP_WITHOUT_CORPUS();
        Driver user(corpusPath("exported/llama_32l_modules_as_functions.onnx"));
        const Model& model = user.model();
        CallPath calls;
        for (ScopeId scope = Model::main;;) {
            const auto nodes = model[scope].nodes | std::views::reverse;
            const auto size = [&](NodeId node) {
                return model[node].callee ? model[model[model[node].callee].body].nodes.size() : 0;
            };
            const NodeId call = std::ranges::max(nodes, {}, size);
            if (size(call) == 0)
                break;
            user.click({call, calls});
            user.clickLink("Details", "Open or close here");
            calls.push_back(call);
            scope = model[model[call].callee].body;
            QVERIFY(user.canvas().rectOf({model[scope].inputs.front(), calls}));
        }
        QVERIFY(!calls.empty());
        user.click({model[model[model[calls.back()].callee].body].inputs.front(), calls});
        user.clickRow("Details", "", "Comes from");
        const ReadId argument = user.document().resolved().names.input(calls.back(), 0);
        calls.pop_back();
        QCOMPARE(user.picture().selection(), (Address{argument, calls}));
    }
};

SCOPELENS_SUITE(TracingTest)
#include "tracing_test.moc"
