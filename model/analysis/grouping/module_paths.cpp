#include "model/analysis/grouping/module_paths.h"

#include "model/ir/model.h"

#include <algorithm>
#include <unordered_map>

namespace scopelens::grouping {
namespace {

constexpr int deepestModule = 16;

struct WrittenPath {
    std::string_view text; ///< Without its last part, which is the operator.
    bool isList = false;
};

std::optional<WrittenPath> writtenPathOf(const Model& model, const Node& node)
{
    const auto upTo = [](std::string_view text, char separator) {
        const std::size_t end = text.rfind(separator);
        return end == std::string_view::npos ? std::nullopt
                                             : std::optional(WrittenPath{text.substr(0, end), separator == ','});
    };
    for (const auto& [key, separator] : {std::pair("pkg.torch.onnx.name_scopes", ','), {"namespace", '/'}}) {
        if (const auto found = std::ranges::find(node.metadata, key, &Property::key); found != node.metadata.end())
            return upTo(found->value, separator);
    }
    // tf2onnx lists the names of all that it merged into a node.
    const auto fromName = [&](std::string_view name) { return upTo(name.substr(name.rfind(';') + 1), '/'); };
    if (const auto path = fromName(node.name))
        return path;
    // A fusion keeps the name of the result.
    return node.outputs.empty() || !node.outputs.front() ? std::nullopt : fromName(model[node.outputs.front()].name);
}

} // namespace

ModulePaths::ModulePaths(const Model& model, ScopeId scope, const FlowGraph& graph) : m_ofVertex(graph.size())
{
    m_modules.add({});
    // In file order this is several times as quick as in the graph's.
    const bool hasPaths = std::ranges::any_of(
        model[scope].nodes, [&](NodeId node) { return writtenPathOf(model, model[node]).has_value(); });
    std::unordered_map<std::string_view, ModuleId> known;
    std::size_t withPath = 0;
    for (Vertex vertex = 0; hasPaths && vertex < graph.size(); ++vertex) {
        const auto path = writtenPathOf(model, model[graph[vertex].node]);
        if (!path)
            continue;
        ModuleId& module = known[path->text];
        if (!module)
            module = path->isList ? fromScopeList(path->text) : fromSlashes(path->text);
        m_ofVertex[vertex] = module;
        ++withPath;
    }
    if (2 * withPath < graph.size()) {
        std::ranges::fill(m_ofVertex, root);
        return;
    }
    inferMissing(graph);
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        if (const Node& node = model[graph[vertex].node];
            (node.is("Cast") || node.is("Identity")) && !graph[vertex].folded)
            hoistFromEntry(graph, vertex);
    }
}

/// An exporter shares the Cast with which a norm begins. A residual that reads it would seem to come out of the norm.
void ModulePaths::hoistFromEntry(const FlowGraph& graph, Vertex vertex)
{
    ModuleId& module = m_ofVertex[vertex];
    const auto isInside = [&](const FlowGraph::Link& link) {
        return common(module, m_ofVertex[link.vertex]) == module;
    };
    const auto isKept = [&](const FlowGraph::Link& link) { return graph[link.vertex].folded || isInside(link); };
    while (
        std::ranges::none_of(graph.producers(vertex), isInside) && !std::ranges::all_of(graph.readers(vertex), isKept))
        module = m_modules[module].parent;
}

ModuleId ModulePaths::childCalled(ModuleId parent, std::string_view name)
{
    if (name.empty() || m_modules[parent].depth == deepestModule)
        return parent;
    ModuleId& child = m_children[{parent, name}];
    if (!child)
        child = m_modules.add({parent, m_modules[parent].depth + 1, name});
    return child;
}

/// A Python list as text, in which each item repeats the one before: ['', 'model', 'model.layers.0'
ModuleId ModulePaths::fromScopeList(std::string_view list)
{
    ModuleId module = root;
    std::string_view outer;
    for (std::size_t open = list.find('\''); open != std::string_view::npos;) {
        const std::size_t close = list.find('\'', open + 1);
        if (close == std::string_view::npos)
            break;
        const std::string_view item = list.substr(open + 1, close - open - 1);
        const bool extends = item.size() > outer.size() && item.starts_with(outer) && item[outer.size()] == '.';
        module = childCalled(module, extends ? item.substr(outer.size() + 1) : item);
        outer = item;
        open = list.find('\'', close + 1);
    }
    return module;
}

/// In PyTorch's `namespace`, each step is followed by ": " and its class.
ModuleId ModulePaths::fromSlashes(std::string_view path)
{
    ModuleId module = root;
    while (!path.empty()) {
        const std::string_view step = path.substr(0, path.find('/'));
        module = childCalled(module, step.substr(0, step.find(": ")));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
    }
    return module;
}

ModuleId ModulePaths::common(ModuleId first, ModuleId second) const
{
    if (!first || !second)
        return first ? first : second;
    while (first != second) {
        ModuleId& deeper = m_modules[first].depth > m_modules[second].depth ? first : second;
        deeper = m_modules[deeper].parent;
    }
    return first;
}

void ModulePaths::inferMissing(const FlowGraph& graph)
{
    std::vector<ModuleId> above = m_ofVertex;
    std::vector<ModuleId> below = m_ofVertex;
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        for (const FlowGraph::Link& link : graph.producers(vertex)) {
            if (!m_ofVertex[vertex] && !graph[link.vertex].folded)
                above[vertex] = common(above[vertex], above[link.vertex]);
        }
    }
    for (Vertex vertex = graph.size(); vertex-- > 0;) {
        if (m_ofVertex[vertex])
            continue;
        for (const FlowGraph::Link& link : graph.readers(vertex))
            below[vertex] = common(below[vertex], below[link.vertex]);
        // It belongs beside its readers, where that says more than what they share with its producers.
        ModuleId module = common(above[vertex], below[vertex]);
        if (below[vertex] && m_modules[below[vertex]].depth > m_modules[module].depth + 1)
            module = m_modules[below[vertex]].parent;
        m_ofVertex[vertex] = module ? module : root;
    }
}

ModuleId ModulePaths::childToward(ModuleId module, Vertex vertex) const
{
    ModuleId child;
    for (ModuleId step = m_ofVertex[vertex]; step != module; step = m_modules[step].parent)
        child = step;
    return child;
}

std::string ModulePaths::nameOf(ModuleId id) const
{
    const Module& module = m_modules[id];
    if (module.name.find_first_not_of("0123456789") != std::string_view::npos)
        return std::string(module.name);
    const std::string_view parent = m_modules[module.parent].name;
    const bool parentHasWord = !parent.empty() && parent.find_first_of("0123456789") == std::string_view::npos;
    return std::string(parentHasWord ? parent : "layer") + '.' + std::string(module.name);
}

} // namespace scopelens::grouping
