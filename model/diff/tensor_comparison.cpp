#include "model/diff/tensor_comparison.h"

#include "model/ir/model.h"
#include "model/onnx/tensors/elements.h"
#include "model/onnx/tensors/tensor_data.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_set>

namespace scopelens {
namespace {

constexpr std::uint64_t fingerprintBytes = 256;
constexpr std::uint64_t elementsAtOnce = 1 << 18;

Digest typeDigest(const TensorRef& tensor)
{
    return digestOf(typeText(tensor.type));
}

double distanceBetween(double left, double right)
{
    if (left == right || (std::isnan(left) && std::isnan(right)))
        return 0;
    return std::isnan(left) || std::isnan(right) ? std::numeric_limits<double>::infinity() : std::abs(left - right);
}

} // namespace

Fingerprints fingerprintsOf(const Model& model, ExternalWeights external, const Progress& progress)
{
    TensorReader reader(model);
    Fingerprints fingerprints;
    for (const TensorId tensor : model.tensors.ids()) {
        progress.checkpoint();
        const Digest type = typeDigest(model[tensor]);
        if (model[tensor].external && external == ExternalWeights::Leave) {
            fingerprints.add({type});
            continue;
        }
        try {
            const TensorBytes bytes = reader.bytesOf(tensor);
            fingerprints.add({digestOf(type, digestOf(bytes.read(0, fingerprintBytes))),
                bytes.size() <= fingerprintBytes ? Fingerprint::Covers::All : Fingerprint::Covers::Start});
        } catch (const Error&) {
            fingerprints.add({type});
        }
    }
    return fingerprints;
}

void levelFingerprints(Both<const Model*> models, Both<Fingerprints>& fingerprints)
{
    std::unordered_set<Digest> unread;
    for (const Fingerprints& each : fingerprints) {
        for (const Fingerprint& fingerprint : each) {
            if (fingerprint.covers == Fingerprint::Covers::TypeOnly)
                unread.insert(fingerprint.digest);
        }
    }
    if (unread.empty())
        return;
    for (const Side side : bothSides) {
        for (const TensorId tensor : fingerprints[side].ids()) {
            if (const Digest type = typeDigest((*models[side])[tensor]); unread.contains(type))
                fingerprints[side][tensor] = {type};
        }
    }
}

TensorComparer::TensorComparer(Both<const Model*> models, Progress progress)
    : m_models(models), m_readers{TensorReader(*models[Before]), TensorReader(*models[After])},
      m_progress(std::move(progress))
{
    for (const TensorRef& tensor : models[Before]->tensors)
        m_bytesInAll += byteSize(tensor.type).value_or(0);
}

TensorDifference TensorComparer::compare(Both<TensorId> tensors)
{
    const auto refs = forBoth([&](Side side) { return &(*m_models[side])[tensors[side]]; });
    const auto elements = forBoth([&](Side side) { return refs[side]->type.element; });
    const bool sameType = elements[Before] == elements[After];
    const bool dense = !refs[Before]->sparse && !refs[After]->sparse;
    const bool numbers = dense && elementBits(elements[Before]) > 0 && elementBits(elements[After]) > 0;
    if (refs[Before]->type.shape != refs[After]->type.shape || (!sameType && !numbers))
        return {.differs = true};

    TensorDifference difference{.differs = !sameType};
    try {
        const auto bytes = forBoth([&](Side side) { return m_readers[side].bytesOf(tensors[side]); });
        if (!numbers)
            return {bytes[Before].read(0, bytes[Before].size()) != bytes[After].read(0, bytes[After].size())};

        double largest = 0;
        const std::uint64_t count = elementCount(refs[Before]->type).value_or(0);
        for (std::uint64_t first = 0; first < count; first += elementsAtOnce) {
            const auto pieces = forBoth([&](Side side) {
                const auto bits = static_cast<std::uint64_t>(elementBits(elements[side]));
                return bytes[side].read(first * bits / 8, elementsAtOnce * bits / 8);
            });
            m_bytesRead += pieces[Before].size();
            m_progress.report(std::min(1.0, static_cast<double>(m_bytesRead) / static_cast<double>(m_bytesInAll)));
            if (sameType && pieces[Before] == pieces[After])
                continue;
            difference.differs = true;
            for (std::uint64_t index = 0; index < std::min(elementsAtOnce, count - first); ++index) {
                const auto values =
                    forBoth([&](Side side) { return elementValue(elements[side], pieces[side], index); });
                largest = std::max(largest, distanceBetween(values[Before], values[After]));
                difference.newNonfinite += std::isfinite(values[Before]) && !std::isfinite(values[After]) ? 1 : 0;
            }
        }
        difference.largest = largest;
    } catch (const Error& error) {
        difference.whyNotCompared = error.cause;
    }
    return difference;
}

} // namespace scopelens
