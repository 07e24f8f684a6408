#include "model/rewrite/edit_steps.h"

#include "model/analysis/names/calls.h"
#include "model/rewrite/copy.h"
#include "model/rewrite/renaming.h"

#include <set>
#include <unordered_set>

namespace scopelens {
namespace {

class Extractor {
public:
    Extractor(const Report& report, const edit::Extract& part, Draft& draft)
        : m_report(report), m_model(report.model()), m_part(part), m_draft(draft), m_fresh(m_model),
          m_function(m_model[m_part.scope].function)
    {}

    void run()
    {
        if (m_part.outputs.empty())
            throw noCopy(m_model, "This part has no outputs, so it would be no model.");

        for (const NodeId node : m_part.nodes)
            m_inside.insert(m_model[node].outputs.begin(), m_model[node].outputs.end());
        for (const ValueId input : m_part.inputs) {
            if (!blankIfOmitted(input))
                m_inputs.emplace_back(input, typeAtBorder(input));
            m_known.insert(input);
        }
        for (const NodeId node : m_part.nodes) {
            for (const ValueId value : neededBy(node))
                bring(value);
        }
        for (const ValueId output : m_part.outputs)
            bring(output);
        extend(m_nodes, m_part.nodes);
        for (const NodeId node : std::vector(m_nodes))
            visit(node, m_function);
        separateNodeNames(m_draft, m_model, m_fresh, std::vector(m_nodes.rbegin(), m_nodes.rend()));
        store();
    }

private:
    std::vector<ValueId> neededBy(NodeId node) const { return neededValues(m_model, m_report.names(), node); }

    /// Exporters share equal weights through an Identity, and quantizers store them behind a DequantizeLinear.
    bool isStored(ValueId id, int depth = 0) const
    {
        constexpr int deepest = 4;
        const NodeId node = m_model[id].node;
        if (m_model[id].tensor || !node || m_model[node].is("Constant"))
            return m_model[id].tensor || node;
        return depth < deepest && (m_model[node].is("Identity") || m_model[node].is("DequantizeLinear"))
            && std::ranges::all_of(
                neededBy(node),
                [&](ValueId input) { return !contains(m_part.inputs, input) && isStored(input, depth + 1); });
    }

    void bring(ValueId id)
    {
        if (m_inside.contains(id) || !m_known.insert(id).second || blankIfOmitted(id))
            return;
        const Value& value = m_model[id];
        if (!isStored(id)) {
            m_inputs.emplace_back(id, typeAtBorder(id));
        } else if (value.node) {
            for (const ValueId input : neededBy(value.node))
                bring(input);
            m_nodes.push_back(value.node);
            m_inside.insert(id);
        } else {
            m_initializers.push_back(id);
            // A default stays one that callers can override, and before IR 4 every initializer is listed so.
            if (value.kind == ValueKind::Input || m_model.irVersion < 4)
                m_defaults.emplace_back(id, value.declared.known() ? Type() : m_model[value.tensor].type);
        }
    }

    /// For an optional input of the function that the call leaves out.
    bool blankIfOmitted(ValueId id)
    {
        const Value& value = m_model[id];
        if (value.node || m_model[value.scope].kind != ScopeKind::Function || m_part.calls.empty())
            return false;
        const auto arguments = m_model[m_part.calls.back()].inputs;
        if (value.slot < std::ssize(arguments) && !arguments[value.slot].empty())
            return false;
        for (const ReadId read : m_report.names().readsOf(id))
            setRead(m_draft, m_report.names()[read], {});
        return true;
    }

    Type typeAtBorder(ValueId value) const
    {
        Type type = borderType(m_report, value, m_part.calls);
        const bool isTensor = type.kind == Type::Kind::Tensor;
        const bool typed = type.known() && !(isTensor && type.element == ElementType::Undefined);
        if (typed && (!isTensor || type.shape))
            return type;
        throw noCopy(m_model,
            Text("The %1 of %2 is unknown, and a model must declare it for each input and output. "
                 "Assume the shapes of the model's inputs, or take a part with another border.")
                .arg(typed ? "rank" : "type", Text::name(m_model[value].name)));
    }

    /// Notes what the node needs, and gives it the attributes of the call where it leaves its function.
    void visit(NodeId id, FunctionId leaves)
    {
        const Node& node = m_model[id];
        m_domains.emplace(node.domain);
        for (const Attribute& attribute : node.attributes) {
            if (!leaves || attribute.reference.empty())
                continue;
            const Attribute* value = appliedAttribute(m_model, leaves, attribute.reference, m_part.calls).value;
            m_draft.bindAttribute(id, attribute, value);
            if (const auto* passed = value ? std::get_if<std::vector<ScopeId>>(&value->data) : nullptr) {
                for (const ScopeId graph : *passed)
                    visit(graph, {});
            }
        }
        for (const ScopeId graph : node.bodies)
            visit(graph, leaves);
        for (const FunctionId function : functionsMeantBy(m_model, id)) {
            if (m_functions.insert(function).second)
                m_unvisited.push_back(m_model[function].body);
        }
    }

    void visit(ScopeId scope, FunctionId leaves)
    {
        for (const NodeId node : m_model[scope].nodes)
            visit(node, leaves);
        for (const ScopeId child : m_model[scope].children) {
            if (m_model[child].kind == ScopeKind::FunctionDefault)
                visit(child, {});
        }
    }

    void storeImports()
    {
        while (!m_unvisited.empty()) {
            const ScopeId body = takeLast(m_unvisited);
            visit(body, {});
        }
        m_draft.keepFunctions([&](FunctionId function) { return m_functions.contains(function); });
        std::vector<OpsetImport> offered = m_function ? m_model[m_function].opsets : std::vector<OpsetImport>();
        const auto ofModel = offered.insert(offered.end(), m_model.opsets.begin(), m_model.opsets.end());
        // Of two imports of one domain, the higher counts.
        std::ranges::stable_sort(offered.begin(), ofModel, std::greater(), &OpsetImport::version);
        std::ranges::stable_sort(ofModel, offered.end(), std::greater(), &OpsetImport::version);
        const std::vector<OpsetImport> imports =
            filtered(offered, [&](const OpsetImport& opset) { return m_domains.erase(opset.domain) > 0; });
        m_draft.setImports({}, imports);
    }

    void store()
    {
        const ScopeId scope = m_part.scope;
        std::vector<ValueInfo> outputs;
        std::unordered_set<ValueId> returned;
        for (const ValueId value : m_part.outputs) {
            std::string name(m_model[value].name);
            if (!returned.insert(value).second) {
                const std::string repeated = std::exchange(name, m_fresh.like(name));
                m_nodes.push_back(m_draft.addNode("Identity", {repeated}, name));
            }
            outputs.push_back({name, typeAtBorder(value)});
        }
        std::unordered_set<std::string_view> annotated;
        for (const ValueId value : m_inside) {
            if (value && !returned.contains(value))
                annotated.insert(m_model[value].name);
        }
        for (const ValueInfo& info : m_model[scope].valueInfos) {
            if (!annotated.contains(info.name))
                m_draft.moveAnnotations(scope, info.name);
        }
        extend(m_inputs, m_defaults);
        m_draft.setInputs(scope, m_inputs);
        m_draft.setInitializers(scope, m_initializers);
        m_draft.setNodes(scope, m_nodes);
        m_draft.setOutputs(scope, outputs);
        storeImports();
        m_draft.makeMain(scope);
    }

    const Report& m_report;
    const Model& m_model;
    const edit::Extract& m_part;
    Draft& m_draft;
    FreshNames m_fresh;
    FunctionId m_function; ///< That the part lies in.

    std::unordered_set<ValueId> m_inside; ///< Made by the copy's nodes.
    std::unordered_set<ValueId> m_known;
    std::vector<std::pair<ValueId, Type>> m_inputs;
    std::vector<std::pair<ValueId, Type>> m_defaults;
    std::vector<ValueId> m_initializers;
    std::vector<NodeId> m_nodes;
    std::set<FunctionId> m_functions;
    std::vector<ScopeId> m_unvisited;
    std::set<std::string> m_domains{""};
};

} // namespace

void extractInto(Draft& draft, const Report& report, const edit::Extract& part)
{
    Extractor(report, part, draft).run();
}

} // namespace scopelens
