// An .npy file. Its numbers must survive being written and read again.
#include "model/onnx/tensors/tensor_data.h"
#include "tests/fuzz/fuzzer.h"

#include <QBuffer>

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    std::optional<TensorData> tensor;
    QBuffer written;
    written.open(QIODevice::WriteOnly);
    try {
        tensor = TensorData::fromNpy(fuzz::bytesOf(data, size));
        tensor->statistics();
        tensor->writeNpy(written, {});
    } catch (const Error&) {
        return 0;
    }
    if (tensor->isNumeric() && TensorData::fromNpy(written.data().toStdString()) != *tensor)
        std::abort();
    return 0;
}
