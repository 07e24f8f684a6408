#pragma once

#include <QFrame>

class QLabel;

namespace scopelens {

struct Report;

/// Stands in the strip above the picture for as long as assumptions are in force.
class AssumptionBar : public QFrame {
    Q_OBJECT

public:
    explicit AssumptionBar(QWidget* parent = nullptr);

    void follow(const Report& report);

signals:
    void editRequested();
    void clearRequested();

private:
    QLabel* m_label;
};

} // namespace scopelens
