#pragma once

#include "views/widgets/job.h"
#include "views/widgets/panels/profile_table.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QPushButton;
class QTableView;

namespace scopelens {

class Requests;

/// Where the time went, and which values cross between providers.
class ProfilePanel : public QWidget {
    Q_OBJECT

public:
    explicit ProfilePanel(Requests& requests, QWidget* parent = nullptr);

    /// `report` may be null.
    void setReport(const std::shared_ptr<const Report>& report);

signals:
    /// Without events, the profile is to be closed.
    void profileChosen(const scopelens::ProfileChoice& choice);

private:
    void offerLists();
    void fill();
    void visit(const QModelIndex& index);

    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    ProfileTable m_entries;
    Job m_job;

    QComboBox* m_lists;
    QLabel* m_summary;
    QCheckBox* m_skipFirst;
    QPushButton* m_close;
    QTableView* m_table;
};

} // namespace scopelens
