#pragma once

#include "model/ir/id_map.h"
#include "model/ir/model.h"
#include "model/support/progress.h"

#include <functional>

namespace scopelens {

struct DraftProtos;
class TensorData;

/// A copy of a model that can be edited, by the ids that its parts have in the original. They hold wherever a part is
/// moved. Nothing here follows a name to its readers, and whatever is not edited stays, unknown fields too.
class Draft {
public:
    explicit Draft(const Model& original);
    ~Draft();
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;

    // Names.
    void renameDefinition(ValueId value, const std::string& name);
    void renameNode(NodeId node, const std::string& name);
    void setNodeInput(NodeId node, int slot, const std::string& name);
    void setScopeOutput(ScopeId scope, int slot, const std::string& name);
    /// Adds blank slots, or drops the last ones.
    void resizeSlots(NodeId node, int inputs, int outputs);

    // What a scope says about a name, by the name in the original: its inputs, outputs and value_infos.
    /// Adds a value_info where there is none of the three. An unknown type drops the value_infos.
    void declare(ScopeId scope, std::string_view name, const Type& type);
    /// Only value_infos and quantization annotations.
    void renameAnnotations(ScopeId scope, std::string_view name, const std::string& newName);
    /// With a target, they go there; else they are dropped.
    void moveAnnotations(ScopeId scope, std::string_view name, ScopeId target = {});

    void declareOutput(ScopeId scope, int slot, const Type& type);

    // Single slots. Those behind them move, and a slot of -1 is the end.
    void insertNodeInput(NodeId node, int slot, const std::string& name);
    void insertNodeOutput(NodeId node, int slot, const std::string& name);
    void insertScopeInput(ScopeId scope, int slot, const ValueInfo& input);
    void insertScopeOutput(ScopeId scope, int slot, const ValueInfo& output);
    void eraseNodeOutput(NodeId node, int slot);
    void eraseScopeInput(ScopeId scope, int slot);
    void eraseScopeOutput(ScopeId scope, int slot);

    // New nodes, which are in no scope yet.
    NodeId addNode(std::string_view opType, const std::vector<std::string>& inputs, const std::string& output,
        const std::vector<Attribute>& attributes = {});
    NodeId addConstant(const std::string& output, const TensorData& tensor);
    /// A copy of the node as it is now. `rename` gets every name of a value in it and in its bodies.
    NodeId cloneNode(
        NodeId node, const std::string& name, const std::function<std::string(const std::string&)>& rename);

    /// Of an initializer or a Constant, or as the default of an input.
    void setTensor(ValueId value, const TensorData& tensor);

    // The lists of a scope, from the parts of any scope.
    void setNodes(ScopeId scope, std::span<const NodeId> nodes);
    /// In a function they become Constants.
    void setInitializers(ScopeId scope, std::span<const ValueId> values);
    /// With a known type, an input is declared anew; one that was none needs it.
    void setInputs(ScopeId scope, std::span<const std::pair<ValueId, Type>> inputs);
    void setOutputs(ScopeId scope, std::span<const ValueInfo> outputs);

    /// Keeps only its graphs.
    void setOperator(NodeId node, std::string_view opType);
    /// Of numbers or strings. It replaces the one of its name.
    void setAttribute(NodeId node, const Attribute& attribute);
    /// Replaces the attribute, which is a reference, by the value of another. Null drops it.
    void bindAttribute(NodeId node, const Attribute& attribute, const Attribute* value);
    void setIrVersion(std::int64_t version);
    /// For a function, or without one for the model.
    void setImports(FunctionId function, std::span<const OpsetImport> imports);
    void keepFunctions(const std::function<bool(FunctionId)>& keeps);
    /// Takes the place of the main graph and of any training.
    void makeMain(ScopeId scope);

    struct Result {
        std::shared_ptr<const Model> model; ///< Its weights are still those in the original's files.
        IdMap ids;
    };
    /// Uses the draft up. Throws Error and Cancelled.
    Result finish(const Progress& progress = {});

private:
    const Model& m_model;
    std::unique_ptr<DraftProtos> m_protos;
};

} // namespace scopelens
