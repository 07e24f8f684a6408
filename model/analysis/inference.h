#pragma once

#include "model/onnx/rules/operator_rules.h"

#include <QStringList>

#include <map>
#include <set>
#include <span>

namespace scopelens {

/// What must be known to say which way an If goes, or when a Loop stops. Each includes those before it.
enum class Dependence : std::uint8_t { Constant, Shapes, Inputs, Iteration, Data };

/// What inference has found out about a model. All of it holds in every run that succeeds, and in every iteration.
struct Inference {
    /// Many values share one.
    struct Entry {
        Type type;
        std::string value;    ///< Of a small tensor, such as "[batch, seq, -1, ?]"; else empty.
        bool unruled = false; ///< Something before it has no rule here, so a runtime may know more.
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
        std::vector<NodeId> calls; ///< That lead there, outermost first.
        Misfit misfit;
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

    std::vector<Entry> entries{Entry()}; ///< The first is unknown.
    /// The first is the whole model. There, a function has what holds at all its calls.
    std::vector<Visit> visits{Visit()};
    std::vector<Fault> faults; ///< In the order of a run.
    std::vector<Contradiction> contradictions;
    QStringList notices;

    // `calls` lead into an opened function, outermost first.
    const Entry& at(ValueId value, std::span<const NodeId> calls = {}) const;
    /// Null for any other node, and where inference did not get there.
    const Verdict* verdictOf(NodeId owner, std::span<const NodeId> calls = {}) const;
    bool isReachable(ScopeId scope, std::span<const NodeId> calls = {}) const;
};

} // namespace scopelens
