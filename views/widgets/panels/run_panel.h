#pragma once

#include "model/run/moment.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace scopelens {

class Requests;
class RowList;
class Steppers;
struct Report;

/// How the run ended, a stepper for each Loop, and what went in and came out.
class RunPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunPanel(Requests& requests, QWidget* parent = nullptr);

    /// `report` may be null.
    void follow(const std::shared_ptr<const Report>& report, const Moment& moment, const Address& selection);

signals:
    void runRequested();
    void inputsRequested();
    void closeRequested();

private:
    void list();

    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    Moment m_moment;
    QLabel* m_outcome;
    QPushButton* m_toCulprit;
    QPushButton* m_run;
    QPushButton* m_close;
    Steppers* m_steppers;
    RowList* m_list;
};

} // namespace scopelens
