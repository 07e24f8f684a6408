#pragma once

#include "model/ir/ids.h"
#include "model/ir/operators.h"
#include "model/ir/tensor_ref.h"
#include "model/ir/type.h"
#include "model/support/overloaded.h"

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Every string here holds the file's bytes, which need not be UTF-8. Show them through plainText().
// Those of nodes and values are views, which last as long as the model.
namespace scopelens {

struct Property {
    std::string key;
    std::string value;
};
using Properties = std::vector<Property>;

struct OpsetImport {
    std::string domain; ///< Empty for the default domain, also where the file says "ai.onnx".
    std::int64_t version = 0;

    bool operator==(const OpsetImport&) const = default;
};

enum class ValueKind : std::uint8_t { Input, Initializer, SparseInitializer, NodeOutput };

/// One definition of a name. An input with an initializer is one Value, of kind Input, with a tensor.
struct Value {
    std::string_view name;
    ScopeId scope;
    ValueKind kind = ValueKind::NodeOutput;
    NodeId node;     ///< The producer of a node output.
    int slot = 0;    ///< Among the scope's inputs or initializers, or the node's outputs.
    TensorId tensor; ///< An initializer, an input's default, or the tensor of a Constant node.
    Type declared;   ///< By the input, or else by an output or value_info of the same scope.
    std::string_view doc;
};

/// A graph output or a value_info: it mentions a name and defines nothing.
struct ValueInfo {
    std::string name;
    Type type;
    std::string doc;
};

struct Attribute {
    /// A single value is a list of one. There is no data where the attribute only refers to another.
    using Data = std::variant<std::monostate, std::vector<std::int64_t>, std::vector<float>, std::vector<std::string>,
        std::vector<TensorId>, std::vector<ScopeId>, std::vector<Type>>;

    std::string name;
    std::string reference; ///< ref_attr_name: the attribute of the enclosing function that gives the value.
    bool isList = false;
    Data data;
    bool malformed = false; ///< It states no type, or also holds data of another.

    static Attribute integer(std::string key, std::int64_t number)
    {
        return {.name = std::move(key), .data = std::vector{number}};
    }
    static Attribute integers(std::string key, std::vector<std::int64_t> numbers)
    {
        return {.name = std::move(key), .isList = true, .data = std::move(numbers)};
    }
    bool operator==(const Attribute&) const = default;

    template <class Visit> void forEachItem(const Visit& visit) const
    {
        std::visit(
            Overloaded{[](std::monostate) {}, [&](const auto& items) { std::ranges::for_each(items, visit); }}, data);
    }
    /// The first item, or null where the attribute holds none of this type.
    template <class Item> const Item* first() const
    {
        const auto* items = std::get_if<std::vector<Item>>(&data);
        return items && !items->empty() ? &items->front() : nullptr;
    }
};

struct Node {
    std::string_view name;
    std::string_view opType;
    std::string_view domain; ///< Empty for the default domain.
    std::string_view overload;
    OperatorInfo info;
    ScopeId scope;
    int position = 0;                         ///< In its scope, in file order.
    std::span<const std::string_view> inputs; ///< An empty name is an omitted slot.
    std::span<const ValueId> outputs;         ///< None for an omitted slot.
    std::vector<Attribute> attributes;
    std::vector<ScopeId> bodies; ///< The graphs of all its attributes, in file order.
    FunctionId callee;           ///< The model-local function with this domain, type and overload.
    std::string_view doc;
    Properties metadata;

    bool is(std::string_view standardOp) const { return domain.empty() && opType == standardOp; }
    bool has(Trait trait) const { return info.has(trait); }
    bool isControlFlow() const { return is("If") || is("Loop") || is("Scan"); }
    /// The outputs that are not omitted.
    auto results() const { return outputs | std::views::filter(&ValueId::operator bool); }
    ValueId firstResult() const { return results().empty() ? ValueId() : results().front(); }
    /// An item of an attribute of integers.
    std::int64_t integer(std::string_view attributeName, std::int64_t otherwise, std::size_t index = 0) const
    {
        const Attribute* found = attribute(attributeName);
        const auto* items = found ? std::get_if<std::vector<std::int64_t>>(&found->data) : nullptr;
        return items && index < items->size() ? (*items)[index] : otherwise;
    }
    const Attribute* attribute(std::string_view attributeName) const
    {
        return findIf(attributes, [&](const Attribute& candidate) { return candidate.name == attributeName; });
    }
};

enum class ScopeKind : std::uint8_t {
    Main,
    Body,
    Function,
    FunctionDefault,
    TrainingInitialization,
    TrainingAlgorithm
};

struct Scope {
    ScopeKind kind = ScopeKind::Main;
    ScopeId parent;                    ///< None for main and for a function.
    NodeId owner;                      ///< Of a body.
    FunctionId function;               ///< The function that this scope is, or lies in.
    int depth = 0;                     ///< The number of its ancestors.
    std::string attribute;             ///< That holds a body or a function's default.
    int index = -1;                    ///< In a list of graphs, or among the training entries; else -1.
    std::string name;                  ///< The graph's own name, which need not be unique.
    std::vector<ValueId> inputs;       ///< Every slot has a value, even one with an empty name.
    std::vector<ValueId> initializers; ///< Dense, then sparse; one that is an input too has the input's id.
    std::vector<NodeId> nodes;
    std::vector<ValueInfo> outputs;
    std::vector<ValueInfo> valueInfos;
    /// From the name of a scale or a zero point to what it is and the tensor that it belongs to.
    std::multimap<std::string, Property, std::less<>> quantizationParameters;
    std::vector<ScopeId> children;
    std::string doc;
    Properties metadata;
};

struct Function {
    std::string domain;
    std::string name;
    std::string overload;
    ScopeId body;
    std::vector<Attribute> attributes; ///< Those without a default have no data.
    std::vector<OpsetImport> opsets;
    std::vector<NodeId> calls;
};

struct Training {
    ScopeId initialization; ///< Either graph may be absent.
    ScopeId algorithm;
    Properties initializationBindings; ///< From an initializer's name to an output's.
    Properties updateBindings;
};

/// What an .ort file stores about a node, beyond ONNX.
struct RuntimeNode {
    std::string provider;
    std::uint32_t index = 0; ///< The runtime's number for it in its graph.
    std::vector<std::string> implicitInputs;
};

/// Whose conventions a file follows, where they differ from ONNX's.
enum class Dialect : std::uint8_t {
    Onnx,
    Ort,
    Glow,
    GlowWithSaves, ///< A Save is an Identity node of its own, and not folded into the node before it.
};

/// The bytes that a model was read from. Only model/onnx can look inside.
struct ModelSource;

/// Never changes once read. Scopes are numbered in file order, depth first, so the scopes inside one
/// follow it directly: main and its bodies, the training graphs, then each function.
struct Model {
    static constexpr ScopeId main{0};

    std::string path;
    std::string member; ///< Its name in an archive of several models; else empty.
    Dialect dialect = Dialect::Onnx;
    std::int64_t irVersion = 0;
    std::string producer;
    std::string producerVersion;
    std::string domain;
    std::int64_t version = 0;
    std::string doc;
    std::vector<OpsetImport> opsets;
    Properties metadata;

    Table<ScopeId, Scope> scopes;
    Table<NodeId, Node> nodes;
    Table<ValueId, Value> values;
    Table<TensorId, TensorRef> tensors;
    Table<FunctionId, Function> functions;
    std::vector<Training> training;
    Table<NodeId, RuntimeNode> runtimeNodes; ///< Only of an .ort file.

    std::vector<std::string> notices; ///< What the user should know about how the file was read.
    std::shared_ptr<const ModelSource> source;

    bool isOrt() const { return dialect == Dialect::Ort; }
    bool isGlow() const { return dialect == Dialect::Glow || dialect == Dialect::GlowWithSaves; }
    /// Of a function, or without one of the model.
    const std::vector<OpsetImport>& importsOf(FunctionId function) const
    {
        return function ? functions[function].opsets : opsets;
    }

    const Scope& operator[](ScopeId id) const { return scopes[id]; }
    const Node& operator[](NodeId id) const { return nodes[id]; }
    const Value& operator[](ValueId id) const { return values[id]; }
    const TensorRef& operator[](TensorId id) const { return tensors[id]; }
    const Function& operator[](FunctionId id) const { return functions[id]; }
};

} // namespace scopelens
