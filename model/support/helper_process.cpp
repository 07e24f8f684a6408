#include "model/support/helper_process.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QLoggingCategory>
#include <QProcess>
#include <QStandardPaths>
#include <QThreadStorage>

#include <map>

namespace scopelens {
namespace {

constexpr int cancelPollMilliseconds = 10;

// QT_LOGGING_RULES=scopelens.helper.debug=true shows what the libraries in a helper print.
Q_LOGGING_CATEGORY(helperLog, "scopelens.helper", QtInfoMsg)

QString locate(const QString& program)
{
    if (QDir::isAbsolutePath(program))
        return program;
    const QDir folder(QCoreApplication::applicationDirPath());
    return QStandardPaths::findExecutable(program, {folder.path(), folder.filePath(SCOPELENS_HELPER_DIR)});
}

} // namespace

HelperProcess::HelperProcess(const QString& program) : m_program(locate(program))
{}

HelperProcess::~HelperProcess()
{
    stop();
}

HelperProcess& HelperProcess::ofThisThread(const QString& program)
{
    // Unlike thread_local, this is cleared while Qt still knows the thread.
    static QThreadStorage<std::map<QString, HelperProcess>> helpers;
    return helpers.localData().try_emplace(program, program).first->second;
}

void HelperProcess::start()
{
    // One that was killed while it was idle has failed no request.
    if (m_program.isEmpty() || (m_process && m_process->state() == QProcess::Running && !m_process->waitForFinished(0)))
        return;
    m_process = std::make_unique<QProcess>();
    m_process->start(m_program, {});
    if (!m_process->waitForStarted())
        m_process.reset();
}

protocol::MessageUnion HelperProcess::exchange(protocol::MessageUnion request, protocol::Message expected,
    std::chrono::milliseconds limit, const Progress& progress, const TakePart& takePart)
{
    const QDeadlineTimer deadline(limit);
    const auto read = [&](std::size_t length) {
        while (std::cmp_less(m_process->bytesAvailable(), length)) {
            progress.checkpoint();
            if (m_process->state() != QProcess::Running)
                throw Error(Error::Code::HelperCrashed, "crashed");
            if (deadline.hasExpired())
                throw Error(Error::Code::HelperFailed, "ran out of time");
            m_process->waitForReadyRead(cancelPollMilliseconds);
            logOutput();
        }
        return m_process->read(static_cast<qint64>(length)).toStdString();
    };
    try {
        start();
        if (!m_process)
            throw Error(Error::Code::HelperFailed, m_program.isEmpty() ? "is not installed" : "could not start");
        m_process->write(QByteArray::fromStdString(protocol::encode(std::move(request))));
        protocol::MessageUnion answer = protocol::receive(read);
        for (; takePart && answer.value && answer.type != expected; answer = protocol::receive(read)) {
            takePart(answer);
            progress.checkpoint();
        }
        if (answer.type != expected || !answer.value)
            throw wrongAnswer();
        return answer;
    } catch (...) {
        stop();
        throw;
    }
}

void HelperProcess::logOutput()
{
    if (const QByteArray output = m_process->readAllStandardError(); !output.isEmpty())
        qCDebug(helperLog).noquote() << plainText(output.trimmed().toStdString());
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
