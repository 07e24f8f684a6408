#pragma once

#include "model/onnx/tensors/tensor_data.h"

#include <QWidget>

namespace scopelens {

/// How a tensor's finite values spread between their least and greatest.
class Histogram : public QWidget {
public:
    explicit Histogram(QWidget* parent = nullptr);

    void setStatistics(const TensorData::Statistics& statistics);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    TensorData::Statistics m_statistics;
};

} // namespace scopelens
