#pragma once

#include "model/ir/ids.h"
#include "views/widgets/inspector/tensor_sources.h"
#include "views/widgets/job.h"

#include <QDialog>

class QLabel;
class QPushButton;
class QSpinBox;
class QTableView;

namespace scopelens {

class HeatMap;
class Histogram;

/// The values of one tensor, with their statistics. It reads them in the background when it opens.
class TensorView : public QDialog {
    Q_OBJECT

public:
    /// `sources` has at least one. `name` is proposed for a saved file, which must be no part of `model`.
    TensorView(std::shared_ptr<const Model> model, std::vector<TensorSource> sources, const QString& name,
        QWidget* parent = nullptr);

private:
    class Values;

    void load(const TensorSource& source);
    void showValues(const std::shared_ptr<const TensorData>& tensor);
    void save();

    std::shared_ptr<const Model> m_model;
    QString m_name;
    std::shared_ptr<const TensorData> m_tensor;
    Job m_reading;
    Job m_saving;

    QLabel* m_heading;
    QLabel* m_summary;
    QLabel* m_status;
    Histogram* m_histogram;
    HeatMap* m_heatMap;
    QTableView* m_table;
    QSpinBox* m_page;
    QPushButton* m_save;
};

} // namespace scopelens
