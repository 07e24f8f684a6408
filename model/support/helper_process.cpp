#include "model/support/helper_process.h"

#include "model/support/helper_loop.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QStandardPaths>

namespace scopelens {
namespace {

constexpr int cancelPollMilliseconds = 10;
/// QProcess copies what it is given, so a large request goes in pieces.
constexpr std::size_t pieceBytes = 1 << 20;

QString locate(const QString& program)
{
    if (QDir::isAbsolutePath(program))
        return program;
    const QDir home(QCoreApplication::applicationDirPath());
    return QStandardPaths::findExecutable(program, {home.path(), home.filePath(SCOPELENS_HELPER_DIR)});
}

} // namespace

HelperProcess::HelperProcess(const QString& program) : m_program(locate(program))
{}

HelperProcess::~HelperProcess()
{
    stop();
}

std::string HelperProcess::ask(std::string_view request, std::chrono::milliseconds limit, const Progress& progress)
{
    try {
        if (!m_process)
            start();
        return exchange(request, limit, progress);
    } catch (...) {
        stop();
        throw;
    }
}

void HelperProcess::start()
{
    if (m_program.isEmpty())
        throw HelperFailure("is not installed");
    m_process = std::make_unique<QProcess>();
    // Libraries complain there in their own words, with names from the model unescaped.
    m_process->setStandardErrorFile(QProcess::nullDevice());
    m_process->start(m_program, {});
    if (!m_process->waitForStarted())
        throw HelperFailure("could not start");
}

std::string HelperProcess::exchange(std::string_view request, std::chrono::milliseconds limit, const Progress& progress)
{
    const QDeadlineTimer deadline(limit);
    const auto checkRunning = [&] {
        progress.checkpoint();
        if (m_process->state() != QProcess::Running)
            throw HelperFailure("crashed");
        if (deadline.hasExpired())
            throw HelperFailure("ran out of time");
    };
    const auto receive = [&](MessageLength length) {
        while (static_cast<MessageLength>(m_process->bytesAvailable()) < length) {
            checkRunning();
            m_process->waitForReadyRead(cancelPollMilliseconds);
        }
        std::string bytes(length, '\0');
        m_process->read(bytes.data(), std::ssize(bytes));
        return bytes;
    };

    const std::string header = encodeLength(request.size());
    m_process->write(header.data(), std::ssize(header));
    for (std::size_t start = 0; start < request.size(); start += pieceBytes) {
        while (std::cmp_greater(m_process->bytesToWrite(), pieceBytes)) {
            checkRunning();
            m_process->waitForBytesWritten(cancelPollMilliseconds);
        }
        const std::string_view piece = request.substr(start, pieceBytes);
        m_process->write(piece.data(), std::ssize(piece));
    }
    return receive(decodeLength(receive(sizeof(MessageLength))));
}

void HelperProcess::stop()
{
    if (!m_process)
        return;
    m_process->kill();
    m_process->waitForFinished();
    m_process.reset();
}

} // namespace scopelens
