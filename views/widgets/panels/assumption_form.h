#pragma once

#include "model/analysis/types/assumptions.h"

#include <QScrollArea>
#include <QTimer>

class QLineEdit;

namespace scopelens {

/// A field for each size and small value that a model leaves open.
class AssumptionForm : public QScrollArea {
    Q_OBJECT

public:
    explicit AssumptionForm(QWidget* parent = nullptr);

    /// Makes the fields anew, and fills in what is in force.
    void reset(const Model& model, const Assumptions& inForce);
    /// Of the fields that are not empty.
    Assumptions typed() const;
    bool hasFields() const { return !m_fields.empty(); }

signals:
    /// The user has paused, or pressed Enter.
    void edited();

private:
    std::vector<std::pair<Assumption, QLineEdit*>> m_fields;
    QTimer m_pause;
};

} // namespace scopelens
