// The verifier and the translation of .ort files, and the checks of what they store.
#include "model/report/report.h"
#include "tests/fuzz/fuzzer.h"

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    constexpr std::size_t headBytes = 8;
    if (size < headBytes)
        return -1;
    if (const auto model = fuzz::tryToRead(fuzz::bytesOf(data, size).replace(4, 4, "ORTM")))
        makeReport(std::make_shared<ResolvedModel>(model), {.infer = false});
    return 0;
}
