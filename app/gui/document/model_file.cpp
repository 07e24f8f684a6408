#include "app/gui/document/model_file.h"

#include "model/onnx/reader.h"
#include "model/onnx/schemas.h"

#include <QFileInfo>

#ifdef __GLIBC__
#include <malloc.h>

#include <future>
#endif

namespace scopelens {
namespace {

constexpr std::chrono::milliseconds settlingTime{200};

std::shared_ptr<const ResolvedModel> resolve(std::shared_ptr<const Model> model)
{
    const auto release = [](const ResolvedModel* resolved) {
        delete resolved;
#ifdef __GLIBC__
        // A model is millions of small blocks, which the allocator would otherwise keep for itself.
        malloc_trim(0);
#endif
    };
    return freedInBackground(std::shared_ptr<const ResolvedModel>(new ResolvedModel(std::move(model)), release));
}

} // namespace

ModelFile::ModelFile(QString path) : m_path(std::move(path))
{
    // The folder too, since a file that is replaced rather than rewritten drops out of the watch.
    if (const QFileInfo file(m_path); file.isNativePath() && file.isFile())
        m_watcher.addPaths({m_path, file.absolutePath()});
    m_settling.setSingleShot(true);
    m_settling.setInterval(settlingTime);
    const auto settle = [this] {
        if (!m_settling.isActive())
            m_settling.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, settle);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, settle);
    connect(&m_settling, &QTimer::timeout, this, &ModelFile::readOnceSettled);

    connect(&m_analysing, &Job::failed, this, &ModelFile::failed);
    connect(&m_reading, &Job::failed, this, [this](const QString& message, const std::exception_ptr& error) {
        try {
            std::rethrow_exception(error);
        } catch (const SeveralModelsError& several) {
            emit memberNeeded(several.members);
        } catch (const ReadError&) {
            emit failed(message);
        } catch (const std::exception&) {
            emit failed(m_path + " cannot be read. " + message);
        }
    });
}

ModelFile::Stamp ModelFile::stamp() const
{
    const QFileInfo file(m_path);
    return {file.size(), file.lastModified()};
}

void ModelFile::read(const QString& member)
{
    m_member = member;
    m_readStamp = stamp();
    m_reading.start(
        [path = m_path, member, guess = m_guessRoles](const Progress& progress) {
            [[maybe_unused]] const auto schemas = std::async(std::launch::async, loadSchemas);
            const auto resolved = resolve(readModel(path, {member, progress}));
            return freedInBackground(makeReport(resolved, {false, false, guess, {progress.stop}}));
        },
        [this](const std::shared_ptr<const Report>& report) {
            m_report = report;
            m_checked = false;
            analyse();
            emit reportChanged();
        });
}

void ModelFile::analyse()
{
    m_analysing.start(
        [resolved = m_report->resolved, guess = m_guessRoles](const Progress& progress) {
            return freedInBackground(makeReport(resolved, {true, true, guess, progress}));
        },
        [this](const std::shared_ptr<const Report>& report) {
            m_report = report;
            m_checked = true;
            emit reportChanged();
        });
}

void ModelFile::cancel()
{
    m_reading.cancel();
    m_analysing.cancel();
}

void ModelFile::setGuessRoles(bool guess)
{
    if (std::exchange(m_guessRoles, guess) != guess && m_report)
        analyse();
}

void ModelFile::readOnceSettled()
{
    const Stamp now = stamp();
    if (now.second.isValid() && !m_watcher.files().contains(m_path))
        m_watcher.addPath(m_path);
    if (!m_watched || now == m_readStamp)
        return;
    if (std::exchange(m_seenStamp, now) == now)
        read(m_member);
    else
        m_settling.start();
}

} // namespace scopelens
