#pragma once

#include <QFrame>
#include <optional>

class QLabel;

namespace scopelens {

/// Says in words what is highlighted, or else how to highlight something.
class TraceBar : public QFrame {
    Q_OBJECT

public:
    /// It has a button for each of the actions, shown while there is a trace. The first two step through the reads.
    TraceBar(const QList<QAction*>& actions, QWidget* parent);

    void setText(const QString& text, bool ofTrace);
    /// How many reads the traced value has, and which of them is traced.
    void setReads(std::size_t count, std::optional<std::size_t> index);
    /// The room that it always takes. A longer text makes it grow over the picture, which so stays in place.
    int restingHeight() const;
    void fitTo(const QRect& room);
    bool isCrampedIn(const QRect& room) const;

private:
    bool isTrace() const;
    int textWidthIn(const QRect& room) const;

    QString m_text;
    QLabel* m_label;
    QLabel* m_position;
    QList<QWidget*> m_stepping;
    QWidget* m_buttons;
};

} // namespace scopelens
