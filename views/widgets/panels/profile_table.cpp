#include "views/widgets/panels/profile_table.h"

#include "model/report/profile_lists.h"
#include "model/support/plain_text.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/widget_style.h"

namespace scopelens {

std::vector<ProfileTable::Entry> ProfileTable::entriesOf(const Report& report, List list)
{
    std::vector<Entry> entries;
    if (list == List::Crossings) {
        for (const Providers::Crossing& crossing : report.providers.crossings) {
            const Read& read = report.names()[crossing.read];
            entries.push_back({plainText(nameRead(report.model(), read)), crossingText(report, crossing), crossing.read,
                report.profile ? report.profile->scopes[read.scope].runs : std::nullopt, crossing.bytes});
        }
    } else if (report.profile) {
        constexpr std::array lists{slowestNodes, slowestGroups, slowestOperators, unmatchedKernels};
        for (const ProfileLine& line : lists.at(static_cast<std::size_t>(list))(report))
            entries.push_back(
                {line.name, line.detail, line.element, line.runs, line.time, report.profile->shareOf(line.time)});
    }
    return entries;
}

void ProfileTable::show(List list, std::vector<Entry> entries)
{
    beginResetModel();
    m_list = list;
    m_entries = std::move(entries);
    endResetModel();
}

int ProfileTable::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int ProfileTable::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QString ProfileTable::textOf(const Entry& entry, int column) const
{
    if (column == Name)
        return entry.name + u'\n' + entry.detail;
    const std::optional<std::uint64_t>& number = column == Runs ? entry.runs : entry.amount;
    if (!number)
        return QStringLiteral("?");
    if (column == Runs)
        return rounded(*number);
    if (m_list == List::Crossings)
        return sizeText(*number).replace(u' ', u'\n');
    return durationText(static_cast<Microseconds>(*number)) + u'\n' + shareText(entry.share);
}

QVariant ProfileTable::data(const QModelIndex& index, int role) const
{
    const bool isNumber = index.column() < Name;
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignTop | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
    if (role == Qt::ToolTipRole && !isNumber)
        return plainToolTip(textOf(at(index.row()), index.column()));
    return role == Qt::DisplayRole ? textOf(at(index.row()), index.column()) : QVariant();
}

QVariant ProfileTable::headerData(int section, Qt::Orientation orientation, int role) const
{
    const std::array headings{m_list == List::Crossings ? "Size" : "Time", "Runs", "Name"};
    return role == Qt::DisplayRole && orientation == Qt::Horizontal ? headings.at(section) : QVariant();
}

void ProfileTable::sort(int column, Qt::SortOrder order)
{
    if (column < 0)
        return;
    beginResetModel();
    if (column == Name)
        sortRows(m_entries, order, &Entry::name);
    else
        sortRows(m_entries, order, column == Runs ? &Entry::runs : &Entry::amount);
    endResetModel();
}

} // namespace scopelens
