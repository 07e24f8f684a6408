#include "views/diagram/compose/operand_names.h"

#include "model/analysis/names/names.h"
#include "model/ir/model.h"

namespace scopelens::compose {

QString OperandNames::inSchema(const Read& read) const
{
    const Node& node = m_model[read.node];
    if (!node.callee) {
        const std::scoped_lock lock(m_mutex);
        const auto [entry, isNew] = m_schemas.try_emplace({node.domain, node.opType, opsetOf(m_model, read.node)});
        if (isNew)
            entry->second = findSchema(m_model, read.node);
        const OperatorSchema::Parameter* parameter = entry->second ? entry->second->input(read.slot) : nullptr;
        if (parameter && parameter->arity != OperatorSchema::Arity::Variadic)
            return QString::fromStdString(parameter->name);
    }
    return {};
}

QString OperandNames::of(const Read& read) const
{
    const QString name = inSchema(read);
    return name.isEmpty() ? u'#' + QString::number(read.slot) : name;
}

} // namespace scopelens::compose
