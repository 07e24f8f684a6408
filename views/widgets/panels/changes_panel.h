#pragma once

#include "model/diff/summary.h"
#include "views/widgets/rows/row.h"

#include <QWidget>

#include <map>
#include <set>

class QComboBox;
class QLineEdit;

namespace scopelens {

class RowList;

/// Lists the changes of a comparison, alike ones together, and steps through those that pass its filters.
class ChangesPanel : public QWidget {
    Q_OBJECT

public:
    explicit ChangesPanel(QWidget* parent = nullptr);

    void setChanges(std::shared_ptr<const Comparison> comparison, std::vector<ChangeLine> lines);
    /// What a run of both has found, above the changes; nothing takes it away.
    void setFindingsOfRun(Sections sections);
    /// To the next change, or with -1 the previous one.
    void step(int direction);
    bool canStep() const { return !m_shown.empty(); }
    void focusFilter();

    QSize sizeHint() const override { return {330, 400}; }

signals:
    /// `position` is such as "3 of 262".
    void chosen(const scopelens::Change& change, const QString& position);
    void findingChosen(scopelens::Side side, const scopelens::Finding& finding);
    void filtered();

private:
    void toggleListed(std::size_t line);
    void refresh(bool keepPlace);
    void choose(std::size_t position);

    std::shared_ptr<const Comparison> m_comparison;
    std::vector<ChangeLine> m_lines;
    Sections m_ofRun;

    std::vector<std::size_t> m_shown;              ///< The changes that pass the filters, in the list's order.
    std::map<std::size_t, std::size_t> m_sections; ///< Of the list, by the first position that each stands for.
    std::optional<std::size_t> m_position;
    std::set<std::size_t> m_listed; ///< The lines whose changes are listed one by one.

    QLineEdit* m_filter;
    QComboBox* m_kinds;
    RowList* m_list;
};

} // namespace scopelens
