#include "app/gui/document/model_file.h"

#include "model/onnx/reader.h"
#include "model/onnx/schemas.h"
#include "model/platform/platform.h"

#include <QFileInfo>

#include <future>

namespace scopelens {
namespace {

std::shared_ptr<const ResolvedModel> resolve(std::shared_ptr<const Model> model)
{
    const auto release = [](const ResolvedModel* resolved) {
        delete resolved;
        platform::releaseFreeMemory();
    };
    return freedInBackground(std::shared_ptr<const ResolvedModel>(new ResolvedModel(std::move(model)), release));
}

} // namespace

std::shared_ptr<const Report> readQuickReport(
    const QString& path, const QString& member, bool guessRoles, const Progress& progress)
{
    [[maybe_unused]] const auto schemas = loadSchemasInBackground();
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
    connect(&m_reading, &Job::failed, this, [this](const QString&, const Error& error) {
        if (error.code == Error::Code::SeveralModels)
            emit memberNeeded(error.choices);
        else
            emit failed(error.about(m_path).text().quoted());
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
