#include "model/diff/comparison.h"
#include "tests/support/model_builder.h"
#include "tests/support/paths.h"
#include "tests/support/suite.h"
#include "views/diagram/changes/first_look.h"
#include "views/diagram/diagram.h"
#include "views/diagram/overview.h"

#include <QTest>

using namespace scopelens;
using namespace scopelens::test;

namespace {

GraphSpec chainOf(int length, std::string last, const std::string& module)
{
    constexpr std::array operators{"Relu", "Tanh", "Neg", "Abs", "Exp", "Sin", "Cos", "Erf", "Floor", "Ceil", "Sign"};
    GraphSpec chain;
    for (int link = 0; link < length; ++link) {
        const std::string op = operators.at(link % operators.size());
        const std::string name = module + op + "_" + std::to_string(link);
        chain.nodes.push_back({op, {std::exchange(last, name + "_output_0")}, {name + "_output_0"}, name});
    }
    chain.outputs = {{last}};
    return chain;
}

/// A module that is too large to be shown whole, and after it an If whose branches are chains.
ModelSpec endingInChains(int length)
{
    GraphSpec graph = chainOf(60, "x", "/encoder/");
    const GraphSpec branch = chainOf(length, graph.outputs.front().name, "/");
    graph.inputs = {{"x"}, {"flag", "bool[]"}};
    graph.nodes.push_back(ifNode("flag", {"y"}, branch, branch));
    graph.outputs = {{"y"}};
    return {std::move(graph)};
}

struct OpenScopes {
    Both<std::set<ScopeId>> alone;    ///< In each model's own overview, by their ids before.
    Both<std::set<ScopeId>> compared; ///< In the first look.
};

OpenScopes openScopesOf(const Both<std::shared_ptr<const ResolvedModel>>& models)
{
    const auto comparison = compareModels(pairModels(models));
    const auto changes = forBoth([&](Side side) { return std::make_shared<const ChangeMap>(comparison, side); });
    const auto builders =
        forBoth([&](Side side) { return std::make_shared<DiagramBuilder>(models[side], changes[side]->splits()); });
    const auto openIn = [&](Side side, const ViewState& view) {
        std::set<ScopeId> scopes;
        const auto diagram = builders[side]->build(view, overviewOptions);
        for (const Cluster& cluster : diagram->clusters) {
            const ScopeId partner = comparison->pairing->scopes.of(side, cluster.key.scope);
            if (partner && cluster.layout->open)
                scopes.insert(side == Before ? cluster.key.scope : partner);
        }
        return scopes;
    };
    const Both<ViewState> views = firstLook(builders, overviewOptions, changes);
    return {forBoth([&](Side side) { return openIn(side, overview(*builders[side], overviewOptions)); }),
        forBoth([&](Side side) { return openIn(side, views[side]); })};
}

class FirstLookTest : public QObject {
    Q_OBJECT

private slots:
    void aBranchThatOutgrowsTheScreenIsShownAlikeOnBothSides()
    {
        int differAlone = 0;
        for (int length = 5; length <= 23; length += 3) {
            const OpenScopes open =
                openScopesOf({resolve(endingInChains(length)), resolve(endingInChains(length + 3))});
            differAlone += open.alone[Before] != open.alone[After] ? 1 : 0;
            QCOMPARE(open.compared[After], open.compared[Before]);
        }
        QCOMPARE_GT(differAlone, 0);
    }

    void anOptimizedLoopIsOpenOnBothSides()
    {
        SKIP_WITHOUT_CORPUS();
        const OpenScopes open = openScopesOf({resolve(corpusPath("exported/t5_6l_scripted_greedy_loop.onnx")),
            resolve(corpusPath("rewritten/t5_6l_scripted_greedy_loop.ort_extended.onnx"))});
        QCOMPARE(open.compared[After], open.compared[Before]);
        QCOMPARE_GT(open.compared[After].size(), 1U);
    }
};

} // namespace

SCOPELENS_SUITE(FirstLookTest)
#include "first_look_test.moc"
