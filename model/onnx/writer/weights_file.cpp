#include "model/onnx/writer/weights_file.h"

#include "model/ir/model.h"
#include "model/onnx/proto_types.h"
#include "model/onnx/tensors/external_data.h"

#include <onnx/onnx_pb.h>

namespace scopelens {

WeightsFile::WeightsFile(const Model& model, std::function<std::string(const std::string&)> freeName)
    : m_model(model), m_freeName(std::move(freeName)), m_name(m_freeName("data"))
{}

void WeightsFile::take(onnx::TensorProto& tensor)
{
    const TensorRef source{.type = toType(tensor), .external = toExternalData(tensor)};
    if (!source.external)
        return;
    const ExternalData& external = *source.external;
    const ExternalStatus status = externalStatus(m_model, source);
    if (status.state != ExternalState::Present) {
        const auto [entry, isNew] = m_absent.try_emplace(external.location);
        if (isNew)
            entry->second = m_freeName("missing" + std::to_string(m_absent.size()));
        setExternalEntries(tensor, {{"location", entry->second}});
        return;
    }
    // Without a length or a known type, a tensor reaches to the end of its file.
    const std::uint64_t length = externalLength(source) > 0 || byteSize(source.type)
        ? externalLength(source)
        : status.fileSize - external.offset;
    const auto [place, isNew] = m_offsets.try_emplace({external.location, external.offset, length}, 0);
    if (isNew) {
        place->second = size() + (external.offset - size()) % blockSize;
        m_parts.push_back({source, length, place->second});
    }
    setExternalEntries(
        tensor, {{"location", m_name}, {"offset", std::to_string(place->second)}, {"length", std::to_string(length)}});
}

} // namespace scopelens
