#include "app/gui/document/model_file.h"

#include "model/onnx/reader.h"
#include "model/onnx/schemas.h"

#include <QFileInfo>

#include <future>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace scopelens {
namespace {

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

std::shared_ptr<const Report> readQuickReport(
    const QString& path, const QString& member, bool guessRoles, const Progress& progress)
{
    [[maybe_unused]] const auto schemas = std::async(std::launch::async, loadSchemas);
    const auto resolved = resolve(readModel(path, {member, progress}));
    return freedInBackground(
        makeReport(resolved, {.infer = false, .check = false, .guessRoles = guessRoles, .progress = {progress.stop}}));
}

ModelFile::ModelFile(const QString& path, const PreferenceStore& preferences)
    : m_path(path), m_preferences(preferences), m_watcher(path)
{
    const auto follow = [this] { m_watcher.setEnabled(m_preferences.current().reloadOnChange); };
    follow();
    connect(&preferences, &PreferenceStore::changed, this, follow);
    connect(&m_watcher, &FileWatcher::changed, this, &ModelFile::readAgain);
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

void ModelFile::read(const QString& member)
{
    m_member = member;
    m_watcher.acknowledge();
    m_reading.start([path = m_path, member, guess = m_preferences.current().guessRoles](
                        const Progress& progress) { return readQuickReport(path, member, guess, progress); },
        [this](const std::shared_ptr<const Report>& report) { emit loaded(report); });
}

} // namespace scopelens
