#pragma once

#include "views/widgets/rows/row.h"

#include <QAbstractListModel>
#include <QHash>
#include <QSet>

namespace scopelens {

/// A page as one flat list: each section's heading, then its rows unless it is folded. A long section that would
/// bury those after it starts with its first rows and a link to the rest.
class RowModel : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    struct Position {
        enum class Kind : std::uint8_t { Heading, Row, Rest };

        Kind kind = Kind::Row;
        std::size_t section = 0;
        std::size_t row = 0;
    };

    void setPage(Sections page);
    const Sections& page() const { return m_page; }
    Position positionOf(int index) const;
    /// Of a section's row, or of the last line that the section shows.
    int indexOf(std::size_t section, std::size_t row) const;
    Row rowAt(int index) const;
    /// Folds or unfolds at a heading, or shows the rest. The choice holds for every later section of this title.
    void toggle(const Position& position);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    bool folded(const Section& section) const { return m_folded.value(section.title + section.key, section.folded); }
    bool abridged(const Section& section) const;
    void count();

    Sections m_page;
    std::vector<int> m_starts{0}; ///< Of each section, and then the end.
    QHash<QString, bool> m_folded;
    QSet<QString> m_unabridged;
};

} // namespace scopelens
