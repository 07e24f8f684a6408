#include "model/rewrite/edit_steps.h"

#include "model/onnx/tensors/tensor_data.h"
#include "model/rewrite/copy.h"
#include "model/rewrite/folded_ifs.h"
#include "model/rewrite/renaming.h"
#include "model/rewrite/stale_declarations.h"

namespace scopelens {
namespace {

/// The declared type, with the sizes that are known now.
Type sharpened(const Type& declared, const Type& computed)
{
    if (!computed.shape || declared.kind != computed.kind)
        return declared;
    Type type = declared;
    if (!type.shape || type.shape->size() != computed.shape->size())
        type.shape = withoutFormulas(computed).shape;
    for (std::size_t axis = 0; type.shape && axis < type.shape->size(); ++axis) {
        const Dimension& known = (*computed.shape)[axis];
        if (known.size || (!known.symbol.empty() && known.kind == Dimension::Symbol::Name))
            (*type.shape)[axis] = known;
    }
    return type;
}

class Specializer {
public:
    Specializer(const Report& report, Draft& draft)
        : m_report(report), m_model(report.model()), m_draft(draft), m_folding(report), m_fresh(m_model)
    {}

    void run()
    {
        storeAssumedValues();
        for (const Inference::Contradiction& contradiction : m_report.inference.contradictions) {
            const Value& value = m_model[contradiction.value];
            m_draft.declare(value.scope, value.name,
                openedBy(value.declared, writableType(m_report.inference.entries[contradiction.computed])));
        }
        fixOutputShapes();
        chooseNames();
        for (const ScopeId scope : m_model.scopes.ids()) {
            if (m_folding.keeps(scope) && m_folding.destinationOf(scope) == scope)
                rebuild(scope);
        }
        m_draft.keepFunctions([&](FunctionId function) { return m_folding.keeps(m_model[function].body); });
    }

private:
    /// A graph with the branches that it takes in.
    struct Contents {
        std::vector<NodeId> nodes;
        std::vector<NodeId> named; ///< Those of the original, the graph's own first.
        std::vector<ValueId> initializers;
    };

    bool isAssumed(ValueId value) const
    {
        return m_report.assumed.integers.contains(value) || m_report.assumed.reals.contains(value);
    }
    bool isMoved(ValueId value) const { return m_folding.destinationOf(m_model[value].scope) != m_model[value].scope; }
    /// A node's unread results are still there.
    bool isDefined(ValueId id) const
    {
        const Value& value = m_model[id];
        if (value.node && !m_folding.branchFor(value.node))
            return m_folding.keeps(value.node);
        const bool staysInput = value.kind == ValueKind::Input && !isMoved(id) && !isAssumed(id)
            && !(value.tensor && m_model.irVersion < 4);
        return m_folding.keeps(id) || (staysInput && m_folding.keeps(value.scope));
    }
    std::string nameOf(ValueId value) const { return valueOr(m_newNames, value, std::string(m_model[value].name)); }

    void storeAssumedValues()
    {
        for (const auto& [input, integers] : m_report.assumed.integers)
            store(input, integers);
        for (const auto& [input, reals] : m_report.assumed.reals)
            store(input, reals);
    }

    template <class Number> void store(ValueId input, const std::vector<Number>& numbers)
    {
        const Type& type = m_report.inference.at(input).type;
        const auto dims = sizesOf(type);
        const auto tensor = dims ? TensorData::ofValues(type.element, *dims,
                                       [&](std::uint64_t index) { return static_cast<long double>(numbers.at(index)); })
                                 : std::nullopt;
        if (!tensor)
            throw noCopy(m_model,
                Text::name(m_model[input].name) + " cannot become a constant of the type " + typeName(type) + u'.');
        m_draft.setTensor(input, *tensor);
    }

    void fixOutputShapes()
    {
        for (std::size_t slot = 0; const ValueInfo& output : m_model[Model::main].outputs) {
            const ValueId value = m_report.names().result(Model::main, slot++);
            if (value && output.type.known())
                m_draft.declare(
                    Model::main, output.name, sharpened(output.type, m_report.inference.at(value).provenType()));
        }
    }

    /// What a branch returns takes the name of the If's output, and all else that moves out a name that is free.
    void chooseNames()
    {
        std::unordered_set<std::string_view> taken;
        for (const ValueId value : m_model.values.ids()) {
            if (isDefined(value) && !isMoved(value))
                taken.insert(m_model[value].name);
        }
        for (const ScopeId scope : m_model.scopes.ids()) {
            const NodeId owner = m_model[scope].owner;
            for (const ValueId output :
                m_folding.destinationOf(scope) == scope ? std::span<const ValueId>() : m_model[owner].outputs) {
                const ValueId returned = output && m_folding.keeps(output) ? m_folding.returnedFor(output) : ValueId();
                if (returned && m_model[returned].scope == scope && m_model[returned].node)
                    m_outputOf.try_emplace(returned, output);
            }
        }
        for (const ValueId value : m_model.values.ids()) {
            if (isDefined(value) && isMoved(value) && !m_outputOf.contains(value)
                && !taken.insert(m_model[value].name).second)
                m_newNames[value] = m_fresh.like(m_model[value].name);
        }
        std::unordered_set<std::string> inherited;
        for (const auto& [value, output] : m_outputOf) {
            ValueId outermost = output;
            while (m_outputOf.contains(outermost))
                outermost = m_outputOf.at(outermost);
            inherited.insert(m_newNames[value] = nameOf(outermost));
        }
        // An inherited name is defined earlier than it was, and so comes into sight of the bodies in its branch.
        for (const ValueId value : m_model.values.ids()) {
            if (isDefined(value) && !isMoved(value) && liesInFoldedBranch(m_model[value].scope)
                && inherited.contains(nameOf(value)))
                rename(value, m_fresh.like(m_model[value].name));
        }
        for (const auto& [value, name] : m_newNames)
            renameEverywhere(m_draft, *m_report.resolved, value, name);
    }

    void rename(ValueId value, const std::string& name)
    {
        m_newNames[value] = name;
        for (ValueId result = m_folding.returnedFor(value);
            result && m_outputOf.contains(result) && m_outputOf.at(result) == value;
            value = std::exchange(result, m_folding.returnedFor(result)))
            m_newNames[result] = name;
    }

    bool liesInFoldedBranch(ScopeId scope) const
    {
        while (scope && m_folding.destinationOf(scope) == scope)
            scope = m_model[scope].parent;
        return static_cast<bool>(scope);
    }

    void gather(ScopeId scope, Contents& contents)
    {
        const auto settle = [&](ValueId value) {
            const bool stays = isDefined(value) && !m_outputOf.contains(value);
            if (!stays || isMoved(value))
                m_draft.moveAnnotations(scope, m_model[value].name, stays ? m_folding.destinationOf(scope) : ScopeId());
        };
        for (const ValueId value : m_model[scope].inputs) {
            if (isAssumed(value) && !m_model[value].tensor && isDefined(value))
                contents.initializers.push_back(value);
        }
        for (const ValueId value : m_model[scope].initializers) {
            settle(value);
            if (isDefined(value))
                contents.initializers.push_back(value);
        }
        std::ranges::copy_if(m_model[scope].nodes, std::back_inserter(contents.named),
            [&](NodeId node) { return m_folding.keeps(node) && !m_folding.branchFor(node); });
        for (const NodeId node : m_model[scope].nodes) {
            for (const ValueId output : m_model[node].results())
                settle(output);
            if (m_folding.keeps(node) && m_folding.branchFor(node))
                inlineBranch(node, contents);
            else if (m_folding.keeps(node))
                contents.nodes.push_back(node);
        }
    }

    void inlineBranch(NodeId node, Contents& contents)
    {
        gather(m_folding.branchFor(node), contents);
        for (const ValueId output : m_model[node].outputs) {
            const ValueId returned = output && m_folding.keeps(output) ? m_folding.returnedFor(output) : ValueId();
            if (returned && valueOr(m_outputOf, returned) != output)
                contents.nodes.push_back(m_draft.addNode("Identity", {nameOf(returned)}, nameOf(output)));
        }
    }

    void rebuild(ScopeId scope)
    {
        Contents contents;
        gather(scope, contents);
        separateNodeNames(m_draft, m_model, m_fresh, contents.named);
        m_draft.setNodes(scope, contents.nodes);
        m_draft.setInitializers(scope, contents.initializers);

        std::vector<std::pair<ValueId, Type>> inputs;
        // Before IR 4, a graph lists its initializers among its inputs.
        const bool listsStored = m_model.irVersion < 4 && m_model[scope].kind != ScopeKind::Function;
        for (const ValueId input : m_model[scope].inputs) {
            if (isDefined(input) && (listsStored || !isAssumed(input)))
                inputs.emplace_back(input,
                    scope == Model::main ? sharpened(m_model[input].declared, m_report.inference.at(input).provenType())
                                         : Type());
        }
        for (const ValueId value : contents.initializers) {
            if (listsStored && isMoved(value))
                inputs.emplace_back(value, m_model[m_model[value].tensor].type);
        }
        m_draft.setInputs(scope, inputs);
    }

    const Report& m_report;
    const Model& m_model;
    Draft& m_draft;
    FoldedIfs m_folding;
    FreshNames m_fresh;
    std::map<ValueId, std::string> m_newNames;
    std::map<ValueId, ValueId> m_outputOf; ///< From a branch's result to the If's output whose name it takes.
};

} // namespace

void foldIfsInto(Draft& draft, const Report& report)
{
    Specializer(report, draft).run();
}

} // namespace scopelens
