#pragma once

#include "model/report/report.h"
#include "views/diagram/theme.h"

#include <QAbstractTableModel>

namespace scopelens {

/// Placeholders down, functions across. Rows and columns that the filters leave empty are dropped.
class RoleMatrix : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    struct Filter {
        QString placeholder;
        QString function;
        std::optional<Role> role;
    };

    /// `report` may be null.
    void show(const std::shared_ptr<const Report>& report, const Filter& filter);
    void setTheme(Theme theme) { m_theme = theme; }

    /// Null for the column of names.
    const FunctionRoles* functionAt(int column) const;
    /// In the column of names, the first function's; otherwise null for an empty cell.
    const Placeholder* placeholderAt(const QModelIndex& index) const;
    QString trafficOf(const FunctionRoles& function) const;
    /// Gives what is shown now as text, on any thread.
    std::function<QString(const Progress&)> textMaker(bool asRows) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    std::shared_ptr<const Report> m_report;
    std::vector<const FunctionRoles*> m_functions;
    std::vector<const Placeholder*> m_rows; ///< The first of each name.
    Theme m_theme;
};

} // namespace scopelens
