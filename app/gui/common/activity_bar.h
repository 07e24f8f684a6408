#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;

namespace scopelens {

/// Says what goes on in the background, once that has taken a while, and offers to cancel it.
class ActivityBar : public QWidget {
    Q_OBJECT

public:
    explicit ActivityBar(QWidget* parent = nullptr);

    /// Empty where nothing goes on.
    void setActivity(const QString& activity);
    void setProgress(int percent);

signals:
    void cancelRequested();

private:
    QLabel* m_text;
    QProgressBar* m_bar;
    QTimer m_patience;
};

} // namespace scopelens
