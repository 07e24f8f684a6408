// Edits as people type them, one on each line, whose first byte picks the kind.
#include "model/editing/user_edit.h"
#include "tests/fuzz/fuzzer.h"

#include <QCoreApplication>
#include <QDir>
#include <QTemporaryDir>

using namespace scopelens;

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    // It tells where the helpers are. Never destroyed, because libFuzzer ends the program with exit().
    static const auto* application = new QCoreApplication(*argc, *argv);
    // A value may name a file, and an empty folder has none.
    static const QTemporaryDir empty;
    return application && QDir::setCurrent(empty.path()) ? 0 : 1;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    constexpr qsizetype mostEdits = 4;
    static const auto report = makeReport(std::make_shared<ResolvedModel>(readModel(SCOPELENS_EXAMPLE)));
    const QByteArray text = QByteArray::fromStdString(fuzz::bytesOf(data, size));
    if (text.contains("=/") || text.contains(".."))
        return -1;
    try {
        std::vector<UserEdit> edits;
        for (const QByteArray& line : text.split('\n').mid(0, mostEdits)) {
            if (!line.isEmpty())
                edits.push_back(UserEdit::parse(
                    static_cast<UserEdit::Kind>(static_cast<std::uint8_t>(line[0] - '0') % UserEdit::spellings.size()),
                    line.mid(1).toStdString()));
        }
        applyUserEdits(report, edits);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
