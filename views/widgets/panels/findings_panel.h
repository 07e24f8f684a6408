#pragma once

#include "views/widgets/job.h"

#include <QWidget>

#include "model/targets/targets.h"
#include <array>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace scopelens {

class Requests;
class RowList;
struct Match;

/// Lists the findings, or those behind a pasted error message.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Requests& requests, QWidget* parent = nullptr);

    /// `report` may be null. `checked` says whether its findings have been looked for yet.
    void setReport(const std::shared_ptr<const Report>& report, bool checked);
    /// Puts the cursor in the box for an error message.
    void askForError();
    void setFurtherChecks(const FurtherChecks& checks);

signals:
    void furtherChecksChosen(const scopelens::FurtherChecks& checks);

private:
    void refresh(bool followBestMatch);
    void listFindings();
    void listMatches(std::vector<Match> matches);

    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    bool m_checked = false;
    Job m_job;

    QPlainTextEdit* m_error;
    QLineEdit* m_filter;
    QComboBox* m_target;
    QCheckBox* m_weights;
    std::array<QCheckBox*, 3> m_severities{}; ///< By Severity.
    RowList* m_list;
};

} // namespace scopelens
