#include "app/gui/common/preferences.h"

namespace scopelens {
namespace {

constexpr int mostRecentFiles = 10;
constexpr auto recentKey = "recentFiles";
constexpr auto appearanceKey = "view/appearance";
constexpr auto runtimeKey = "runtime";

std::vector<std::pair<const char*, bool*>> switchesOf(Preferences& preferences)
{
    DrawingOptions& drawing = preferences.drawing;
    return {
        {"view/allCaptureLines", &preferences.allCaptureLines},
        {"view/showTypes", &drawing.showTypes},
        {"view/showNames", &drawing.showNames},
        {"view/foldConstants", &drawing.foldConstants},
        {"view/leftToRight", &drawing.leftToRight},
        {"view/groups", &drawing.groups},
        {"view/foldShapes", &drawing.foldShapes},
        {"view/showAttributes", &drawing.showAttributes},
        {"view/legend", &preferences.legend},
        {"view/minimap", &preferences.minimap},
        {"guessRoles", &preferences.guessRoles},
        {"reloadOnChange", &preferences.reloadOnChange},
    };
}

} // namespace

QSettings userSettings()
{
    return {QSettings::defaultFormat(), QSettings::UserScope, "scopelens", "scopelens"};
}

PreferenceStore::PreferenceStore(bool systemIsDark) : m_systemIsDark(systemIsDark)
{
    const QSettings settings = userSettings();
    for (const auto& [key, value] : switchesOf(m_preferences))
        *value = settings.value(key, *value).toBool();
    m_preferences.runtime = settings.value(runtimeKey).toString();
    m_preferences.appearance = static_cast<Appearance>(
        std::clamp(settings.value(appearanceKey).toInt(), 0, static_cast<int>(Appearance::Dark)));
}

bool PreferenceStore::dark() const
{
    const Appearance appearance = m_preferences.appearance;
    return appearance == Appearance::System ? m_systemIsDark : appearance == Appearance::Dark;
}

void PreferenceStore::set(const Preferences& preferences)
{
    m_preferences = preferences;
    QSettings settings = userSettings();
    for (const auto& [key, value] : switchesOf(m_preferences))
        settings.setValue(key, *value);
    settings.setValue(runtimeKey, preferences.runtime);
    settings.setValue(appearanceKey, static_cast<int>(preferences.appearance));
    emit changed();
}

void PreferenceStore::setSystemIsDark(bool dark)
{
    m_systemIsDark = dark;
    emit changed();
}

QStringList recentFiles()
{
    return userSettings().value(recentKey).toStringList();
}

void addRecentFile(const QString& path)
{
    QStringList files = recentFiles();
    files.removeAll(path);
    files.prepend(path);
    userSettings().setValue(recentKey, files.mid(0, mostRecentFiles));
}

void clearRecentFiles()
{
    userSettings().remove(recentKey);
}

} // namespace scopelens
