#pragma once

#include "model/ir/ids.h"
#include "views/widgets/job.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QSpinBox;
class QTableView;

namespace scopelens {

class Histogram;
class TensorData;
struct Model;

/// The values of one tensor, with their statistics. It reads them in the background when it opens.
class TensorView : public QDialog {
    Q_OBJECT

public:
    TensorView(
        const std::shared_ptr<const Model>& model, TensorId tensor, const QString& name, QWidget* parent = nullptr);

private:
    class Values;

    void showValues(const std::shared_ptr<const TensorData>& tensor);
    void save();

    std::shared_ptr<const Model> m_model;
    QString m_name;
    std::shared_ptr<const TensorData> m_tensor;
    Job m_reading;
    Job m_saving;

    QLabel* m_summary;
    QLabel* m_status;
    Histogram* m_histogram;
    QTableView* m_table;
    QSpinBox* m_page;
    QPushButton* m_save;
};

} // namespace scopelens
