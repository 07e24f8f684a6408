#include "model/analysis/roles/role_table.h"

#include "model/analysis/address/resolved_model.h"
#include "model/ir/formula.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <set>
#include <unordered_set>

namespace scopelens {
namespace {

Traffic traffic(const FunctionRoles& function, const Types& types, bool Placeholder::* direction)
{
    Traffic total;
    std::set<std::string> symbols;
    for (const Placeholder& placeholder : function.placeholders) {
        if (!(placeholder.*direction) || (placeholder.incoming && placeholder.badges.contains(badge::constant)))
            continue;
        if (placeholder.bytes) {
            total.bytes += *placeholder.bytes;
            continue;
        }
        ++total.open;
        if (!placeholder.value)
            continue;
        for (const Dimension& dimension : types[placeholder.value].type.dimensions()) {
            std::set<std::string> names;
            const Formula formula = Formula::parse(
                dimension.symbol, [&](std::string_view name) { return Formula::named(*names.emplace(name).first); });
            if (formula.known())
                symbols.merge(names);
            else if (!dimension.symbol.empty())
                symbols.insert(dimension.symbol);
        }
    }
    total.dependsOn.assign(symbols.begin(), symbols.end());
    return total;
}

/// A spreadsheet runs a cell that begins like a formula, and splits one that begins with a quote elsewhere.
QString asTextCell(const QString& text)
{
    const QStringView start = QStringView(text).trimmed().left(1);
    return !start.isEmpty() && QStringView(u"=+-@\"'").contains(start) ? u'\'' + text : text;
}

} // namespace

std::vector<const FunctionRoles*> allFunctions(const Roles& roles)
{
    const auto address = [](const FunctionRoles& function) { return &function; };
    std::vector<const FunctionRoles*> functions = transformed(roles.scopes, address);
    extend(functions, transformed(roles.partitions, address));
    extend(functions, transformed(roles.providers, address));
    return functions;
}

std::string functionPath(const ResolvedModel& resolved, const FunctionRoles& function)
{
    if (function.provider)
        return "provider[" + std::to_string(function.provider->number) + ']';
    return function.group ? resolved.groups.path(resolved.model, function.group)
                          : scopePath(resolved.model, function.scope);
}

QString functionLabel(const ResolvedModel& resolved, const FunctionRoles& function)
{
    if (function.provider)
        return plainText(function.provider->name);
    return function.group ? plainText(resolved.groups[function.group].name)
                          : scopeLabel(resolved.model, function.scope);
}

Traffic trafficIn(const FunctionRoles& function, const Types& types)
{
    return traffic(function, types, &Placeholder::incoming);
}

Traffic trafficOut(const FunctionRoles& function, const Types& types)
{
    return traffic(function, types, &Placeholder::outgoing);
}

QString trafficText(const Traffic& traffic)
{
    if (traffic.open == 0)
        return counted(traffic.bytes, "byte");
    constexpr std::size_t mostSymbols = 4;
    auto symbols = transformed<QStringList>(traffic.dependsOn | std::views::take(mostSymbols), plainText);
    if (traffic.dependsOn.size() > mostSymbols)
        symbols.append(QStringLiteral("…"));
    const QString open = counted(traffic.open, "placeholder")
        + (symbols.isEmpty() ? " of unknown size" : " whose size depends on " + symbols.join(", "));
    return traffic.bytes == 0 ? open : counted(traffic.bytes, "byte") + ", plus " + open;
}

QString roleText(const Placeholder& placeholder)
{
    return QLatin1String(roleName(placeholder.role)) + QLatin1String(placeholder.basis == Basis::Name ? "?" : "");
}

std::vector<std::string> placeholderNames(std::span<const FunctionRoles* const> functions)
{
    std::vector<std::string> names;
    std::unordered_set<std::string_view> seen;
    for (const FunctionRoles* function : functions) {
        for (const Placeholder& placeholder : function->placeholders) {
            if (seen.insert(placeholder.name).second)
                names.push_back(placeholder.name);
        }
    }
    return names;
}

QString roleTableText(const ResolvedModel& resolved, const Types& types,
    std::span<const FunctionRoles* const> functions, std::span<const std::string> names)
{
    QString text;
    const auto addRow = [&](const QString& heading, const auto& cell) {
        text += asTextCell(heading);
        for (const FunctionRoles* function : functions)
            text += u'\t' + asTextCell(cell(*function));
        text += u'\n';
    };
    addRow("placeholder", [&](const FunctionRoles& function) { return functionLabel(resolved, function); });
    for (const std::string& name : names) {
        addRow(plainText(name), [&](const FunctionRoles& function) {
            const Placeholder* placeholder = function.find(name);
            return placeholder ? roleText(*placeholder) : QString();
        });
    }
    addRow("to copy in", [&](const FunctionRoles& function) { return trafficText(trafficIn(function, types)); });
    addRow("to copy out", [&](const FunctionRoles& function) { return trafficText(trafficOut(function, types)); });
    return text;
}

QString roleRowsText(const ResolvedModel& resolved, const Types& types, std::span<const FunctionRoles* const> functions,
    std::span<const std::string> names)
{
    const std::unordered_set<std::string_view> wanted(names.begin(), names.end());
    QString text = "id\tfunction\tplaceholder\trole\ttype\tbytes\n";
    for (const FunctionRoles* function : functions) {
        const QString start =
            plainText(functionPath(resolved, *function)) + u'\t' + asTextCell(functionLabel(resolved, *function));
        for (const Placeholder& each : function->placeholders) {
            if (wanted.contains(each.name))
                text += QStringList{start, asTextCell(plainText(each.name)), roleText(each),
                            each.value ? typeName(types[each.value].type) : QString(),
                            each.bytes ? QString::number(*each.bytes) : QString()}
                            .join(u'\t')
                    + u'\n';
        }
    }
    return text;
}

} // namespace scopelens
