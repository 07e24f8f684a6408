// Reading a profile, putting it on a model, and finding what crosses between its providers.
#include "model/profile/profile_reader.h"
#include "model/report/profile_lists.h"
#include "tests/fuzz/fuzzer.h"

#include <QBuffer>

using namespace scopelens;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const auto resolved = std::make_shared<const ResolvedModel>(readModel(SCOPELENS_EXAMPLE));
    QByteArray bytes = QByteArray::fromStdString(fuzz::bytesOf(data, size));
    QBuffer file(&bytes);
    file.open(QIODevice::ReadOnly);
    try {
        const auto report =
            makeReport(resolved, {.infer = false, .check = false, .profile = {readProfile(file, "p"), size % 2 == 0}});
        profileSummary(*report);
        for (const auto list : {slowestNodes, slowestGroups, slowestOperators, unmatchedKernels})
            list(*report);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
