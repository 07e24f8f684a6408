// The inputs of a run, as .npz, .pb or Polygraphy's JSON, fitted to a model and completed.
#include "model/run/inputs.h"
#include "tests/fuzz/fuzzer.h"

#include <QTemporaryFile>

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const auto model = readModel(SCOPELENS_EXAMPLE);
    QTemporaryFile file;
    if (!file.open() || file.write(reinterpret_cast<const char*>(data), static_cast<qint64>(size)) < 0 || !file.flush())
        return -1;
    for (const char* name : {"", "context="}) {
        try {
            completions(*model, readFeeds(*model, {name + file.fileName()}), {}, 0);
        } catch (const Error&) {
            continue;
        }
    }
    return 0;
}
