#pragma once

#include "model/diff/sides.h"
#include "model/onnx/tensors/tensor_reader.h"
#include "model/support/digest.h"
#include "model/support/progress.h"
#include "model/support/text.h"

#include <QString>

#include <optional>

namespace scopelens {

/// A tensor's type and first bytes: enough to pair weights without reading them.
struct Fingerprint {
    enum class Covers : std::uint8_t { All, Start, TypeOnly };

    Digest digest = 0;
    Covers covers = Covers::TypeOnly;
};

using Fingerprints = Table<TensorId, Fingerprint>;

enum class ExternalWeights : std::uint8_t { Read, Leave };

Fingerprints fingerprintsOf(const Model& model, ExternalWeights external, const Progress& progress);
/// Where a tensor could not be read, all of its type count by their type alone, so that it still finds its partner.
void levelFingerprints(Both<const Model*> models, Both<Fingerprints>& fingerprints);

struct TensorDifference {
    bool differs = false;
    std::optional<double> largest;  ///< The largest absolute difference, between numbers of one shape.
    Text whyNotCompared;            ///< Empty where the data of both could be read.
    std::uint64_t newNonfinite = 0; ///< The elements that were numbers, and are NaN or Inf.
};

/// Streams both tensors, and holds about a megabyte of each. Throws Cancelled.
class TensorComparer {
public:
    TensorComparer(Both<const Model*> models, Progress progress);

    TensorDifference compare(Both<TensorId> tensors);

private:
    Both<const Model*> m_models;
    Both<TensorReader> m_readers;
    Progress m_progress;
    std::uint64_t m_bytesRead = 0;
    std::uint64_t m_bytesInAll = 1;
};

} // namespace scopelens
