#pragma once

#include "model/onnx/schemas.h"

#include <QString>

#include <map>
#include <mutex>
#include <tuple>

namespace scopelens {
struct Read;
}

namespace scopelens::compose {

/// Says which operand a folded constant is, since 1 / x and x / 1 would otherwise look the same.
class OperandNames {
public:
    explicit OperandNames(const Model& model) : m_model(model) {}

    /// The schema's name for a node's slot, such as "starts"; empty where it has none.
    QString inSchema(const Read& read) const;
    /// The same, or else its number, such as "#1".
    QString of(const Read& read) const;

private:
    using Operator = std::tuple<std::string_view, std::string_view, std::optional<std::int64_t>>;

    const Model& m_model;
    mutable std::mutex m_mutex;
    mutable std::map<Operator, std::optional<OperatorSchema>> m_schemas;
};

} // namespace scopelens::compose
