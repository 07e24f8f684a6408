// Types that disagree.
#include "model/analysis/bindings.h"
#include "model/checks/checker.h"
#include "model/ir/labels.h"
#include "model/onnx/schemas.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace scopelens {
namespace {

using Kind = Binding::Kind;

bool disagree(ElementType left, ElementType right)
{
    return left != right && left != ElementType::Undefined && right != ElementType::Undefined;
}

QString text(ElementType element)
{
    return plainText(elementName(element));
}

/// One of several slots that must have one element type.
struct End {
    Element element;
    ValueId value;
};

class TypeChecks {
public:
    explicit TypeChecks(Checker& checker) : m_checker(checker), m_model(checker.model), m_names(checker.names) {}

    void run()
    {
        for (const ScopeId scope : m_model.scopes.ids()) {
            checkInitializers(scope);
            checkAnnotations(scope);
        }
        for (const NodeId node : m_model.nodes.ids()) {
            if (m_model[node].callee || !m_model[node].bodies.empty())
                checkOwner(node);
        }
        NodeId last;
        for (const Inference::Fault& fault : m_checker.inference.faults) {
            if (fault.misfit.kind == Misfit::Kind::TiedTypes && std::exchange(last, fault.node) != fault.node)
                checkTies(fault.node);
        }
        for (const Inference::Contradiction& contradiction : m_checker.inference.contradictions)
            checkResult(contradiction.value, elementOf(m_checker.inference.entries[contradiction.computed].type));
    }

private:
    ElementType element(ValueId value) const
    {
        return value ? elementOf(m_checker.types[value].type) : ElementType::Undefined;
    }
    End end(ReadId read) const { return {read, m_names[read].value}; }

    Place placeOf(const End& end) const
    {
        const auto* read = std::get_if<ReadId>(&end.element);
        return read ? m_checker.at(*read) : m_checker.at(end.value);
    }

    QString describe(const End& end) const
    {
        const auto* read = std::get_if<ReadId>(&end.element);
        return QStringLiteral("%1 (%2) is %3")
            .arg(ticked(m_model[end.value].name),
                read ? readerText(m_model, m_names[*read]) : m_checker.text(end.value), text(element(end.value)));
    }

    /// Reports the first two ends that disagree, and says whether there were any.
    bool requireOneType(const std::vector<End>& ends, const std::function<QString()>& rule)
    {
        const auto first =
            std::ranges::find_if(ends, [&](const End& end) { return element(end.value) != ElementType::Undefined; });
        const auto second = std::find_if(
            first, ends.end(), [&](const End& end) { return disagree(element(first->value), element(end.value)); });
        if (second == ends.end())
            return false;
        m_checker.add(code::typeConflict, placeOf(*second),
            QStringLiteral("%1, but %2, and %3.").arg(rule(), describe(*first), describe(*second)),
            QStringLiteral("Cast or convert %1 to %2, or %3 to %4.")
                .arg(ticked(m_model[second->value].name), text(element(first->value)),
                    ticked(m_model[first->value].name), text(element(second->value))),
            {placeOf(*first), m_checker.at(first->value), m_checker.at(second->value)});
        return true;
    }

    void reportWrongDeclaration(ValueId id, const QString& truth, ElementType actual)
    {
        const Value& value = m_model[id];
        m_checker.add(code::typeConflict, m_checker.at(id),
            QStringLiteral("%1 is declared as %2 in %3, but %4 %5.")
                .arg(ticked(value.name), text(elementOf(value.declared)), m_checker.text(value.scope), truth,
                    text(actual)),
            QStringLiteral("Declare %1 as %2, or convert it to %3.")
                .arg(ticked(value.name), text(actual), text(elementOf(value.declared))));
    }

    void checkInitializers(ScopeId scope)
    {
        for (const ValueId id : m_model[scope].initializers) {
            const ElementType stored = m_model[m_model[id].tensor].type.element;
            if (disagree(elementOf(m_model[id].declared), stored))
                reportWrongDeclaration(id, "its initializer holds", stored);
        }
    }

    void checkAnnotations(ScopeId id)
    {
        const Scope& scope = m_model[id];
        if (scope.valueInfos.empty())
            return;
        std::unordered_map<std::string_view, ValueId> captured;
        for (const ValueId value : m_names.captures(id))
            captured.emplace(m_model[value].name, value);
        for (const ValueInfo& info : scope.valueInfos) {
            const auto found = captured.find(info.name);
            if (found == captured.end() || !disagree(elementOf(info.type), element(found->second)))
                continue;
            const ValueId value = found->second;
            std::vector related{m_checker.at(value)};
            for (const ReadId read : m_names.readsWithin(id, value))
                related.push_back(m_checker.at(read));
            m_checker.add(code::typeConflict, m_checker.at(id, info.name),
                QStringLiteral(
                    "%1 is %2 as %3, but a value_info in %4 says %5. A tool probably converted the outer graph "
                    "and missed this one.")
                    .arg(ticked(info.name), text(element(value)), m_checker.text(value), m_checker.text(id),
                        text(elementOf(info.type))),
                QStringLiteral("Change that value_info to %1, or delete it.").arg(text(element(value))), related);
        }
    }

    std::vector<End> endsOf(NodeId node, ScopeId body, const Binding& row) const
    {
        std::vector<End> ends;
        if (row.nodeInput >= 0)
            ends.push_back(end(m_names.input(node, row.nodeInput)));
        if (row.bodyInput >= 0)
            ends.push_back({m_model[body].inputs[row.bodyInput], m_model[body].inputs[row.bodyInput]});
        if (row.bodyOutput >= 0)
            ends.push_back(end(m_names.output(body, row.bodyOutput)));
        if (row.nodeOutput >= 0)
            ends.push_back({m_model[node].outputs[row.nodeOutput], m_model[node].outputs[row.nodeOutput]});
        return ends;
    }

    void checkOwner(NodeId id)
    {
        const Node& node = m_model[id];
        std::vector<std::vector<End>> groups;
        for (const ScopeId body : boundScopes(m_model, id)) {
            for (const Binding& row : bindingsOf(m_checker.resolved, id, body)) {
                if (row.kind == Kind::Unmatched)
                    return;
                groups.push_back(endsOf(id, body, row));
            }
        }
        if (node.is("If") && !node.callee && node.bodies.size() == 2) {
            for (std::size_t slot = 0; slot < node.outputs.size(); ++slot)
                checkBranches(id, slot);
            return;
        }
        for (const std::vector<End>& ends : groups)
            requireOneType(ends, [&] { return m_checker.located(id) + " hands values on without converting them"; });
    }

    void checkBranches(NodeId id, std::size_t slot)
    {
        const Node& node = m_model[id];
        const End first = end(m_names.output(node.bodies[0], slot));
        const End second = end(m_names.output(node.bodies[1], slot));
        const auto rule = [&] {
            return "An output of " + m_checker.located(id)
                + " must have one element type, in both branches and outside";
        };
        if (requireOneType({first, second, {node.outputs[slot], node.outputs[slot]}}, rule) || !first.value
            || !second.value)
            return;

        const Inference::Verdict* verdict = m_checker.inference.verdictOf(id);
        if (!m_checker.assumed.empty() && ((verdict && verdict->taken) || !m_checker.inference.isReachable(node.scope)))
            return;
        const Type& left = m_checker.types[first.value].type;
        const Type& right = m_checker.types[second.value].type;
        const auto couldMatch = [](const Dimension& one, const Dimension& other) {
            return !one.size || !other.size || one.size == other.size;
        };
        if (!left.shape || !right.shape || std::ranges::equal(*left.shape, *right.shape, couldMatch))
            return;
        m_checker.add(code::branchShapeDiffers,
            m_checker.at(id, node.outputs[slot] ? m_model[node.outputs[slot]].name : ""),
            QStringLiteral("Output %1 of %2 is %3 in %4 and %5 in %6, so its shape is known only at run time.")
                .arg(QString::number(slot), m_checker.located(id), plainText(typeText(left)),
                    scopeTitle(m_model, node.bodies[0]), plainText(typeText(right)),
                    scopeTitle(m_model, node.bodies[1])),
            "Nothing, unless a runtime refuses it. Then reshape in one branch, or export without the condition.",
            {placeOf(first), placeOf(second)});
    }

    bool linkedOnnxKnows(NodeId node) const
    {
        const auto highest = highestOpset(m_model[node].domain);
        const auto opset = opsetOf(m_model, node);
        return highest && opset && *opset <= *highest;
    }

    void checkTies(NodeId id)
    {
        const auto schema = findSchema(m_model, id);
        std::map<std::string, std::vector<End>> tied;
        for (std::size_t slot = 0; schema && slot < m_model[id].inputs.size(); ++slot) {
            const OperatorSchema::Parameter* parameter = schema->input(slot);
            if (parameter && parameter->homogeneous && parameter->type.find('(') == std::string::npos)
                tied[parameter->type].push_back(end(m_names.input(id, slot)));
        }
        for (const auto& [parameter, ends] : tied)
            requireOneType(ends, [&] { return plainText(m_model[id].opType) + " needs operands of one element type"; });
    }

    void checkResult(ValueId value, ElementType made)
    {
        const NodeId id = m_model[value].node;
        if (!id || !m_model[id].bodies.empty() || m_model[id].callee
            || !disagree(elementOf(m_model[value].declared), made) || !linkedOnnxKnows(id))
            return;
        reportWrongDeclaration(value, m_checker.text(id) + " makes", made);
        for (std::size_t slot = 0; slot < m_model[id].inputs.size(); ++slot) {
            if (const ReadId read = m_names.input(id, slot); element(m_names[read].value) == made)
                m_checker.findings.back().related.push_back(m_checker.at(read));
        }
    }

    Checker& m_checker;
    const Model& m_model;
    const Names& m_names;
};

} // namespace

void checkTypes(Checker& checker)
{
    TypeChecks(checker).run();
}

} // namespace scopelens
