#pragma once

#include "model/checks/finding.h"

#include <QJsonArray>
#include <QJsonObject>

namespace scopelens {
struct Read;
} // namespace scopelens

namespace scopelens::cli {

/// The text as it is; where it is not UTF-8, with \xNN for the stray bytes. Null where it is empty.
QJsonValue jsonText(std::string_view bytes);
/// Null where there is none, or JSON cannot hold it.
QJsonValue jsonNumber(std::optional<double> number);

/// The parts of a model as the commands' JSON has them.
class ModelJson {
public:
    explicit ModelJson(const Model& model);

    /// Its id, or null.
    QJsonValue operator()(ScopeId scope) const;
    /// Its position, or null.
    QJsonValue operator()(NodeId node) const;
    QJsonObject operator()(const Read& read) const;
    QJsonObject operator()(const Place& place) const;
    QJsonObject operator()(const Finding& finding) const;

private:
    const Model& m_model;
    Table<ScopeId, QJsonValue> m_scopeIds;
};

} // namespace scopelens::cli
