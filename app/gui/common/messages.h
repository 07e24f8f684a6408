#pragma once

#include "model/checks/finding.h"

#include <QWidget>

namespace scopelens {

struct Message {
    QString text;                     ///< Empty text only takes back the topic's last message.
    std::optional<Severity> severity; ///< Without one it is a confirmation, and goes away by itself.
    QString file;                     ///< That it is about.
    QString topic;                    ///< It replaces an earlier message on the same file and topic.
};

/// Floats over the foot of its parent, so that a message neither blocks the user nor moves the picture.
class Messages : public QWidget {
    Q_OBJECT

public:
    explicit Messages(QWidget* parent);

    void say(const Message& message);
    /// Takes back every message about this file.
    void dismissAbout(const QString& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QList<QWidget*> cards() const;
    void dismiss(QWidget* card);
    void arrange();
};

} // namespace scopelens
