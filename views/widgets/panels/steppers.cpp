#include "views/widgets/panels/steppers.h"

#include "model/ir/labels.h"
#include "model/support/plain_text.h"
#include "views/widgets/requests.h"
#include "views/widgets/widget_style.h"

#include <QGridLayout>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>

namespace scopelens {

Steppers::Steppers(Requests& requests, QWidget* parent) : QWidget(parent)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    for (int row = 0; Stepper& stepper : m_steppers) {
        stepper = {mutedLabel(), new QSlider(Qt::Horizontal), new QSpinBox};
        stepper.title->setWordWrap(false);
        stepper.title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        stepper.slider->setAccessibleName("Iteration slider " + QString::number(row / 2 + 1));
        stepper.number->setAccessibleName("Iteration " + QString::number(row / 2 + 1));
        grid->addWidget(stepper.title, row++, 0, 1, 2);
        grid->addWidget(stepper.slider, row, 0);
        grid->addWidget(stepper.number, row++, 1);
        const auto choose = [this, &stepper, &requests](int iteration) {
            Moment there = m_moment;
            there.chosen[stepper.loop] = iteration;
            emit requests.stepTo(there);
        };
        connect(stepper.slider, &QSlider::valueChanged, this, choose);
        connect(stepper.number, &QSpinBox::valueChanged, this, choose);
    }
    follow({}, {});
}

void Steppers::follow(const Moment& moment, const Address& selection)
{
    m_moment = moment;
    std::set<InstanceId> loops;
    if (const Run* run = moment.run.get()) {
        const auto offer = [&](InstanceId id) {
            if (run->plan.instances[id].iterates && run->entries[id] > 1 && loops.size() < m_steppers.size())
                loops.insert(id);
        };
        for (InstanceId id = moment.loopAround(selection); id; id = run->plan.instances[id].parent)
            offer(id);
        std::ranges::for_each(run->plan.instances.ids(), offer);
    }
    setVisible(!loops.empty());
    for (auto loop = loops.begin(); Stepper& stepper : m_steppers) {
        stepper.loop = loop == loops.end() ? InstanceId() : *loop++;
        for (QWidget* widget : std::initializer_list<QWidget*>{stepper.title, stepper.slider, stepper.number})
            widget->setVisible(static_cast<bool>(stepper.loop));
        if (!stepper.loop)
            continue;
        const Model& model = moment.run->resolved->model;
        const Instance& instance = moment.run->plan.instances[stepper.loop];
        const Moment::Place place = moment.placeOf(stepper.loop);
        stepper.title->setText("Iteration of " + briefNodeLabel(model, instance.owner)
            + (instance.calls.empty() ? QString() : " in " + briefNodeLabel(model, instance.calls.back())));
        const int last = static_cast<int>(std::clamp<std::int64_t>(std::int64_t{place.trips} - 1, 0, INT_MAX));
        const auto set = [&](auto* control) {
            const QSignalBlocker blocker(control);
            control->setRange(0, last);
            if (std::cmp_not_equal(control->value(), place.ordinal))
                control->setValue(static_cast<int>(place.ordinal));
            control->setEnabled(place.trips > 0);
        };
        set(stepper.slider);
        set(stepper.number);
        if (const QString suffix = " of 0–" + grouped(last); suffix != stepper.number->suffix())
            stepper.number->setSuffix(suffix);
    }
}

} // namespace scopelens
