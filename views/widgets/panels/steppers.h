#pragma once

#include "model/run/moment.h"

#include <QWidget>

class QLabel;
class QSlider;
class QSpinBox;

namespace scopelens {

class Requests;

/// A slider for each of the first few Loops of a run, with those around the selection first.
class Steppers : public QWidget {
    Q_OBJECT

public:
    explicit Steppers(Requests& requests, QWidget* parent = nullptr);

    void follow(const Moment& moment, const Address& selection);

private:
    struct Stepper {
        QLabel* title = nullptr;
        QSlider* slider = nullptr;
        QSpinBox* number = nullptr;
        InstanceId loop;
    };

    Moment m_moment;
    std::array<Stepper, 4> m_steppers;
};

} // namespace scopelens
