#pragma once

#include "views/diagram/scene.h"

#include <QObject>
#include <QPoint>

namespace scopelens {

/// What panels ask of the window. They hold no view state and change none themselves.
class Requests : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

signals:
    void select(const scopelens::Spot& spot);
    /// Select a read, and where its whole path is too long to show, go to its reader and not to its definition.
    void selectReader(const scopelens::Spot& read);
    /// Light the trace and select `focus`.
    void light(const scopelens::LitTrace& trace, const scopelens::Spot& focus);
    void toggle(const scopelens::ClusterKey& cluster);
    void viewAlone(const scopelens::ClusterKey& cluster);
    void viewTensor(scopelens::TensorId tensor, const QString& name);
};

} // namespace scopelens
