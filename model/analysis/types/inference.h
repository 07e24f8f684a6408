#pragma once

#include "model/ir/small_value.h"
#include "model/onnx/rules/operator_rules.h"

#include <QStringList>

#include <map>
#include <set>
#include <span>

namespace scopelens {

/// What must be known to say which way an If goes, or when a Loop stops. Each includes those before it.
enum class Dependence : std::uint8_t { Constant, Shapes, Inputs, Iteration, Data };

/// What a shape or a value rests on, beyond the operators and the declared inputs. Only what is certain decides a
/// branch.
enum class Certainty : std::uint8_t {
    Certain,
    OrdinarySizes, ///< It holds unless some size is 0, or above 2^24.
    Declared,      ///< It follows from a declaration that nothing confirms.
};

inline constexpr const char* ordinarySizesText = "unless a size is 0 or above 2²⁴";

/// What inference has found out about a model. All of it holds in every run that succeeds, and in every iteration.
struct Inference {
    /// Many values share one.
    struct Entry {
        Type type;
        SmallValue value;
        Certainty certainty = Certainty::Certain; ///< Of the shape.
        bool lacksRule = false;                   ///< Something before it has no rule here, so a runtime may know more.

        /// Without a shape that only follows from a declaration.
        Type provenType() const { return certainty == Certainty::Declared ? withoutShape(type) : type; }
        bool operator==(const Entry&) const = default;
    };
    using EntryIndex = std::uint32_t;

    /// State that a body hands to its next iteration.
    struct Carried {
        ValueId input; ///< Of the body.
        EntryIndex initial = 0;
        EntryIndex in = 0;
        EntryIndex out = 0;
        EntryIndex second = 0; ///< What the first iteration makes of the initial value.
        std::vector<int> changingAxes;
        bool changesRank = false;
        bool certain = true; ///< Otherwise it may also change where that could not be followed.
    };

    /// Of an If, a Loop or a Scan.
    struct Verdict {
        Dependence dependsOn = Dependence::Data;
        ScopeId taken; ///< The branch that every run takes if it gets here.
        Dimension iterations;
        std::vector<Carried> carried;
        /// It is decided only as far as the inputs' dimensions with each of these names are equal, which no runtime
        /// checks.
        std::vector<std::string> equalDimensions;
    };

    /// The whole model, or the inside of one call.
    struct Visit {
        FunctionId function;
        ValueId first{0};
        std::vector<EntryIndex> entries; ///< For the values from `first` on.
        std::map<NodeId, Verdict> verdicts;
        std::set<ScopeId> unreachable;
        std::map<NodeId, std::size_t> calls; ///< Into `visits`.
    };

    /// A node that does not fit its operator or its operands.
    struct Fault {
        NodeId node;
        std::vector<NodeId> calls; ///< The first that lead there, outermost first.
        bool atEveryCall = true;   ///< Of the function that the node lies in.
        Violation violation;
        std::vector<EntryIndex> inputs;
        std::vector<int> operands; ///< Those whose shapes do not fit, where that is known.
        ScopeId branch;            ///< The innermost one around it that only some runs take.
        bool failsRuns = true;     ///< Some run can get there, and would stop.
        bool refused = true;       ///< ONNX's own inference meets it too, so it is found before any run.
    };

    /// A declaration that differs from what is computed.
    struct Contradiction {
        ValueId value;
        EntryIndex computed = 0;
        bool refused = true;
    };

    struct Retyping {
        Type type;
        bool breaksReader = false; ///< Some node or output after it needs the type that it has now.
    };

    std::vector<Entry> entries{Entry()}; ///< The first is unknown.
    /// The first is the whole model. There, a function has what holds at all its calls.
    std::vector<Visit> visits{Visit()};
    std::vector<Fault> faults; ///< In the order of a run.
    std::vector<Contradiction> contradictions;
    /// The values whose element types change if every declared type that conflicts with an operator's is dropped.
    std::map<ValueId, Retyping> retypings;
    QStringList notices;

    // `calls` lead into an opened function, outermost first.
    const Entry& at(ValueId value, std::span<const NodeId> calls = {}) const;
    /// Null for any other node, and where inference did not get there.
    const Verdict* verdictOf(NodeId owner, std::span<const NodeId> calls = {}) const;
    bool isReachable(ScopeId scope, std::span<const NodeId> calls = {}) const;
};

/// Whether the state changes where the body's declaration of it says that it does not.
bool changesDeclaredShape(const Model& model, const Inference::Carried& carried);

} // namespace scopelens
