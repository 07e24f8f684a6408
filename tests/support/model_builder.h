#pragma once

#include "model/report/report.h"

#include <string>
#include <variant>
#include <vector>

// Models written as plain structs, for tests and benchmarks.
namespace scopelens::test {

struct ValueSpec {
    std::string name;
    std::string type = "float32[2]"; ///< As typeText() prints a tensor or a sequence; empty for none.
    std::string doc;
    std::string externalFile; ///< Of an initializer; it otherwise holds zeros.
    std::string lastBytes;    ///< In place of the last of those zeros.
};

struct NodeSpec;

struct GraphSpec {
    std::vector<ValueSpec> inputs;
    std::vector<ValueSpec> initializers;
    std::vector<NodeSpec> nodes;
    std::vector<ValueSpec> outputs;
    std::vector<ValueSpec> valueInfos;
};

/// The name of an attribute of the enclosing function.
struct Reference {
    std::string name;
};

struct AttributeSpec {
    std::string name;
    std::variant<std::monostate, int, std::string, std::vector<std::int64_t>, GraphSpec, std::vector<GraphSpec>,
        Reference>
        value;
};

struct NodeSpec {
    std::string opType;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::string name;
    std::vector<AttributeSpec> attributes;
    std::string domain;
};

struct FunctionSpec {
    std::string name;
    GraphSpec body;                        ///< Without initializers. Its types are not written.
    std::vector<AttributeSpec> attributes; ///< Those with a value have it as their default.
    std::string domain = "local";
};

struct TrainingSpec {
    GraphSpec algorithm;
    Properties updateBindings;
};

struct ModelSpec {
    GraphSpec graph;
    std::vector<FunctionSpec> functions;
    std::vector<TrainingSpec> training;
    /// For the model and every function.
    std::vector<OpsetImport> opsets{{"", 17}, {"local", 1}, {"custom", 1}, {"com.microsoft", 1}};
    std::int64_t irVersion = 8;
    std::string producer;
    Properties metadata;
};

NodeSpec ifNode(std::string condition, std::vector<std::string> outputs, GraphSpec then, GraphSpec otherwise,
    std::string name = {});
/// A graph whose one output is a copy of `read`.
GraphSpec returning(const std::string& read, const std::string& output = "r", const std::string& type = "float32[2]");

/// Main, the functions and all graphs in them. Without training or defaults, a graph's position is its ScopeId.
std::vector<GraphSpec*> graphsOf(ModelSpec& model);

/// Binary ONNX.
std::string serialize(const ModelSpec& model);
/// Throws where the file cannot be written.
void writeModel(const ModelSpec& model, const QString& path);
std::shared_ptr<const ResolvedModel> resolve(const ModelSpec& model);
/// Of a file in any form.
std::shared_ptr<const ResolvedModel> resolve(const QString& path);

} // namespace scopelens::test
