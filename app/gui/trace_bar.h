#pragma once

#include <QFrame>

class QLabel;

namespace scopelens {

/// Says in words what is highlighted, or else how to highlight something.
class TraceBar : public QFrame {
    Q_OBJECT

public:
    /// It has a button for each of the actions, shown while there is a trace.
    TraceBar(const QList<QAction*>& actions, QWidget* parent);

    void setText(const QString& text, bool isTrace);
    /// The room that it always takes. A longer text makes it grow over the picture, which so stays in place.
    int restingHeight() const;
    void fitTo(const QRect& room);

private:
    QString m_text;
    QLabel* m_label;
    QWidget* m_buttons;
};

} // namespace scopelens
