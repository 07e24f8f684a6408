#pragma once

#include "model/run/moment.h"
#include "views/diagram/scene.h"
#include "views/widgets/copy_request.h"

#include "views/widgets/edit_request.h"
#include <QMetaMethod>
#include <QObject>
#include <QPoint>

namespace scopelens {

/// What panels ask of the window. They hold no view state and change none themselves.
class Requests : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// Panels offer copies and edits only where someone makes them.
    bool offersCopies() const { return isSignalConnected(QMetaMethod::fromSignal(&Requests::makeCopy)); }

signals:
    void select(const scopelens::Address& address);
    /// Select a read, and where its whole path is too long to show, go to its reader and not to its definition.
    void selectReader(const scopelens::Address& read);
    /// Highlight the trace and select `focus`.
    void highlight(const scopelens::Trace& trace, const scopelens::Address& focus);
    void toggle(const scopelens::ClusterKey& cluster);
    void viewAlone(const scopelens::ClusterKey& cluster);
    void viewTensor(scopelens::TensorId tensor, const QString& name);
    /// Show what a value holds at the moment.
    void viewSample(const scopelens::Address& value);
    void stepTo(const scopelens::Moment& moment);
    /// Run again, and keep all of this iteration.
    void fetchIteration(const scopelens::Iteration& iteration);
    void makeCopy(const scopelens::CopyRequest& request);
    void edit(const scopelens::EditRequest& request);
};

} // namespace scopelens
