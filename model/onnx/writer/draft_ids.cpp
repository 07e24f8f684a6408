
#include "model/onnx/writer/draft_protos.h"

namespace scopelens {
namespace {

/// The index in the copy of what each message stands for.
class MessageIds {
public:
    MessageIds(const DraftProtos& protos, const Model& original, const Model& copy) : m_copy(copy)
    {
        const onnx::ModelProto& model = *protos.model;
        addGraph(model.graph(), Model::main);
        for (int index = 0; const Training& training : copy.training) {
            addGraph(model.training_info(index).initialization(), training.initialization);
            addGraph(model.training_info(index++).algorithm(), training.algorithm);
        }
        for (int index = 0; index < model.functions_size(); ++index)
            m_indices[&model.functions(index)] = index;
        for (const FunctionId id : original.functions.ids()) {
            if (const auto kept = find<FunctionId>(protos.functions[id]))
                addFunction(*protos.functions[id], *protos.graphs[original[id].body].proto, copy[kept].body);
        }
    }

    template <class IdType> IdType find(const void* message) const
    {
        return IdType(valueOr(m_indices, message, IdType().index()));
    }

private:
    template <class Message, class IdType> void add(const Repeated<Message>& messages, std::span<const IdType> ids)
    {
        for (int index = 0; index < messages.size(); ++index)
            m_indices[&messages.Get(index)] = ids[index].index();
    }

    void addGraph(const onnx::GraphProto& graph, ScopeId id)
    {
        if (!id)
            return;
        m_indices[&graph] = id.index();
        add(graph.input(), std::span(m_copy[id].inputs));
        add(graph.initializer(), std::span(m_copy[id].initializers));
        add(graph.sparse_initializer(), std::span(m_copy[id].initializers).subspan(graph.initializer_size()));
        addNodes(graph.node(), id);
    }

    /// `graph` is what the function was edited as.
    void addFunction(const onnx::FunctionProto& function, const onnx::GraphProto& graph, ScopeId id)
    {
        m_indices[&graph] = id.index();
        add(graph.input(), std::span(m_copy[id].inputs));
        addNodes(function.node(), id);
    }

    void addNodes(const Repeated<onnx::NodeProto>& nodes, ScopeId scope)
    {
        add(nodes, std::span(m_copy[scope].nodes));
        for (const NodeId id : m_copy[scope].nodes) {
            auto body = m_copy[id].bodies.begin();
            for (const onnx::AttributeProto& attribute : nodes.Get(m_copy[id].position).attribute()) {
                if (attribute.has_g())
                    addGraph(attribute.g(), *body++);
                for (const onnx::GraphProto& graph : attribute.graphs())
                    addGraph(graph, *body++);
            }
        }
    }

    const Model& m_copy;
    std::unordered_map<const void*, std::size_t> m_indices;
};

} // namespace

IdMap findIds(const DraftProtos& protos, const Model& original, const Model& copy)
{
    const MessageIds messages(protos, original, copy);
    IdMap ids;
    for (const ScopeId scope : original.scopes.ids())
        ids.scopes.add(messages.find<ScopeId>(protos.graphs[scope].proto));
    for (const NodeId node : original.nodes.ids())
        ids.nodes.add(messages.find<NodeId>(protos.nodes[node]));
    for (const ValueId id : original.values.ids()) {
        const DraftProtos::Definition& definition = protos.definitions[id];
        const NodeId node = ids[original[id].node];
        ValueId value;
        for (int slot = 0; node && slot < std::ssize(copy[node].outputs); ++slot) {
            if (&protos.nodes[original[id].node]->output(slot) == definition.output)
                value = copy[node].outputs[slot];
        }
        for (const void* message :
            std::initializer_list<const void*>{definition.input, definition.dense, definition.sparse})
            value = value ? value : messages.find<ValueId>(message);
        ids.values.add(value);
    }
    return ids;
}

} // namespace scopelens
