#include "app/cli/json.h"

#include "model/analysis/names/names.h"
#include "model/ir/labels.h"
#include "model/ir/model.h"
#include "model/support/plain_text.h"

#include <cmath>

namespace scopelens::cli {

QJsonValue jsonText(std::string_view bytes)
{
    if (bytes.empty())
        return {};
    const QString text = QString::fromUtf8(bytes.data(), std::ssize(bytes));
    return text.toStdString() == bytes ? text : plainText(bytes);
}

QJsonValue jsonNumber(std::optional<double> number)
{
    return number && std::isfinite(*number) ? QJsonValue(*number) : QJsonValue();
}

ModelJson::ModelJson(const Model& model) : m_model(model)
{
    for (const ScopeId scope : model.scopes.ids())
        m_scopeIds.add(jsonText(scopePath(model, scope)));
}

QJsonValue ModelJson::operator()(ScopeId scope) const
{
    return scope ? m_scopeIds[scope] : QJsonValue();
}

QJsonValue ModelJson::operator()(NodeId node) const
{
    return node ? m_model[node].position : QJsonValue();
}

QJsonObject ModelJson::operator()(const Read& read) const
{
    return {{"scope", (*this)(read.scope)}, {"node", (*this)(read.node)}, {"slot", read.slot},
        {"levels", read.value ? read.levels : QJsonValue()}};
}

QJsonObject ModelJson::operator()(const Place& place) const
{
    return {{"scope", (*this)(place.scope)}, {"node", (*this)(place.node)}, {"name", jsonText(place.name)}};
}

QJsonObject ModelJson::operator()(const Finding& finding) const
{
    QJsonObject object = (*this)(finding.place);
    const auto calls = transformed<QJsonArray>(finding.place.calls,
        [&](NodeId call) { return QJsonObject{{"scope", (*this)(m_model[call].scope)}, {"node", (*this)(call)}}; });
    object.insert("calls", calls);
    object.insert("code", jsonText(finding.code));
    object.insert("severity", severityName(finding.severity));
    object.insert("message", finding.message.brief().plain());
    object.insert("full_message", finding.message.plain());
    object.insert("fix", finding.fix.plain());
    object.insert("tools", finding.tools.text());
    object.insert("related", transformed<QJsonArray>(finding.related, std::cref(*this)));
    QJsonArray repairs;
    for (const Repair& repair : finding.repairs)
        repairs.append(
            QJsonObject{{"edit", editName(repair.edit)}, {"text", repair.text.plain()}, {"safe", repair.safe}});
    object.insert("repairs", repairs);
    return object;
}

} // namespace scopelens::cli
