#include "tests/support/large_models.h"

#include <algorithm>
#include <array>
#include <random>
#include <unordered_map>

namespace scopelens::test {
namespace {

std::string numbered(const std::string& stem, std::size_t number)
{
    return stem + std::to_string(number);
}

std::string add(GraphSpec& graph, const std::string& stem, const std::string& opType, std::vector<std::string> inputs)
{
    const std::string name = numbered(stem + opType + "_", graph.nodes.size());
    graph.nodes.push_back({opType, std::move(inputs), {name + "_output_0"}, name});
    return graph.nodes.back().outputs.front();
}

void addDecoderLayers(GraphSpec& graph, GraphSpec& outer, int layers, bool declare)
{
    const std::string mask = add(graph, "/model/", "Neg", {"mask"});
    std::string hidden = add(graph, "/model/", "Relu", {"tokens"});
    for (int layer = 0; layer < layers; ++layer) {
        const std::string stem = numbered("/model/layers.", layer) + "/";
        const auto node = [&](const std::string& opType, std::vector<std::string> inputs) {
            return add(graph, stem, opType, std::move(inputs));
        };
        const auto weighted = [&](const std::string& input, const std::string& part) {
            const std::string weight = numbered("model.layers.", layer) + "." + part + ".weight";
            if (declare)
                outer.initializers.push_back({weight});
            return node("Mul", {input, weight});
        };
        const auto reshaped = [&](const std::string& input) {
            std::vector<std::string> parts{input};
            for (int axis = 0; axis < 4; ++axis)
                parts.push_back(node("Floor", {node("Abs", {node("Sign", {input})})}));
            return node("Neg", {node("Sum", parts)});
        };
        const auto normalised = [&](const std::string& input, const std::string& part) {
            return weighted(node("Div", {input, node("Sqrt", {node("Abs", {input})})}), part);
        };
        const auto cached = [&](const std::string& input, const std::string& part) {
            const std::string slot = std::to_string(layer) + "." + part;
            if (declare)
                outer.inputs.push_back({"past_key_values." + slot});
            graph.nodes.push_back(
                {"Add", {"past_key_values." + slot, reshaped(weighted(input, part))}, {"present." + slot}});
            graph.outputs.push_back({"present." + slot});
            return reshaped("present." + slot);
        };

        const std::string input = normalised(hidden, "input_norm");
        const std::string query = reshaped(weighted(input, "query"));
        const std::string scores = node("Softmax", {node("Add", {node("Mul", {query, cached(input, "key")}), mask})});
        hidden = node("Add", {hidden, weighted(node("Mul", {scores, cached(input, "value")}), "out")});
        const std::string middle = normalised(hidden, "post_norm");
        const std::string gate = node("Sigmoid", {weighted(middle, "gate")});
        hidden = node("Add", {hidden, weighted(node("Mul", {gate, weighted(middle, "up")}), "down")});
    }
    graph.nodes.push_back({"Identity", {hidden}, {"logits"}});
    graph.outputs.push_back({"logits"});
}

GraphSpec withFlag()
{
    return {.inputs = {{"flag", "bool[]"}, {"x"}}};
}

} // namespace

ModelSpec decoderModel(int layers, bool merged)
{
    GraphSpec main{.inputs = {{"tokens"}, {"mask"}}};
    if (!merged) {
        addDecoderLayers(main, main, layers, true);
        return {std::move(main)};
    }
    std::array<GraphSpec, 2> branches;
    addDecoderLayers(branches[0], main, layers, true);
    addDecoderLayers(branches[1], main, layers, false);
    main.inputs.push_back({"use_cache", "bool[]"});
    main.outputs = branches[0].outputs;
    std::vector<std::string> outputs;
    std::ranges::transform(main.outputs, std::back_inserter(outputs), &ValueSpec::name);
    main.nodes.push_back(ifNode("use_cache", outputs, std::move(branches[0]), std::move(branches[1])));
    return {std::move(main)};
}

ModelSpec irregularModel(int nodes)
{
    constexpr std::array unary{"Relu", "Softplus", "Neg", "HardSigmoid"};
    constexpr std::array binary{"Add", "Mul", "PRelu"};
    std::mt19937 random(static_cast<unsigned>(nodes));
    GraphSpec graph{.inputs = {{"x"}}};
    std::vector<std::string> values{"x"};
    const auto earlier = [&] {
        const std::size_t reach = random() % 50 == 0 ? values.size() : std::min<std::size_t>(values.size(), 12);
        return values[values.size() - 1 - random() % reach];
    };
    for (int node = 0; node < nodes; ++node) {
        values.push_back(random() % 2 == 0
                ? add(graph, "", unary.at(random() % unary.size()), {earlier()})
                : add(graph, "", binary.at(random() % binary.size()), {earlier(), earlier()}));
    }
    graph.outputs.push_back({values.back()});
    return {std::move(graph)};
}

ModelSpec wideModel(int nodes)
{
    constexpr int ranks = 20;
    std::mt19937 random(static_cast<unsigned>(nodes));
    GraphSpec graph{.inputs = {{"x"}}};
    std::vector<std::string> above(static_cast<std::size_t>(nodes / ranks), "x");
    for (int rank = 0; rank < ranks; ++rank) {
        std::vector<std::string> row;
        row.reserve(above.size());
        for (std::size_t column = 0; column < above.size(); ++column)
            row.push_back(add(graph, "", "Add", {above[column], above[(column + 1 + random() % 4) % above.size()]}));
        above = std::move(row);
    }
    graph.outputs.push_back({add(graph, "", "Sum", above)});
    return {std::move(graph)};
}

ModelSpec siblingIfsModel(int ifs)
{
    GraphSpec graph = withFlag();
    std::vector<std::string> results;
    for (int index = 0; index < ifs; ++index) {
        graph.initializers.push_back({numbered("w", index)});
        results.push_back(numbered("y", index));
        graph.nodes.push_back(ifNode("flag", {results.back()}, returning("x"), returning(numbered("w", index))));
    }
    graph.outputs.push_back({add(graph, "", "Sum", results)});
    return {std::move(graph)};
}

ModelSpec manyCapturesModel(int captures)
{
    GraphSpec graph = withFlag();
    GraphSpec branch;
    std::string sum = "x";
    for (int index = 0; index < captures; ++index) {
        graph.initializers.push_back({numbered("w", index)});
        sum = add(branch, "", "Add", {sum, numbered("w", index)});
    }
    branch.outputs.push_back({sum});
    graph.nodes.push_back(ifNode("flag", {"y"}, branch, branch));
    graph.outputs.push_back({"y"});
    return {std::move(graph)};
}

ModelSpec deepModel(int levels)
{
    GraphSpec graph = returning("x");
    for (int level = 0; level < levels; ++level) {
        GraphSpec outer{.outputs = {{numbered("y", level)}}};
        outer.nodes.push_back(ifNode("flag", {numbered("y", level)}, std::move(graph), returning("x")));
        graph = std::move(outer);
    }
    graph.inputs = withFlag().inputs;
    return {std::move(graph)};
}

ModelSpec reordered(ModelSpec model, unsigned seed)
{
    // Each node gets a time at random after those of its inputs.
    std::mt19937 random(seed);
    std::unordered_map<std::string, std::uint64_t> readyAt;
    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    for (const NodeSpec& node : model.graph.nodes) {
        std::uint64_t time = 0;
        for (const std::string& input : node.inputs)
            time = std::max(time, readyAt[input]);
        time += 1 + random() % 1000;
        for (const std::string& output : node.outputs)
            readyAt[output] = time;
        order.emplace_back(time, order.size());
    }
    std::ranges::sort(order);
    std::vector<NodeSpec> nodes = std::exchange(model.graph.nodes, {});
    for (const auto& [time, position] : order)
        model.graph.nodes.push_back(std::move(nodes[position]));
    return model;
}

ModelSpec alikeModel(int nodes)
{
    constexpr int length = 10;
    ModelSpec model{{.inputs = {{"x"}}, .outputs = {{"y"}}}};
    NodeSpec sum{"Sum", {}, {"y"}};
    for (int node = 0; node < nodes; ++node) {
        const std::string result = "v" + std::to_string(node);
        model.graph.nodes.push_back({"Relu", {node % length == 0 ? "x" : "v" + std::to_string(node - 1)}, {result}});
        if (node % length == length - 1)
            sum.inputs.push_back(result);
    }
    model.graph.nodes.push_back(sum);
    return model;
}

ModelSpec rewritten(ModelSpec model)
{
    const auto rename = [](std::string& name) {
        if (!name.empty())
            name = std::to_string(std::hash<std::string>()(name));
    };
    int count = 0;
    for (GraphSpec* graph : graphsOf(model)) {
        for (auto* values : {&graph->inputs, &graph->initializers, &graph->outputs, &graph->valueInfos})
            std::ranges::for_each(*values, rename, &ValueSpec::name);
        for (NodeSpec& node : graph->nodes) {
            rename(node.name);
            std::ranges::for_each(node.inputs, rename);
            std::ranges::for_each(node.outputs, rename);
            if (node.attributes.empty() && node.inputs.size() <= 2 && ++count % 1000 == 0)
                node.opType = node.inputs.size() == 1 ? "Abs" : "Min";
        }
    }
    return reordered(std::move(model), 2);
}

} // namespace scopelens::test
