#include "model/analysis/tracing/runtime_names.h"

#include "model/ir/model.h"

#include <QRegularExpression>

namespace scopelens {

QString squeezed(QStringView text)
{
    QString result;
    result.reserve(text.size());
    for (const QChar character : text) {
        const bool isBoxDrawing = character.unicode() >= 0x2500 && character.unicode() <= 0x257f;
        if (QStringView(u"\"`‘’“”").contains(character))
            result += u'\'';
        else if (!character.isSpace() && character != u'\\' && character.category() != QChar::Other_Format
            && !isBoxDrawing)
            result += character;
    }
    return result;
}

QString squeezedName(std::string_view name)
{
    return squeezed(QString::fromUtf8(name.data(), std::ssize(name)));
}

RuntimeNames::RuntimeNames(const Model& model) : m_model(model)
{
    for (const NodeId node : model.nodes.ids()) {
        if (const std::string& branch = model[model[node].scope].attribute; branch.ends_with("_branch"))
            m_inBranches[squeezedName(branch) + squeezedName(model[node].opType)].push_back(node);
        if (!model[node].name.empty())
            m_nodes[squeezedName(model[node].name)].push_back(node);
    }
    for (const ValueId value : model.values.ids()) {
        if (!model[value].name.empty())
            m_values[squeezedName(model[value].name)].push_back(value);
    }
}

std::span<const NodeId> RuntimeNames::nodesCalled(const QString& name) const
{
    const auto found = m_nodes.constFind(name);
    return found == m_nodes.cend() ? std::span<const NodeId>() : *found;
}

std::span<const ValueId> RuntimeNames::valuesCalled(const QString& name) const
{
    const auto found = m_values.constFind(name);
    return found == m_values.cend() ? std::span<const ValueId>() : *found;
}

RuntimeNames::Unprefixed RuntimeNames::withoutPrefixes(QString name) const
{
    static const QRegularExpression folded("^_if_((?:then|else)_branch)_(?:token_\\d+_)?");
    static const QRegularExpression repeat("^token_\\d+_");
    const QString inlined = "_inlfunc_";
    Unprefixed result;
    for (bool changed = true; std::exchange(changed, false);) {
        if (const QRegularExpressionMatch match = folded.match(name); match.hasMatch()) {
            result.branch = match.captured(1);
            name.remove(0, match.capturedLength());
            changed = true;
        }
        // Of the functions whose names fit, the longest.
        qsizetype length = 0;
        for (const FunctionId function :
            m_model.functions.ids() | std::views::take(name.startsWith(inlined) ? m_model.functions.size() : 0)) {
            if (const QString prefix = inlined + squeezedName(m_model[function].name) + u'_';
                name.startsWith(prefix) && prefix.size() > length) {
                length = prefix.size();
                result.function = function;
            }
        }
        if (length > 0) {
            name = name.mid(length).remove(repeat);
            changed = true;
        }
    }
    result.name = std::move(name);
    return result;
}

/// A fused node keeps the name of its first node, or of its result, and gets more after it.
std::vector<NodeId> RuntimeNames::withoutSuffix(const QString& name) const
{
    static const QRegularExpression added(
        R"(^(?:/duplicated|:[A-Z]\w*\(\d+\)|[/_]\w*(?:Fusion|Transformer|Optimizer)|_(?:nchwc|token_\d|quant|[Cc]ast|transpose|bn_nchwc)))");
    for (qsizetype end = name.size(); end > 0; --end) {
        if (end < name.size() && !added.match(name.mid(end, 64)).hasMatch())
            continue;
        const QString stem = name.left(end);
        const std::span<const NodeId> named = nodesCalled(stem);
        std::vector<NodeId> nodes(named.begin(), named.end());
        for (const ValueId value :
            named.empty() || name.mid(end).endsWith(u"nchwc") ? valuesCalled(stem) : std::span<const ValueId>()) {
            if (m_model[value].node && end < name.size())
                nodes.insert(nodes.begin(), m_model[value].node);
        }
        if (!nodes.empty())
            return nodes;
    }
    return {};
}

std::vector<NodeId> RuntimeNames::originsOf(const QString& name) const
{
    constexpr qsizetype longestName = 2000;
    if (const std::span<const NodeId> named = nodesCalled(name); !named.empty() || name.size() > longestName)
        return {named.begin(), named.end()};
    const Unprefixed bare = withoutPrefixes(name.startsWith(u"fused") ? name.mid(std::size("fused") - 1) : name);
    const auto isElsewhere = [&](NodeId node) {
        const Scope& scope = m_model[m_model[node].scope];
        return bare.function && (!scope.function || m_model[scope.function].name != m_model[bare.function].name);
    };
    std::vector<NodeId> nodes = withoutSuffix(bare.name);
    std::erase_if(nodes, isElsewhere);
    if (!nodes.empty() || bare.branch.isEmpty())
        return nodes;
    // What comes out of a folded If goes by its operator.
    nodes = m_inBranches.value(bare.branch + bare.name.section("_token_", 0, 0));
    std::erase_if(nodes, isElsewhere);
    return nodes;
}

bool RuntimeNames::isMadeUp(const QString& name) const
{
    static const QRegularExpression added(
        R"(^(?:Inserted\w*Cast_|(?:Memcpy|Reorder(?:In|Out)put|gemm_(?:in|out)put_reshape)(?:_token_\d+)?$))");
    return added.match(name).hasMatch() || withoutPrefixes(name).name != name;
}

QString RuntimeNames::originalValueName(const QString& name) const
{
    if (m_values.contains(name))
        return name;
    const QString bare = withoutPrefixes(name).name;
    return m_values.contains(bare) ? bare : bare.section("/duplicated", 0, 0);
}

} // namespace scopelens
