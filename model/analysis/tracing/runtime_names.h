#pragma once

#include "model/ir/ids.h"

#include <QHash>
#include <QString>

#include <span>

namespace scopelens {

struct Model;

/// A name or a message without white space and backslashes, and with one kind of quote. Terminals wrap lines in the
/// middle of words and logs escape quotes, so only this much of a pasted text can be relied on.
QString squeezed(QStringView text);
QString squeezedName(std::string_view name);

/// Finds a model's nodes and values by the names that a tool prints for them. All names are squeezed().
class RuntimeNames {
public:
    explicit RuntimeNames(const Model& model);

    std::span<const NodeId> nodesCalled(const QString& name) const;
    std::span<const ValueId> valuesCalled(const QString& name) const;
    /// Also undoes what ONNX Runtime makes of a name when it inlines a call, folds an If or fuses nodes.
    std::vector<NodeId> originsOf(const QString& name) const;
    /// Whether ONNX Runtime gives this name to a node that it adds, or moves out of a branch or one of these functions.
    bool isMadeUp(const QString& name) const;
    /// The name that a value has in the file, without the prefix of an inlined call or a folded If.
    QString originalValueName(const QString& name) const;

private:
    struct Unprefixed {
        QString name;
        FunctionId function; ///< Whose call was inlined last.
        QString branch;      ///< Of the If that was folded last.
    };

    Unprefixed withoutPrefixes(QString name) const;
    std::vector<NodeId> withoutSuffix(const QString& name) const;

    const Model& m_model;
    QHash<QString, std::vector<NodeId>> m_nodes;
    QHash<QString, std::vector<NodeId>> m_inBranches; ///< By the kind of branch and the operator.
    QHash<QString, std::vector<ValueId>> m_values;
};

} // namespace scopelens
