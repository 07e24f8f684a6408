#pragma once

#include "model/report/report.h"

#include <QAbstractTableModel>

namespace scopelens {

/// One list of the Profile panel.
class ProfileTable : public QAbstractTableModel {
    Q_OBJECT

public:
    enum class List : std::uint8_t { Nodes, Groups, Operators, Unmatched, Crossings };
    enum Column : std::uint8_t { Amount, Runs, Name, ColumnCount };

    struct Entry {
        QString name;
        QString detail;
        Element element;
        std::optional<std::uint64_t> runs;
        std::optional<std::uint64_t> amount; ///< Microseconds, or for a crossing bytes.
        double share = 0;
    };

    /// Slow for a large model.
    static std::vector<Entry> entriesOf(const Report& report, List list);
    void show(List list, std::vector<Entry> entries);
    const Entry& at(int row) const { return m_entries[row]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    QString textOf(const Entry& entry, int column) const;

    List m_list = List::Nodes;
    std::vector<Entry> m_entries;
};

} // namespace scopelens
