#pragma once

#include "model/analysis/roles/roles.h"

#include <QList>

#include <algorithm>

class QAbstractItemModel;
class QComboBox;
class QLineEdit;
class QTableView;
class QWidget;

// The controls that the panels have in common.
namespace scopelens {

QLineEdit* filterBox(const QString& accessibleName, const QString& placeholder);
QComboBox* choiceBox(const QString& accessibleName, const QStringList& choices);
/// A click on a heading sorts it.
QTableView* sortedTable(QAbstractItemModel& model, const QString& accessibleName);
template <class Rows, class KeyOf> void sortRows(Rows&& rows, Qt::SortOrder order, KeyOf keyOf)
{
    const auto precedes = [order](const auto& one, const auto& other) {
        return order == Qt::AscendingOrder ? one < other : other < one;
    };
    std::ranges::stable_sort(std::forward<Rows>(rows), precedes, keyOf);
}

QComboBox* roleBox();
/// Absent for any role.
std::optional<Role> chosenRole(const QComboBox& roleBox);

/// Lays a panel out as rows of controls above a view that takes the rest, and tabs through them in that order.
void stackPanel(QWidget& panel, const QList<QList<QWidget*>>& rows, QWidget* view);

} // namespace scopelens
