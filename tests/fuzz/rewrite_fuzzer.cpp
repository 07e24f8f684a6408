// Shapes, the three kinds of copy, their comparison with the original, and the writer.
#include "model/diff/summary.h"
#include "model/rewrite/extract.h"
#include "model/rewrite/fix.h"
#include "model/rewrite/specialize.h"
#include "tests/fuzz/fuzzer.h"

#include <QCoreApplication>
#include <QTemporaryDir>

using namespace scopelens;

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    // It tells where the helpers are. Never destroyed, because libFuzzer ends the program with exit().
    static const auto* application = new QCoreApplication(*argc, *argv);
    return application ? 0 : 1;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto model = fuzz::tryToRead(fuzz::bytesOf(data, size));
    if (!model)
        return -1;
    const auto report = makeReport(std::make_shared<ResolvedModel>(model));
    // The size stands in for the user's choices.
    const ScopeId root = size % 3 == 0 ? ScopeId(size / 3 % model->scopes.size()) : Model::main;
    try {
        Copy copy;
        if (size % 3 == 0) {
            copy = extractPart(report, wholeScope(*report->resolved, root));
        } else if (size % 3 == 1) {
            copy = specializeModel(report);
        } else {
            const FixedCopy fixed = fixModel(report);
            copy = {fixed.original, fixed.report};
        }
        constexpr qsizetype width = 80;
        gatherChanges(*compareModels(pairModels({report->resolved, copy.report->resolved}, {}, {.root = root})), width);
        const QTemporaryDir folder;
        if (size % 4 == 0)
            saveCopy(copy, folder.filePath("copy.onnx").toStdString());
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
