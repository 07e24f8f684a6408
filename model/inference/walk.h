#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/bindings.h"
#include "model/analysis/types/inference.h"
#include "model/inference/declarations.h"
#include "model/inference/node_inference.h"

namespace scopelens::inference {

struct WalkOptions {
    bool onnxOnly = false;                ///< It knows what ONNX's own inference would, and believes every declaration.
    bool computedTypes = false;           ///< A declared element type gives way where it conflicts with an operator's.
    std::set<std::string> unrelatedNames; ///< The inputs' dimensions with these names need not be equal.
};

/// Goes through a model as a run would, with facts in place of tensors. It takes both branches of an If, enters a
/// function at each call, and repeats a Loop's body until its facts hold for every iteration.
class Walk {
public:
    Walk(const ResolvedModel& resolved, const Types& declared, const AssumedInputs& assumed, OperatorRules& rules,
        const Progress& progress, const WalkOptions& options = {});

    /// Its functions have entries only in their calls' visits.
    Inference run();
    /// Whether some call was not entered, so that the others say nothing of the function as a whole.
    bool skippedCall() const { return m_skippedCall; }

private:
    /// Under which conditions the walk is where it is.
    struct Path {
        bool reachable = true;
        ScopeId branch; ///< The innermost that only some runs take.
        int guards = 0; ///< The branches and bodies around that need not run.
        int loops = 0;
    };

    /// How a carried value is known to differ from its initial one.
    struct Widening {
        std::map<std::size_t, Sizes::Origin> axes;
        std::optional<Sizes::Origin> rank;
        bool elements = false;
        bool lacksRule = false;
        Sources valueSources;
        Sources shapeSources;

        bool operator==(const Widening&) const = default;
    };

    /// One Loop, Scan or SequenceMap while it is inferred.
    struct Iteration;

    // In walk.cpp.
    const Fact& factOf(ReadId read) const { return m_facts[idOf(read)]; }
    FactId idOf(ReadId read) const;
    Inference::Visit& visit() { return m_result.visits[m_visit]; }
    void define(ValueId value, FactId fact);
    void visitScope(ScopeId scope, std::span<const FactId> inputs);
    void visitGuarded(ScopeId scope, std::span<const FactId> inputs, Path path);
    void visitUnbound(ScopeId scope);
    void joinWithKernel(NodeId call, std::span<const FactId> inputs, std::vector<FactId>& outputs);
    void visitNode(NodeId node);
    std::optional<Attributes> attributesOf(const Node& node) const;
    void addFaults(NodeId node, const NodeResult& result, std::span<const FactId> inputs);
    std::vector<FactId> visitCall(NodeId call, FunctionId function, std::span<const FactId> inputs);
    std::vector<FactId> visitIf(NodeId node, const Attributes& attributes);
    Inference::Entry entryOf(const Fact& fact) const;

    // In walk_loops.cpp.
    std::vector<FactId> visitIterations(NodeId node, const Attributes& attributes);
    Fact initialOf(Iteration& iteration, const Binding& row);
    Fact widened(Fact initial, const Widening& widening);
    Widening wideningOf(Widening widening, const Fact& in, const Fact& out) const;
    bool mayHaveOtherRank(ReadId read, std::size_t rank, int depth);
    bool visitBodyOnce(Iteration& iteration, std::vector<Widening>& widenings);
    void countIterations(Iteration& iteration);
    Fact resultOf(Iteration& iteration, const Binding& row);

    const ResolvedModel& m_resolved;
    const Model& m_model;
    const Names& m_names;
    const Progress& m_progress;
    const bool m_onnxOnly;
    const bool m_computedTypes;
    FactPool m_facts;
    Sizes m_sizes;
    Declarations m_declarations;
    NodeInference m_nodes;
    std::map<ScopeId, std::vector<NodeId>> m_orders; ///< Of the scopes whose file order will not do.
    Table<FunctionId, std::pair<ValueId, ValueId>> m_valuesOf;

    Inference m_result;
    Table<ValueId, FactId> m_current; ///< None for the parameter of an input that a call leaves out.
    std::size_t m_visit = 0;
    std::vector<NodeId> m_calls;
    Table<FunctionId, bool> m_running;
    Path m_path;
    /// Kept from one pass of an outer loop to the next, or nested loops would take exponential time.
    std::map<std::pair<std::size_t, NodeId>, std::vector<Widening>> m_widenings;
    std::map<std::pair<std::size_t, NodeId>, Formula> m_iterations;
    std::vector<int> m_guardsOfFaults;
    std::map<std::pair<ValueId, std::size_t>, FactId> m_contradictions; ///< By the value and the visit.
    int m_level = 0;
    std::size_t m_visitedNodes = 0;
    std::size_t m_nodesInCalls = 0;
    bool m_skippedCall = false;
    bool m_beyondLimit = false;
};

Dependence dependenceOf(Sources sources);

} // namespace scopelens::inference
