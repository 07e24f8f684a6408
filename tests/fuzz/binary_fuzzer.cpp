// The skim over binary ONNX, the telling apart of formats, archives, and the reading of tensors.
#include "model/onnx/tensors/tensor_data.h"
#include "tests/fuzz/fuzzer.h"

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto model = fuzz::tryToRead(fuzz::bytesOf(data, size));
    if (!model)
        return 0;
    for (const TensorId tensor : model->tensors.ids()) {
        try {
            const TensorData elements(*model, tensor);
            elements.statistics();
            elements.text(elements.size() - 1);
        } catch (const Error&) {
            continue;
        }
    }
    return 0;
}
