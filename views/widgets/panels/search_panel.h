#pragma once

#include "model/analysis/tracing/search.h"
#include "views/widgets/job.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPushButton;

namespace scopelens {

class Requests;
class RowList;
struct Report;

/// One search over all scopes and functions, open or closed.
class SearchPanel : public QWidget {
    Q_OBJECT

public:
    explicit SearchPanel(Requests& requests, QWidget* parent = nullptr);

    /// `scope` is where "In this scope" would search.
    void setReport(const std::shared_ptr<const Report>& report, ScopeId scope);
    /// Reveals the next hit, or with -1 the one before.
    void step(int direction);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    SearchQuery query() const;
    void search();
    void showResult(SearchResult result, const QString& summary);
    void highlightAll();

    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    std::shared_ptr<const SearchIndex> m_index;
    std::shared_ptr<const std::vector<SearchHit>> m_hits;
    ScopeId m_selectedScope;
    ScopeId m_within;
    bool m_stepWhenDone = false;
    Job m_job;

    QLineEdit* m_text;
    QComboBox* m_field;
    QComboBox* m_role;
    QCheckBox* m_regex;
    QCheckBox* m_captured;
    QCheckBox* m_inScope;
    QLabel* m_summary;
    QPushButton* m_highlightAll;
    RowList* m_list;
};

} // namespace scopelens
