#pragma once

#include "model/report/report.h"
#include "views/widgets/job.h"

#include <QWidget>

class QCheckBox;
class QLabel;

namespace scopelens {

class AssumptionForm;
class Requests;
class RowList;

/// Takes the user's assumptions, and lists every If and Loop with what decides it.
class FlowPanel : public QWidget {
    Q_OBJECT

public:
    explicit FlowPanel(Requests& requests, QWidget* parent = nullptr);

    /// `report` may be null. `assumptions` are in force, or will be in the next report.
    void setReport(const std::shared_ptr<const Report>& report, bool checked, const Assumptions& assumptions);

signals:
    /// They fit the model.
    void assumed(const scopelens::Assumptions& assumptions);

private:
    void takeTyped();
    void refresh(bool keepPlace);

    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    bool m_checked = false;
    Assumptions m_assumptions;
    Job m_job;

    QLabel* m_heading;
    AssumptionForm* m_form;
    QLabel* m_complaint;
    QCheckBox* m_onlyOpen;
    RowList* m_list;
};

} // namespace scopelens
