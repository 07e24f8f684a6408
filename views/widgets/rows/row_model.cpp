#include "views/widgets/rows/row_model.h"

#include "model/support/plain_text.h"

namespace scopelens {
namespace {

constexpr std::size_t longestWhole = 12;
constexpr int abridgedRows = 4;

} // namespace

void RowModel::setPage(Sections page)
{
    beginResetModel();
    m_page = std::move(page);
    std::erase_if(m_page, [](const Section& section) { return section.size == 0; });
    count();
    endResetModel();
}

void RowModel::toggle(const Position& position)
{
    beginResetModel();
    const Section& section = m_page[position.section];
    if (position.kind == Position::Kind::Rest)
        m_unabridged.insert(section.title + section.key);
    else
        m_folded.insert(section.title + section.key, !folded(section));
    count();
    endResetModel();
}

bool RowModel::abridged(const Section& section) const
{
    return section.size > longestWhole && section.counted && &section != &m_page.back()
        && !m_unabridged.contains(section.title + section.key);
}

void RowModel::count()
{
    m_starts = {0};
    for (const Section& section : m_page) {
        const std::size_t rows = folded(section) ? 0 : abridged(section) ? abridgedRows + 1 : section.size;
        m_starts.push_back(m_starts.back() + !section.title.isEmpty() + rows);
    }
}

RowModel::Position RowModel::positionOf(int index) const
{
    const std::size_t section = std::ranges::upper_bound(m_starts, index) - m_starts.begin() - 1;
    const int row = index - m_starts[section] - !m_page[section].title.isEmpty();
    if (row < 0)
        return {Position::Kind::Heading, section};
    const bool rest = row == abridgedRows && abridged(m_page[section]);
    return {rest ? Position::Kind::Rest : Position::Kind::Row, section, static_cast<std::size_t>(row)};
}

int RowModel::indexOf(std::size_t section, std::size_t row) const
{
    return std::min(
        m_starts[section] + !m_page[section].title.isEmpty() + static_cast<int>(row), m_starts[section + 1] - 1);
}

Row RowModel::rowAt(int index) const
{
    const Position position = positionOf(index);
    const Section& section = m_page[position.section];
    if (position.kind == Position::Kind::Row)
        return section.row(position.row);
    const QString size = section.counted ? grouped(section.size) : QString();
    if (position.kind == Position::Kind::Rest)
        return {{{{{"Show all " + size + " ▾"}}}}};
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
