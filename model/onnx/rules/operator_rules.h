#pragma once

#include "model/ir/model.h"
#include "model/support/progress.h"

#include <QString>
#include <chrono>
#include <unordered_map>

// What the ONNX library makes of one node. Its rules can crash or hang on a broken one, so they run in a helper.
namespace scopelens {

class HelperProcess;

/// One node, with its attribute references followed.
struct NodeQuestion {
    struct Operand {
        bool given = false;
        Type type;
        /// Its elements in the one list that suits its type, where all are known.
        std::optional<std::vector<std::int64_t>> integers;
        std::optional<std::vector<double>> reals;
    };

    const Node& node;
    std::optional<std::int64_t> opset;
    std::vector<std::pair<std::string_view, const Attribute*>> attributes;
    std::vector<Operand> inputs;
};

/// A way in which a node does not fit its operator.
struct Violation {
    enum class Kind : std::uint8_t {
        UnknownOperator, ///< `detail` is the first opset that has it, if there is one.
        Deprecated,      ///< `detail` is the opset that withdrew it.
        InputCount,      ///< `detail` is what is allowed, such as "2 to 3".
        OutputCount,
        BlankInput,
        BlankOneOfMany, ///< Of a variadic input.
        BlankOutput,
        UnknownAttribute,
        RepeatedAttribute,
        MissingAttribute,
        MistypedAttribute, ///< `detail` is the right type.
        Refused,           ///< For another reason, which `detail` gives in ONNX's words.
        InputType,         ///< `detail` lists the allowed types.
        OutputType,
        TiedTypes,   ///< Inputs that must have one type differ.
        Shapes,      ///< `detail` says why the rule fails.
        OneSizeOnly, ///< An open size of the inputs, `subject` where that has a name, must be the number `detail`.
    };

    Kind kind = Kind::Refused;
    int slot = -1;
    std::string subject; ///< The name of the attribute, or the schema's name for the slot.
    std::string detail;
};

struct NodeAnswer {
    /// False where ONNX does not know the domain, or the node uses something newer than it knows.
    bool judged = false;
    std::vector<Type> outputs; ///< Empty where nothing is known.
    std::vector<Violation> violations;
    std::vector<int> consulted; ///< The inputs whose elements the rule asked for.
};

/// By the serialized question.
using RuleAnswers = std::unordered_map<std::string, NodeAnswer>;

struct RuleOptions {
    QString helper = QStringLiteral("scopelens-infer");
    std::chrono::milliseconds limit = std::chrono::seconds(30); ///< For one node.
    RuleAnswers* shared = nullptr; ///< Between models that one thread infers in turn, since they mostly ask the same.
};

/// Use it on the thread that made it.
class OperatorRules {
public:
    OperatorRules(const Model& model, const RuleOptions& options, const Progress& progress);

    /// The answer lasts as long as this. A helper that fails gives an empty one. Throws only Cancelled.
    const NodeAnswer& ask(const NodeQuestion& question);
    /// Completes "The helper …"; empty where it never failed.
    const std::string& failure() const { return m_failure; }

private:
    const NodeAnswer& ask(const std::string& request);

    const Model& m_model;
    std::chrono::milliseconds m_limit;
    const Progress& m_progress;
    HelperProcess& m_helper;
    RuleAnswers m_own; ///< With the empty answers of failures, which are never shared.
    RuleAnswers& m_answers;
    std::string m_failure;
    int m_failures = 0;
};

} // namespace scopelens
