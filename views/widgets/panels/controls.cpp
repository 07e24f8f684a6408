#include "views/widgets/panels/controls.h"

#include "views/widgets/box_layouts.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPushButton>
#include <QTableView>

namespace scopelens {

QLineEdit* filterBox(const QString& accessibleName, const QString& placeholder)
{
    auto* box = new QLineEdit;
    box->setAccessibleName(accessibleName);
    box->setPlaceholderText(placeholder);
    box->setClearButtonEnabled(true);
    box->findChild<QAbstractButton*>()->setAccessibleName("Clear");
    return box;
}

QComboBox* choiceBox(const QString& accessibleName, const QStringList& choices)
{
    auto* box = new QComboBox;
    box->setAccessibleName(accessibleName);
    box->addItems(choices);
    return box;
}

QTableView* sortedTable(QAbstractItemModel& model, const QString& accessibleName)
{
    auto* table = new QTableView;
    table->setAccessibleName(accessibleName);
    table->setModel(&model);
    table->setFrameShape(QFrame::NoFrame);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->verticalHeader()->hide();
    table->verticalHeader()->setDefaultSectionSize(table->fontMetrics().height() + 7);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    table->setSortingEnabled(true);
    return table;
}

QComboBox* roleBox()
{
    QComboBox* box = choiceBox("Role", {"Any role"});
    for (const Role role : {Role::Input, Role::Output, Role::Inout, Role::Unused})
        box->addItem(roleName(role), static_cast<int>(role));
    return box;
}

std::optional<Role> chosenRole(const QComboBox& roleBox)
{
    const QVariant role = roleBox.currentData();
    return role.isValid() ? std::optional(static_cast<Role>(role.toInt())) : std::nullopt;
}

void stackPanel(QWidget& panel, const QList<QList<QWidget*>>& rows, QWidget* view)
{
    QBoxLayout* controls = boxColumn(nullptr, {}, {QMargins(10, 6, 10, 8), 6});
    QBoxLayout* whole = boxColumn(&panel, {{controls}}, flush);
    for (const QList<QWidget*>& widgets : rows) {
        auto* row = new QHBoxLayout;
        controls->addLayout(row);
        for (QWidget* widget : widgets) {
            const bool fixed = qobject_cast<QAbstractButton*>(widget)
                || (qobject_cast<QComboBox*>(widget) && qobject_cast<QLineEdit*>(widgets.first()));
            row->addWidget(widget, fixed ? 0 : 1);
        }
    }
    whole->addWidget(view, 1);
}

} // namespace scopelens
