#include "tests/model/runtime/isolated_run.h"

#include <QDataStream>
#include <QTemporaryFile>

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace scopelens::test {
namespace {

[[noreturn]] void runInChild(const QString& path, const Feeds& feeds, QFile& file)
{
    // Qt Test and the sanitizers would report the crash as the test's.
    for (const int signal : {SIGFPE, SIGSEGV, SIGABRT, SIGBUS})
        std::signal(signal, SIG_DFL);
    close(STDERR_FILENO);
    try {
        QDataStream stream(&file);
        for (const RuntimeTensor& result : runModel(path, feeds))
            stream << result.element << QList<qint64>(result.dims.begin(), result.dims.end())
                   << QByteArray::fromStdString(result.bytes);
        std::_Exit(file.flush() ? EXIT_SUCCESS : EXIT_FAILURE);
    } catch (const std::exception&) {
        std::_Exit(EXIT_FAILURE);
    }
}

} // namespace

std::optional<std::vector<RuntimeTensor>> runIsolated(const QString& path, const Feeds& feeds)
{
    QTemporaryFile file;
    const pid_t child = file.open() ? fork() : -1;
    if (child == 0)
        runInChild(path, feeds, file);
    if (int status = 0; child < 0 || waitpid(child, &status, 0) < 0 || status != 0)
        return std::nullopt;

    std::vector<RuntimeTensor> results;
    file.seek(0);
    for (QDataStream stream(&file); !stream.atEnd();) {
        ElementType element{};
        QList<qint64> dims;
        QByteArray bytes;
        stream >> element >> dims >> bytes;
        results.push_back({element, {dims.begin(), dims.end()}, bytes.toStdString()});
    }
    return results;
}

} // namespace scopelens::test
