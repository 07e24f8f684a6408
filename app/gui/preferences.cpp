#include "app/gui/preferences.h"

namespace scopelens {
namespace {

constexpr int mostRecentFiles = 10;
constexpr auto recentKey = "recentFiles";
constexpr auto appearanceKey = "view/appearance";
constexpr std::pair<const char*, bool Preferences::*> switches[] = {
    {"view/allCaptureLines", &Preferences::allCaptureLines},
    {"view/showTypes", &Preferences::showTypes},
    {"view/showNames", &Preferences::showNames},
    {"view/foldConstants", &Preferences::foldConstants},
    {"view/leftToRight", &Preferences::leftToRight},
    {"view/legend", &Preferences::legend},
    {"view/minimap", &Preferences::minimap},
    {"guessRoles", &Preferences::guessRoles},
    {"reloadOnChange", &Preferences::reloadOnChange},
};

} // namespace

QSettings userSettings()
{
    return {QSettings::defaultFormat(), QSettings::UserScope, "scopelens", "scopelens"};
}

Preferences Preferences::load()
{
    const QSettings settings = userSettings();
    Preferences preferences;
    for (const auto& [key, member] : switches)
        preferences.*member = settings.value(key, preferences.*member).toBool();
    preferences.appearance = static_cast<Appearance>(
        std::clamp(settings.value(appearanceKey).toInt(), 0, static_cast<int>(Appearance::Dark)));
    return preferences;
}

void Preferences::save() const
{
    QSettings settings = userSettings();
    for (const auto& [key, member] : switches)
        settings.setValue(key, this->*member);
    settings.setValue(appearanceKey, static_cast<int>(appearance));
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
