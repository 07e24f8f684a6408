// The scan of text, and the three text forms behind it.
#include "model/onnx/forms/text_scan.h"
#include "tests/fuzz/fuzzer.h"

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    std::string bytes = fuzz::bytesOf(data, size);
    if (!isText(bytes))
        return -1;
    fuzz::tryToRead(std::move(bytes));
    return 0;
}
