#include "views/export/web/web_parts.h"

#include "model/analysis/address/element_path.h"
#include "model/analysis/tracing/conditions.h"
#include "model/analysis/tracing/trace.h"
#include "model/ir/attribute_text.h"
#include "model/ir/labels.h"
#include "model/report/report.h"
#include "model/support/plain_text.h"
#include "views/diagram/diagram.h"
#include "views/diagram/scene.h"
#include "views/export/annotations.h"
#include "views/export/svg_links.h"

#include "model/analysis/grouping/group_facts.h"
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace scopelens {
namespace {

constexpr std::size_t mostAttributeItems = 8;

class FactWriter {
public:
    FactWriter(const Scene& scene, const WebPictures& pictures, const Progress& progress)
        : m_report(*scene.report), m_resolved(*m_report.resolved), m_model(m_resolved.model), m_pictures(pictures),
          m_progress(progress), m_grouped(scene.diagram->options.groups)
    {}

    int number(const Element& element) const { return pageNumberOf(m_resolved, element); }

    /// One at a time, since a QJsonArray of them all would take several times the memory.
    QByteArray elements()
    {
        for (const ScopeId scope : m_model.scopes.ids())
            addScope(scope);
        for (const GroupId group : m_resolved.groups.ids()) {
            if (isDrawn(group))
                addGroup(group);
        }
        for (const NodeId node : m_model.nodes.ids() | std::views::take(mostDescribedNodes))
            addNode(node);
        return '[' + m_records.join(',') + ']';
    }

private:
    bool isDrawn(GroupId group) const { return m_grouped || m_resolved.groups[group].kind == GroupKind::Partition; }

    Element holderOf(GroupId group, ScopeId scope) const
    {
        while (group && !isDrawn(group))
            group = m_resolved.groups[group].parent;
        return group ? Element(group) : Element(scope);
    }

    void add(const Element& element, const Element& parent, QJsonObject fact)
    {
        m_progress.checkpoint();
        fact["number"] = number(element);
        fact["id"] = plainText(elementPath(m_resolved, {element}));
        if (number(parent) >= 0)
            fact["parent"] = number(parent);
        if (const auto picture = m_pictures.openIn.find(element); picture != m_pictures.openIn.end())
            fact["picture"] = picture->second;
        if (const auto like = m_pictures.counterparts.find(element); like != m_pictures.counterparts.end())
            fact["like"] = number(like->second);
        m_records += QJsonDocument(fact).toJson(QJsonDocument::Compact);
    }

    QJsonArray rolesOf(const FunctionRoles& function) const
    {
        QJsonArray roles;
        for (const Placeholder& placeholder : function.placeholders) {
            const bool isGuess = placeholder.role == Role::Inout && placeholder.basis == Basis::Name;
            roles += QJsonObject{{"name", plainText(placeholder.name)}, {"value", number(placeholder.value)},
                {"role", roleName(placeholder.role)}, {"guessed", isGuess}, {"reason", placeholder.reason},
                {"captured", placeholder.badges.contains(badge::captured)}};
        }
        return roles;
    }

    void addScope(ScopeId id)
    {
        const Scope& scope = m_model[id];
        add(id, scope.owner ? Element(scope.owner) : Element(scope.parent),
            {{"kind", "scope"}, {"name", clusterTitle(m_resolved, {id})}, {"roles", rolesOf(m_report.roles.scopes[id])},
                {"text", counted(nodesWithin(m_model, id), "node")}});
        for (const ValueId input : scope.inputs)
            addValue(input, id);
        for (const ValueId weight : scope.initializers) {
            if (m_model[weight].kind != ValueKind::Input)
                addValue(weight, holderOf(m_resolved.groups.of(weight), id));
        }
        for (const ReadId read : m_resolved.names.outputs(id))
            addRead(read, id);
    }

    void addGroup(GroupId id)
    {
        const Group& group = m_resolved.groups[id];
        QJsonObject fact{{"kind", group.kind == GroupKind::Stack ? "stack" : "group"}, {"name", plainText(group.name)},
            {"text",
                counted(factsOf(m_resolved, {m_resolved.groups, id}).nodes, "node")
                    + (group.work.empty() ? QString() : ": " + plainText(group.work))}};
        if (m_model.nodes.size() <= mostDescribedNodes)
            fact["roles"] = rolesOf(rolesOfGroup(m_resolved, m_report.types, m_report.roles, id));
        add(id, holderOf(group.parent, group.scope), fact);
    }

    /// Tensors and long lists of floats may be weights.
    QString settingOf(const Node& node, const Attribute& attribute) const
    {
        if (const auto* tensor = attribute.first<TensorId>())
            return typeName(m_model[*tensor].type);
        if (const auto* floats = std::get_if<std::vector<float>>(&attribute.data);
            floats && floats->size() > mostAttributeItems)
            return counted(floats->size(), "number");
        const QString type = elementTypeText(node, attribute);
        return type.isEmpty() ? attributeText(m_model, attribute, mostAttributeItems) : type;
    }

    void addNode(NodeId id)
    {
        const Node& node = m_model[id];
        QJsonObject fact{{"kind", "node"}, {"op", plainText(node.opType)}, {"name", nodeLabel(m_model, id)}};
        QJsonArray attributes;
        for (const Attribute& attribute : node.attributes) {
            if (!attribute.first<ScopeId>())
                attributes += plainText(attribute.name) + " = " + settingOf(node, attribute);
        }
        if (!attributes.isEmpty())
            fact["attributes"] = attributes;
        if (hasCondition(m_resolved, id))
            fact["text"] = plainText(node.opType) + u' ' + conditionOf(m_resolved, id).text();
        if (node.callee)
            fact["callee"] = number(m_model[node.callee].body);
        if (const ReadId row = m_resolved.arithmetic.rowOf(id))
            fact["row"] = number(row);
        add(id, holderOf(m_resolved.groups.of(id), node.scope), fact);
        for (const ReadId read : m_resolved.names.inputs(id))
            addRead(read, id);
        for (const ValueId output : node.results())
            addValue(output, id);
    }

    void addValue(ValueId id, const Element& parent)
    {
        const std::string known = isSmallConstant(m_model, id) ? m_report.inference.at(id, {}).value.text() : "";
        QJsonObject fact{{"kind", "value"}, {"name", plainText(m_model[id].name)}, {"text", traceText(m_resolved, id)},
            {"type", plainText(typeText(m_report.types[id].type) + (known.empty() ? known : " = " + known))}};
        QJsonArray sources;
        for (const Step& step : stepsFrom(m_resolved, id))
            sources += QJsonObject{{"read", number(step.read)}, {"text", step.text}};
        if (!sources.isEmpty())
            fact["sources"] = sources;
        if (const ReadId row = readThatShows(m_resolved, id))
            fact["row"] = number(row);
        add(id, parent, fact);
    }

    void addRead(ReadId id, const Element& parent)
    {
        const Read& read = m_resolved.names[id];
        if (read.omitted)
            return;
        QJsonObject fact{{"kind", "read"}, {"name", plainText(nameRead(m_model, read))}};
        if (read.value)
            fact["value"] = number(read.value);
        if (read.captured())
            fact["captured"] = true;
        if (read.captured() || !read.value)
            fact["text"] = traceText(m_resolved, id);
        add(id, parent, fact);
    }

    const Report& m_report;
    const ResolvedModel& m_resolved;
    const Model& m_model;
    const WebPictures& m_pictures;
    const Progress& m_progress;
    bool m_grouped;
    QByteArrayList m_records;
};

} // namespace

QByteArray webFactsOf(
    const Scene& scene, const ExportOptions& options, const WebPictures& pictures, const QStringList& omissions)
{
    FactWriter writer(scene, pictures, options.progress);
    QJsonArray findings;
    for (const Finding& finding : options.findings ? std::span(scene.report->findings) : std::span<const Finding>()) {
        QJsonArray places;
        for (const Element& place : elementsOf(finding))
            places += writer.number(place);
        findings += QJsonObject{{"severity", severityLabel(finding.severity)}, {"places", places},
            {"text", plainParagraphs(finding.message.brief().quoted())},
            {"repair", plainParagraphs(finding.fix.brief().quoted())}};
    }
    QJsonArray notes;
    for (const auto& [element, text] : scene.notes)
        notes += QJsonObject{{"place", writer.number(element)}, {"text", plainParagraphs(text)}};
    const QJsonObject about{{"findings", findings}, {"notes", notes}, {"traced", !scene.traces.empty()},
        {"origin", originOf(scene.report->model())}, {"omissions", QJsonArray::fromStringList(omissions)}};
    return '[' + QJsonDocument(about).toJson(QJsonDocument::Compact) + ',' + writer.elements() + ']';
}

} // namespace scopelens
