#include "app/gui/common/activity_bar.h"

#include "views/widgets/box_layouts.h"

#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace scopelens {
namespace {

/// Work that is over sooner shows no progress, which would only flicker.
constexpr std::chrono::milliseconds patience{200};

} // namespace

ActivityBar::ActivityBar(QWidget* parent) : QWidget(parent), m_text(new QLabel), m_bar(new QProgressBar)
{
    m_bar->setAccessibleName("Progress");
    m_bar->setTextVisible(false);
    m_bar->setFixedSize(110, 6);
    auto* cancel = new QPushButton("Cancel");
    connect(cancel, &QPushButton::clicked, this, &ActivityBar::cancelRequested);
    boxRow(this, {{m_text}, {m_bar}, {cancel}}, {QMargins()});

    m_patience.setSingleShot(true);
    m_patience.setInterval(patience);
    connect(&m_patience, &QTimer::timeout, this, &QWidget::show);
    hide();
}

void ActivityBar::setActivity(const QString& activity)
{
    if (activity != m_text->text())
        m_bar->setRange(0, 0);
    m_text->setText(activity);
    if (activity.isEmpty()) {
        m_patience.stop();
        hide();
    } else if (!m_patience.isActive()) {
        m_patience.start();
    }
}

void ActivityBar::setProgress(int percent)
{
    m_bar->setRange(0, percent > 0 ? 100 : 0);
    m_bar->setValue(percent);
}

} // namespace scopelens
