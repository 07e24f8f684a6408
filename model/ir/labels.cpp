#include "model/ir/labels.h"

#include "model/ir/model.h"

#include <QStringList>

namespace scopelens {
namespace {

std::string bracketed(std::int64_t index)
{
    return "[" + std::to_string(index) + "]";
}

std::string attributeStep(const Scope& scope)
{
    return scope.index < 0 ? scope.attribute : scope.attribute + bracketed(scope.index);
}

std::string trainingStep(const Scope& scope)
{
    return "training" + bracketed(scope.index)
        + (scope.kind == ScopeKind::TrainingAlgorithm ? ".algorithm" : ".initialization");
}

QString stepsTo(const Model& model, ScopeId scope, ScopeId below, bool isBrief)
{
    QStringList steps;
    for (; scope && scope != below; scope = model[scope].parent) {
        steps.prepend(isBrief ? briefScopeTitle(model, scope) : scopeTitle(model, scope));
        if (const NodeId owner = model[scope].owner)
            steps.prepend(isBrief ? nodeLabel(model, owner).section(u'/', -1, -1, QString::SectionSkipEmpty)
                                  : nodeLabel(model, owner));
    }
    return steps.join(QStringLiteral(" › "));
}

} // namespace

std::string scopePath(const Model& model, ScopeId id)
{
    const Scope& scope = model[id];
    switch (scope.kind) {
    case ScopeKind::Body:
        return scopePath(model, scope.parent) + "/" + std::to_string(model[scope.owner].position) + "."
            + attributeStep(scope);
    case ScopeKind::Function:
        return "function" + bracketed(scope.function.index());
    case ScopeKind::FunctionDefault:
        return scopePath(model, scope.parent) + "/default." + attributeStep(scope);
    case ScopeKind::TrainingInitialization:
    case ScopeKind::TrainingAlgorithm:
        return trainingStep(scope);
    case ScopeKind::Main:
        break;
    }
    return "main";
}

QString placePath(const Model& model, ScopeId scope, NodeId node)
{
    return plainText(scopePath(model, scope)) + (node ? u':' + QString::number(model[node].position) : QString());
}

ScopeId findScope(const Model& model, std::string_view path)
{
    for (const ScopeId scope : model.scopes.ids()) {
        if (scopePath(model, scope) == path)
            return scope;
    }
    return {};
}

QString scopeTitle(const Model& model, ScopeId id)
{
    const Scope& scope = model[id];
    switch (scope.kind) {
    case ScopeKind::Body:
        return plainText(attributeStep(scope));
    case ScopeKind::Function:
        return functionLabel(model, scope.function);
    case ScopeKind::FunctionDefault:
        return "default " + plainText(attributeStep(scope));
    case ScopeKind::TrainingInitialization:
    case ScopeKind::TrainingAlgorithm:
        return plainText(trainingStep(scope));
    case ScopeKind::Main:
        break;
    }
    return QStringLiteral("main");
}

QString briefScopeTitle(const Model& model, ScopeId id)
{
    const std::string_view attribute = model[id].attribute;
    return model[id].owner && model[id].index < 0 && attribute.ends_with("_branch")
        ? plainText(attribute.substr(0, attribute.rfind('_')))
        : scopeTitle(model, id);
}

QString scopeLabel(const Model& model, ScopeId scope, ScopeId below)
{
    return stepsTo(model, scope, below, false);
}

QString briefScopeLabel(const Model& model, ScopeId scope)
{
    constexpr qsizetype longestWhole = 44;
    const QString label = scopeLabel(model, scope);
    return label.size() <= longestWhole ? label : stepsTo(model, scope, Model::main, true);
}

Text scopeText(const Model& model, ScopeId scope)
{
    return Text::abbreviated(scopeLabel(model, scope), model[scope].parent ? briefScopeLabel(model, scope) : QString());
}

QString nodeLabel(const Model& model, NodeId id)
{
    const Node& node = model[id];
    return node.name.empty() ? plainText(node.opType) + u'#' + QString::number(node.position) : plainText(node.name);
}

QString numberOf(const Node& node)
{
    return node.name.empty() ? " #" + QString::number(node.position) : QString();
}

QString briefNodeLabel(const Model& model, NodeId id)
{
    constexpr qsizetype longestName = 20;
    QString label = nodeLabel(model, id);
    if (label.size() <= longestName || model[id].name.empty())
        return label;
    const QString end = label.right(longestName);
    return u'…' + end.mid(std::max<qsizetype>(end.indexOf(u'/'), 0));
}

QString functionLabel(std::string_view domain, std::string_view name, std::string_view overload)
{
    QString label = domain.empty() ? plainText(name) : plainText(domain) + "::" + plainText(name);
    if (!overload.empty())
        label += "::" + plainText(overload);
    return label;
}

QString functionLabel(const Model& model, FunctionId id)
{
    return functionLabel(model[id].domain, model[id].name, model[id].overload);
}

} // namespace scopelens
