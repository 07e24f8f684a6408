// The notes file, and the placing of its anchors.
#include "model/notes/notes.h"
#include "tests/fuzz/fuzzer.h"

#include <QTemporaryFile>

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const auto resolved = fuzz::faultyExample();
    QTemporaryFile file;
    if (!file.open() || file.write(reinterpret_cast<const char*>(data), static_cast<qint64>(size)) < 0 || !file.flush())
        return -1;
    try {
        placeNotes(*resolved, readNotes(file.fileName()));
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
