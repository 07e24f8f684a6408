#pragma once

#include "views/widgets/job.h"
#include "views/widgets/panels/role_matrix.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QTableView;

namespace scopelens {

class Requests;

/// The role of every placeholder in every function, and the bytes that each function copies.
class RolesPanel : public QWidget {
    Q_OBJECT

public:
    explicit RolesPanel(Requests& requests, QWidget* parent = nullptr);

    /// `report` may be null.
    void setReport(const std::shared_ptr<const Report>& report);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refilter();
    void describe(int column);
    void visit(const QModelIndex& index);

    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    RoleMatrix m_matrix;
    Job m_copying;

    QLineEdit* m_placeholder;
    QLineEdit* m_function;
    QComboBox* m_role;
    QLabel* m_traffic;
    QTableView* m_names; ///< The first column, which stays in view.
    QTableView* m_table;
};

} // namespace scopelens
