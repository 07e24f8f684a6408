#pragma once

#include "model/ir/id_map.h"
#include "model/ir/model.h"
#include "model/onnx/newer_fields.h"

#include <unordered_map>

namespace scopelens {

/// A model's messages by its ids. All are on one arena, so lists can trade them without copying. A function is held as
/// a graph until serialize().
struct DraftProtos {
    struct Definition {
        onnx::ValueInfoProto* input = nullptr;
        onnx::TensorProto* dense = nullptr;
        onnx::SparseTensorProto* sparse = nullptr;
        const std::string* output = nullptr; ///< Of a node.
    };
    /// What one graph says about one name.
    struct Mentions {
        std::vector<onnx::ValueInfoProto*> border;
        std::vector<onnx::ValueInfoProto*> infos;
        std::vector<onnx::TensorAnnotation*> annotations;
        std::vector<onnx::StringStringEntryProto*> parameters;
    };
    struct Graph {
        onnx::GraphProto* proto = nullptr;
        std::unordered_map<std::string, Mentions> mentions;
    };

    explicit DraftProtos(const Model& model);

    template <class Message> Message* make() { return Message::default_instance().New(&arena); }

    /// As ModelSource::slim.
    std::string serialize();

    google::protobuf::Arena arena;
    onnx::ModelProto* model;
    Table<ScopeId, Graph> graphs;
    Table<NodeId, onnx::NodeProto*> nodes;
    Table<ValueId, Definition> definitions;
    std::unordered_map<const Attribute*, onnx::AttributeProto*> attributes;
    Table<FunctionId, onnx::FunctionProto*> functions;
    std::unordered_map<const void*, ScopeId> movedAnnotations; ///< To none where they are dropped.

private:
    void indexGraph(ScopeId scope, onnx::GraphProto& graph);
    void indexAttribute(const Attribute& attribute, onnx::AttributeProto& proto);
    void indexFunction(const Function& function, onnx::FunctionProto& proto);
    template <class Item> void settleAnnotations(Repeated<Item>* (onnx::GraphProto::*list)());
    void restoreFunction(FunctionId function);

    const Model& m_original;
    std::vector<onnx::NodeProto*> m_defaults; ///< For each function, a holder of its attributes' defaults.
};

/// Replaces a list's messages by others of the same arena.
template <class Item> void assignShared(Repeated<Item>& list, const std::vector<Item*>& items)
{
    std::vector<Item*> former(list.size());
    list.UnsafeArenaExtractSubrange(0, list.size(), former.data());
    for (Item* item : items)
        list.UnsafeArenaAddAllocated(item);
}

template <class Item> std::vector<Item*> pointersTo(Repeated<Item>& list)
{
    return {list.pointer_begin(), list.pointer_end()};
}

/// An empty `output` is left out.
onnx::NodeProto makeNode(
    std::string_view opType, const std::vector<std::string>& inputs, const std::string& output = {});
onnx::AttributeProto& addAttribute(onnx::NodeProto& node, const char* name, onnx::AttributeProto::AttributeType type);

/// `copy` is what was read from the serialized `protos`, so the two have one structure. A message keeps its address
/// wherever it is moved, and so ties its id in the original to its id in the copy.
IdMap findIds(const DraftProtos& protos, const Model& original, const Model& copy);

} // namespace scopelens
