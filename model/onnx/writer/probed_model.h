#pragma once

#include "model/ir/model.h"
#include "model/support/progress.h"

namespace scopelens {

/// The two operators that scopelens-run gives to ONNX Runtime, and how the names of all other nodes begin.
namespace probing {
inline constexpr auto domain = "scopelens";
inline constexpr auto enter = "Enter";
inline constexpr auto probe = "Probe";
inline constexpr auto nodePrefix = "scopelens#";
} // namespace probing

using InstanceId = Id<struct InstanceTag>;

/// A scope as it is run: inside a function there is one for each way of calling it.
struct Instance {
    ScopeId scope;
    std::vector<NodeId> calls;
    InstanceId parent;
    NodeId owner;          ///< Or the call.
    bool iterates = false; ///< It is the body of a Loop, a Scan or the like.
};

/// What the numbers in a probed model stand for.
struct ProbePlan {
    struct Probe {
        enum class Kind : std::uint8_t { Tensor, Length, Item, Presence };
        InstanceId instance;
        ValueId value;
        Kind kind = Kind::Tensor;
    };

    Table<InstanceId, Instance> instances; ///< Each after its parent.
    std::vector<Probe> probes;             ///< In the order of the nodes.
    std::vector<std::pair<InstanceId, NodeId>> nodes;
    std::vector<NodeId> closedCalls; ///< Those that are left to the runtime, and so not seen into.
};

/// What only the analyses know.
struct ProbeChoices {
    /// Null for a value that gets no probe. One of unknown type is taken for a tensor.
    std::function<const Type*(ValueId, const Instance&)> typeOf;
    /// What a reference to a function's attribute amounts to; null for nothing.
    std::function<const Attribute*(const Attribute&, const Instance&)> attributeOf;
    bool roundsFloat16 = true;
};

// Both give binary ONNX that names its weights by their paths from the root, and throw Error.
std::string probedModel(const Model& model, const ProbeChoices& choices, ProbePlan& plan, const Progress& progress);
std::string plainModel(const Model& model);

} // namespace scopelens
