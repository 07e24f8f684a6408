#include "tests/support/random_model.h"

#include <algorithm>
#include <array>
#include <deque>
#include <random>

namespace scopelens::test {
namespace {

class Generator {
public:
    Generator(unsigned seed, const RandomModelOptions& options) : m_random(seed), m_options(options) {}

    ModelSpec model()
    {
        ModelSpec model;
        const int functionSize = std::clamp(m_options.nodes / 10, 1, m_options.largestBody);
        for (; m_functions < m_options.functions; ++m_functions)
            model.functions.push_back({"Function" + std::to_string(m_functions), root(functionSize)});
        m_inMain = true;
        model.graph = root(m_options.nodes - m_functions * functionSize);
        return model;
    }

private:
    struct OpenScope {
        GraphSpec graph;
        std::vector<std::string> operands;
        int names = 0;
    };

    // The standard's distributions differ between libraries.
    int below(std::ptrdiff_t limit) { return static_cast<int>(m_random() % limit); }
    bool chance(int percent) { return below(100) < percent; }

    /// A name holds its scope's depth, so it hides no other.
    std::string freshName(std::size_t depth, const char* stem)
    {
        return stem + std::to_string(depth) + "_" + std::to_string(m_open[depth].names++);
    }
    std::string freshName(const char* stem) { return freshName(m_open.size() - 1, stem); }

    std::string operand()
    {
        for (;;) {
            const std::size_t depth = chance(65) ? m_open.size() - 1 : below(std::ssize(m_open));
            OpenScope& scope = m_open[depth];
            if (chance(12) && (m_inMain || depth > 0))
                return scope.graph.initializers.emplace_back(ValueSpec{freshName(depth, "w")}).name;
            const auto count = std::ssize(scope.operands);
            if (count > 0)
                return scope
                    .operands[count - 1 - below(chance(95) ? std::min<std::ptrdiff_t>(count, m_options.reach) : count)];
        }
    }

    std::string addInput(const char* stem, const char* type = nullptr)
    {
        OpenScope& scope = m_open.back();
        ValueSpec& input = scope.graph.inputs.emplace_back(ValueSpec{freshName(stem)});
        if (type)
            input.type = type;
        else
            scope.operands.push_back(input.name);
        return input.name;
    }

    std::string add(NodeSpec node, int results = 1)
    {
        OpenScope& scope = m_open.back();
        node.name = freshName("node");
        for (int result = 0; result < results; ++result)
            node.outputs.push_back(scope.operands.emplace_back(freshName("v")));
        scope.graph.nodes.push_back(std::move(node));
        return scope.operands.back();
    }

    std::string addPlain()
    {
        constexpr std::array unary{"Relu", "Neg", "Tanh", "Sigmoid"};
        constexpr std::array binary{"Add", "Mul", "Sub", "Max"};
        if (chance(35))
            return add({unary.at(below(unary.size())), {operand()}});
        return add({binary.at(below(binary.size())), {operand(), operand()}});
    }

    /// Fills the innermost open scope, and closes it.
    GraphSpec finish(int nodes, int outputs)
    {
        for (int left = nodes - outputs; left > 0; --left) {
            if (left > 2 && std::ssize(m_open) <= m_options.depth && chance(m_options.ownerPercent)) {
                const int inside = 2 + below(std::max(1, std::min(left, m_options.largestBody) - 2));
                addOwner(inside);
                left -= inside;
            } else if (m_functions > 0 && chance(6)) {
                add({.opType = "Function" + std::to_string(below(m_functions)),
                    .inputs = {"flag", "trips", operand(), operand()},
                    .domain = "local"});
            } else {
                addPlain();
            }
        }
        for (int output = 0; output < outputs; ++output)
            m_open.back().graph.outputs.push_back({addPlain()});
        GraphSpec graph = std::move(m_open.back().graph);
        m_open.pop_back();
        return graph;
    }

    GraphSpec root(int nodes)
    {
        m_open.push_back({.graph = {.inputs = {{"flag", "bool[]"}, {"trips", "int64[]"}}}});
        addInput("x");
        addInput("x");
        return finish(nodes, 1);
    }

    GraphSpec branch(int nodes, int outputs)
    {
        m_open.emplace_back();
        return finish(nodes, outputs);
    }

    NodeSpec loop(int nodes, int states)
    {
        NodeSpec node{"Loop", {"trips", chance(70) ? "flag" : ""}};
        for (int state = 0; state < states; ++state)
            node.inputs.push_back(operand());
        m_open.emplace_back();
        addInput("i", "int64[]");
        const std::string goOn = freshName("again");
        m_open.back().graph.nodes.push_back({"Identity", {addInput("go", "bool[]")}, {goOn}, freshName("node")});
        m_open.back().graph.outputs.push_back({goOn, "bool[]"});
        for (int state = 0; state < states; ++state)
            addInput("state");
        node.attributes.push_back({"body", finish(nodes - 1, states)});
        return node;
    }

    NodeSpec scan(int nodes, int states)
    {
        NodeSpec node{"Scan"};
        for (int slot = 0; slot <= states; ++slot)
            node.inputs.push_back(operand());
        m_open.emplace_back();
        std::string state;
        for (int slot = 0; slot < states; ++slot)
            state = addInput("state");
        add({"Add", {state, addInput("item", "float32[]")}});
        node.attributes.push_back({"num_scan_inputs", 1});
        node.attributes.push_back({"body", finish(nodes - 1, states)});
        return node;
    }

    void addOwner(int nodes)
    {
        const int results = 1 + below(2);
        const int kind = below(m_options.runnable ? 9 : 10);
        if (kind < 5) {
            GraphSpec then = branch(nodes / 2, results);
            add(ifNode("flag", {}, std::move(then), branch(nodes - nodes / 2, results)), results);
        } else if (kind < 9) {
            add(kind < 8 ? loop(nodes, results) : scan(nodes, results), results);
        } else {
            std::vector<GraphSpec> arms(2 + below(2));
            for (GraphSpec& arm : arms)
                arm = branch(nodes / static_cast<int>(arms.size()), 1);
            NodeSpec node{.opType = "Switch", .inputs = {"trips"}, .domain = "custom"};
            node.attributes.push_back({"arms", std::move(arms)});
            m_open.back().graph.valueInfos.push_back({add(std::move(node))});
        }
    }

    std::mt19937 m_random;
    RandomModelOptions m_options;
    std::deque<OpenScope> m_open;
    int m_functions = 0;
    bool m_inMain = false;
};

} // namespace

ModelSpec randomModel(unsigned seed, const RandomModelOptions& options)
{
    return Generator(seed, options).model();
}

ModelSpec withRandomModules(ModelSpec model, unsigned seed)
{
    std::mt19937 random(seed);
    std::size_t count = 0;
    for (GraphSpec* graph : graphsOf(model)) {
        std::string path = "/";
        for (NodeSpec& node : graph->nodes) {
            if (random() % 5 == 0)
                path = "/block." + std::to_string(random() % 6)
                    + (random() % 2 == 0 ? "/" : "/part" + std::to_string(random() % 3) + "/");
            node.name = (random() % 8 == 0 ? "" : path) + node.opType + std::to_string(count++);
        }
    }
    return model;
}

} // namespace scopelens::test
