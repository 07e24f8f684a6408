#pragma once

#include "model/ir/ids.h"
#include "model/ir/model.h"

#include <cstdint>
#include <future>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the linked ONNX library knows. Any thread may ask. The first schema takes some tens of milliseconds.
namespace scopelens {

struct OperatorSchema {
    enum class Arity : std::uint8_t { Single, Optional, Variadic };

    struct Parameter {
        std::string name;
        std::string doc;
        std::string type; ///< A constraint's name such as "T", or a type such as "tensor(int64)".
        Arity arity = Arity::Single;
        bool homogeneous = true; ///< Whether all values of a variadic parameter have one type.
    };
    struct Attribute {
        std::string name;
        std::string doc;
        std::string type; ///< Such as "ints".
        bool required = false;
        std::optional<scopelens::Attribute> defaultValue;
    };
    struct Constraint {
        std::string name;
        std::string doc;
        std::vector<std::string> types;
    };

    std::string name;
    std::string domain;
    int sinceVersion = 0;
    bool deprecated = false;
    std::string doc; ///< Markdown.
    std::vector<Parameter> inputs;
    std::vector<Parameter> outputs;
    std::vector<Attribute> attributes;
    std::vector<Constraint> constraints;

    /// The parameter that a node's slot belongs to; null where there is none.
    const Parameter* input(std::size_t slot) const;
    const Parameter* output(std::size_t slot) const;
};

/// The newest schema up to this opset. Where the opset is above highestOpset(), it may be out of date.
std::optional<OperatorSchema> findSchema(std::string_view domain, std::string_view opType, std::int64_t opset);
/// The version that the node's function, or else the model, imports for the node's domain.
std::optional<std::int64_t> opsetOf(const Model& model, NodeId node);
/// For opsetOf(), or the newest where the model imports nothing, as a bare graph does. Absent for a call.
std::optional<OperatorSchema> findSchema(const Model& model, NodeId node);

/// Such as "1.22.0".
std::string onnxVersion();
std::int64_t onnxIrVersion();
/// Absent for a domain that ONNX does not define. Quick.
std::optional<std::int64_t> highestOpset(std::string_view domain);

/// Pays for the first schema now, so that a later look does not wait.
std::future<void> loadSchemasInBackground();

} // namespace scopelens
