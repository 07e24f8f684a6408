#pragma once

#include "views/widgets/rows/row.h"

#include <QAbstractListModel>
#include <QHash>

namespace scopelens {

/// A page as one flat list: each section's heading, then its rows unless it is folded.
class RowModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    struct Position {
        std::size_t section = 0;
        std::optional<std::size_t> row; ///< Absent for the heading.
    };

    void setPage(Page page);
    const Page& page() const { return m_page; }
    Position positionOf(int index) const;
    Row rowAt(int index) const;
    /// The user's choice holds for every later section of this title.
    void toggleFold(std::size_t section);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    bool folded(const Section& section) const { return m_folded.value(section.title, section.folded); }
    void count();

    Page m_page;
    std::vector<int> m_starts{0}; ///< Of each section, and then the end.
    QHash<QString, bool> m_folded;
};

} // namespace scopelens
