#include "views/widgets/rows/row_model.h"

#include <QLocale>

namespace scopelens {

void RowModel::setPage(Page page)
{
    beginResetModel();
    m_page = std::move(page);
    std::erase_if(m_page, [](const Section& section) { return section.size == 0; });
    count();
    endResetModel();
}

void RowModel::toggleFold(std::size_t section)
{
    beginResetModel();
    m_folded.insert(m_page[section].title, !folded(m_page[section]));
    count();
    endResetModel();
}

void RowModel::count()
{
    m_starts = {0};
    for (const Section& section : m_page)
        m_starts.push_back(m_starts.back() + !section.title.isEmpty() + (folded(section) ? 0 : section.size));
}

RowModel::Position RowModel::positionOf(int index) const
{
    const std::size_t section = std::ranges::upper_bound(m_starts, index) - m_starts.begin() - 1;
    const int row = index - m_starts[section] - !m_page[section].title.isEmpty();
    return {section, row < 0 ? std::nullopt : std::optional<std::size_t>(row)};
}

Row RowModel::rowAt(int index) const
{
    const Position position = positionOf(index);
    const Section& section = m_page[position.section];
    if (position.row)
        return section.row(*position.row);
    const QString size = section.counted ? QLocale(QLocale::English).toString(qulonglong{section.size}) : QString();
    return {{{{{section.title, Cell::Look::Strong}, muted(size)}, {muted(folded(section) ? "▸" : "▾")}}}};
}

int RowModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_starts.back();
}

QVariant RowModel::data(const QModelIndex& index, int role) const
{
    if (index.isValid() && (role == Qt::DisplayRole || role == Qt::AccessibleTextRole))
        return rowAt(index.row()).text();
    return {};
}

} // namespace scopelens
