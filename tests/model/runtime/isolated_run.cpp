#include "tests/model/runtime/isolated_run.h"

#include <QDataStream>
#include <QTemporaryFile>

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace scopelens::test {
namespace {

[[noreturn]] void runInChild(std::span<const PlannedRun> runs, QFile& file)
{
    // Qt Test and the sanitizers would report the crash as the test's.
    for (const int signal : {SIGFPE, SIGSEGV, SIGABRT, SIGBUS})
        std::signal(signal, SIG_DFL);
    close(STDERR_FILENO);
    QDataStream stream(&file);
    for (const auto& [path, feeds] : runs) {
        try {
            const std::vector<RuntimeTensor> results = runModel(path, feeds);
            stream << static_cast<qint32>(results.size());
            for (const RuntimeTensor& result : results)
                stream << result.element << QList<qint64>(result.dims.begin(), result.dims.end())
                       << QByteArray::fromStdString(result.bytes);
        } catch (const std::exception&) {
            stream << qint32{0};
        }
        file.flush();
    }
    std::_Exit(EXIT_SUCCESS);
}

std::vector<RuntimeTensor> readResults(QDataStream& stream)
{
    qint32 count = 0;
    stream >> count;
    std::vector<RuntimeTensor> results(count);
    for (RuntimeTensor& result : results) {
        QList<qint64> dims;
        QByteArray bytes;
        stream >> result.element >> dims >> bytes;
        result.dims.assign(dims.begin(), dims.end());
        result.bytes = bytes.toStdString();
    }
    return results;
}

} // namespace

std::vector<std::vector<RuntimeTensor>> runIsolated(std::span<const PlannedRun> runs)
{
    std::vector<std::vector<RuntimeTensor>> results;
    while (results.size() < runs.size()) {
        QTemporaryFile file;
        const pid_t child = file.open() ? fork() : -1;
        if (child == 0)
            runInChild(runs.subspan(results.size()), file);
        if (child < 0 || waitpid(child, nullptr, 0) < 0)
            throw std::runtime_error("No process could be started.");
        file.seek(0);
        for (QDataStream stream(&file); !stream.atEnd();)
            results.push_back(readResults(stream));
        // The next one crashed.
        if (results.size() < runs.size())
            results.emplace_back();
    }
    return results;
}

} // namespace scopelens::test
