#include "views/widgets/panels/role_matrix.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/analysis/address/resolved_model.h"
#include "model/analysis/roles/role_table.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/widget_style.h"

#include <unordered_set>

namespace scopelens {
namespace {

/// What it is or lies in, above its own name.
QStringList headingOf(const Report& report, const FunctionRoles& function)
{
    const Model& model = report.model();
    if (function.provider)
        return {report.providers.briefName(ProviderId(function.provider->number)), "provider"};
    if (function.group)
        return {functionLabel(*report.resolved, function)};
    const Scope& scope = model[function.scope];
    if (scope.owner)
        return {briefNodeLabel(model, scope.owner), scopeTitle(model, function.scope)};
    if (scope.kind != ScopeKind::Function)
        return {scopeTitle(model, function.scope)};
    const Function& own = model[scope.function];
    const QStringList parts = own.overload.empty() ? QStringList{plainText(own.domain), plainText(own.name)}
                                                   : QStringList{plainText(own.name), plainText(own.overload)};
    return parts.mid(parts.front().isEmpty() ? 1 : 0);
}

} // namespace

void RoleMatrix::show(const std::shared_ptr<const Report>& report, const Filter& filter)
{
    beginResetModel();
    m_report = report;
    m_functions.clear();
    m_rows.clear();
    std::unordered_set<std::string_view> listed;
    for (const FunctionRoles* function : report ? allFunctions(report->roles) : std::vector<const FunctionRoles*>()) {
        if (!filter.function.isEmpty()
            && !functionLabel(*report->resolved, *function).contains(filter.function, Qt::CaseInsensitive))
            continue;
        bool any = false;
        for (const Placeholder& placeholder : function->placeholders) {
            if ((filter.role && placeholder.role != filter.role)
                || (!filter.placeholder.isEmpty()
                    && !plainText(placeholder.name).contains(filter.placeholder, Qt::CaseInsensitive)))
                continue;
            any = true;
            if (listed.insert(placeholder.name).second)
                m_rows.push_back(&placeholder);
        }
        if (any)
            m_functions.push_back(function);
    }
    endResetModel();
}

const FunctionRoles* RoleMatrix::functionAt(int column) const
{
    return column > 0 ? m_functions[column - 1] : nullptr;
}

const Placeholder* RoleMatrix::placeholderAt(const QModelIndex& index) const
{
    const FunctionRoles* function = functionAt(index.column());
    return function ? function->find(m_rows[index.row()]->name) : m_rows[index.row()];
}

QString RoleMatrix::trafficOf(const FunctionRoles& function) const
{
    return QStringLiteral("%1. To copy in: %2. To copy out: %3.")
        .arg(functionLabel(*m_report->resolved, function), trafficText(trafficIn(function, m_report->types)),
            trafficText(trafficOut(function, m_report->types)));
}

std::function<QString(const Progress&)> RoleMatrix::textMaker(bool asRows) const
{
    return [report = m_report, functions = m_functions, rows = m_rows, asRows](const Progress&) {
        const std::vector<std::string> names = transformed(rows, &Placeholder::name);
        return report ? (asRows ? roleRowsText : roleTableText)(*report->resolved, report->types, functions, names)
                      : QString();
    };
}

int RoleMatrix::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int RoleMatrix::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_functions.size()) + 1;
}

QVariant RoleMatrix::data(const QModelIndex& index, int role) const
{
    const Placeholder* placeholder = placeholderAt(index);
    if (!placeholder)
        return {};
    if (index.column() == 0) {
        const QString name = plainText(placeholder->name);
        return role == Qt::DisplayRole ? name : role == Qt::ToolTipRole ? plainToolTip(name) : QVariant();
    }
    switch (role) {
    case Qt::DisplayRole:
        return roleGlyph(placeholder->role) + u' ' + roleText(*placeholder);
    case Qt::ToolTipRole:
        return plainToolTip((QStringList{placeholder->reason} + placeholder->badges).join(u'\n'));
    case Qt::BackgroundRole:
        return m_theme.role(placeholder->role).fill;
    case Qt::ForegroundRole:
        return m_theme.role(placeholder->role).text;
    case Qt::TextAlignmentRole:
        return Qt::AlignCenter;
    default:
        return {};
    }
}

QVariant RoleMatrix::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Vertical || section >= columnCount())
        return {};
    const FunctionRoles* function = functionAt(section);
    if (role == Qt::DisplayRole && function) {
        // Qt 6.4 cuts a styled heading off on both sides instead of shortening it.
        constexpr qsizetype longestLine = 15;
        QStringList lines = headingOf(*m_report, *function);
        for (QString& line : lines) {
            if (line.size() > longestLine)
                line = u'…' + line.right(longestLine - 1);
        }
        return lines.join(u'\n');
    }
    if (role == Qt::ToolTipRole && function)
        return plainToolTip(trafficOf(*function));
    return role == Qt::DisplayRole ? "Placeholder" : QVariant();
}

void RoleMatrix::sort(int column, Qt::SortOrder order)
{
    if (column < 0 || column >= columnCount())
        return;
    beginResetModel();
    if (const FunctionRoles* function = functionAt(column)) {
        const auto empty =
            std::ranges::stable_partition(m_rows, [&](const Placeholder* row) { return function->find(row->name); });
        sortRows(std::span(m_rows.begin(), empty.begin()), order,
            [&](const Placeholder* row) { return function->find(row->name)->role; });
    } else {
        sortRows(m_rows, order, [](const Placeholder* row) { return std::string_view(row->name); });
    }
    endResetModel();
}

} // namespace scopelens
