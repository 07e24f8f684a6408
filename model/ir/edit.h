#pragma once

#include "model/ir/model.h"
#include <map>
#include <memory>

namespace scopelens {

class TensorData;

/// What applyEdits() can do to a copy of a model. `code` is an edit's name in JSON.
namespace edit {

struct SortNodes {
    static constexpr auto code = "sort-nodes";
    ScopeId scope;
    bool operator==(const SortNodes&) const = default;
};
struct ReturnThroughIdentity {
    static constexpr auto code = "add-identity";
    ReadId output;
    bool operator==(const ReturnThroughIdentity&) const = default;
};
/// With its reads.
struct RenameValue {
    static constexpr auto code = "rename-value";
    ValueId value;
    std::string name; ///< Empty for any that is free.
    bool operator==(const RenameValue&) const = default;
};
struct RenameNode {
    static constexpr auto code = "rename-node";
    NodeId node;
    bool operator==(const RenameNode&) const = default;
};
struct Redirect {
    static constexpr auto code = "redirect";
    ReadId read;
    ValueId value;
    bool operator==(const Redirect&) const = default;
};
/// An unknown type drops the value_infos.
struct Declare {
    static constexpr auto code = "declare";
    ScopeId scope;
    std::string name;
    Type type;
    bool operator==(const Declare&) const = default;
};
/// Opens the declared sizes that inference does not confirm, of the value and of what follows from it.
struct OpenShapes {
    static constexpr auto code = "open-shapes";
    ValueId value;
    bool operator==(const OpenShapes&) const = default;
};
/// Drops the declared type of the value, and those of what follows from it where they are wrong for the same reason.
struct DropStaleTypes {
    static constexpr auto code = "declare";
    ValueId value;
    bool operator==(const DropStaleTypes&) const = default;
};
/// Adds it where the node lacks it.
struct SetAttribute {
    static constexpr auto code = "set-attribute";
    NodeId node;
    Attribute attribute; ///< Of numbers or strings.
    bool operator==(const SetAttribute&) const = default;
};

/// Puts a Cast before one read.
struct CastOperand {
    static constexpr auto code = "add-cast";
    ReadId read;
    ElementType element;
    bool operator==(const CastOperand&) const = default;
};

/// Gives an input or an output of the model another element type, and the graph the old one through a Cast.
struct CastBorder {
    static constexpr auto code = "set-type";
    ValueId value;
    ElementType element;
    bool operator==(const CastBorder&) const = default;
};

/// Gives one node a list of sizes of its own.
struct StoreShape {
    static constexpr auto code = "store-shape";
    ReadId read;
    std::vector<std::int64_t> sizes;
    std::map<std::size_t, std::int64_t> copied; ///< From a position to the axis of the node's first input that has it.
    bool operator==(const StoreShape&) const = default;
};

/// Of a weight or a Constant. An input of the model becomes a constant.
struct SetTensor {
    static constexpr auto code = "set-value";
    ValueId value;
    std::shared_ptr<const TensorData> tensor;
    bool operator==(const SetTensor&) const = default;
};

/// Hands the value out through all that is around it, as the model's last output.
struct Expose {
    static constexpr auto code = "expose";
    ValueId value;
    std::vector<NodeId> calls; ///< That lead into its function, outermost first.
    bool operator==(const Expose&) const = default;
};

/// Makes it a Loop, whose state may change its shape.
struct ScanToLoop {
    static constexpr auto code = "scan-to-loop";
    NodeId node;
    bool operator==(const ScanToLoop&) const = default;
};

/// Its readers read its first input.
struct Bypass {
    static constexpr auto code = "bypass";
    NodeId node;
    bool operator==(const Bypass&) const = default;
};

/// Of the model, with all that only it needed.
struct DropOutput {
    static constexpr auto code = "drop-output";
    int slot = 0;
    bool operator==(const DropOutput&) const = default;
};

struct SetIrVersion {
    static constexpr auto code = "set-ir-version";
    std::int64_t version = 0;
    bool operator==(const SetIrVersion&) const = default;
};

/// Unrolls a Loop or a Scan, or computes both branches of an If and picks with Where.
struct Flatten {
    static constexpr auto code = "flatten";
    NodeId node;
    bool operator==(const Flatten&) const = default;
};

/// To a function, or without one to the model.
struct AddImport {
    static constexpr auto code = "add-import";
    FunctionId function;
    OpsetImport opset;
    bool operator==(const AddImport&) const = default;
};
struct DropInput {
    static constexpr auto code = "drop-input";
    ValueId value;
    bool operator==(const DropInput&) const = default;
};
struct DropInitializer {
    static constexpr auto code = "drop-initializer";
    ValueId value;
    bool operator==(const DropInitializer&) const = default;
};
/// Adds blank slots, or drops the last ones.
struct ResizeSlots {
    static constexpr auto code = "resize-slots";
    NodeId node;
    int inputs = 0;
    int outputs = 0;
    bool operator==(const ResizeSlots&) const = default;
};
/// Makes some nodes of one scope the main graph. Stored values come along, and all else that they read becomes an
/// input.
struct Extract {
    static constexpr auto code = "extract";
    ScopeId scope;
    std::vector<NodeId> calls;   ///< That lead into its function, outermost first, or none.
    std::vector<NodeId> nodes;   ///< In file order.
    std::vector<ValueId> inputs; ///< Those that stay inputs, even where they are stored or unread.
    std::vector<ValueId> outputs;
    bool operator==(const Extract&) const = default;
};
/// Stores the report's assumptions, replaces each If that they decide by its branch, and drops what is then dead.
struct FoldIfs {
    static constexpr auto code = "fold-ifs";
    bool operator==(const FoldIfs&) const = default;
};

} // namespace edit

using Edit = std::variant<edit::SortNodes, edit::ReturnThroughIdentity, edit::RenameValue, edit::RenameNode,
    edit::Redirect, edit::Declare, edit::OpenShapes, edit::DropStaleTypes, edit::SetAttribute, edit::CastOperand,
    edit::CastBorder, edit::StoreShape, edit::SetTensor, edit::Expose, edit::ScanToLoop, edit::Bypass, edit::DropOutput,
    edit::SetIrVersion, edit::Flatten, edit::AddImport, edit::DropInput, edit::DropInitializer, edit::ResizeSlots,
    edit::Extract, edit::FoldIfs>;

inline const char* editName(const Edit& edit)
{
    return std::visit([](const auto& each) { return each.code; }, edit);
}

} // namespace scopelens
