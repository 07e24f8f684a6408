// Pasted error messages.
#include "model/explain/explain.h"
#include "model/report/report.h"
#include "tests/fuzz/fuzzer.h"

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const auto report = makeReport(fuzz::faultyExample(), {.infer = false});
    explain(*report, fuzz::bytesOf(data, size));
    return 0;
}
