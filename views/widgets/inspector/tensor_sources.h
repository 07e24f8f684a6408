#pragma once

#include "model/run/moment.h"

namespace scopelens {

/// One of the tensors that a TensorView offers.
struct TensorSource {
    QString label;
    /// Runs off the GUI thread, and may throw Error and Cancelled.
    std::function<std::shared_ptr<const TensorData>(const Progress&)> load;
};

TensorSource storedTensor(std::shared_ptr<const Model> model, TensorId tensor);
/// What a value holds at the moment: a tensor, a sequence's items, or in a comparison both sides and their difference.
/// None where it was not computed.
std::vector<TensorSource> sampledTensors(const Moment& moment, ValueId value, const CallPath& calls);

} // namespace scopelens
