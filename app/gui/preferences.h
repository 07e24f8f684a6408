#pragma once

#include <QSettings>

#include <cstdint>

namespace scopelens {

enum class Appearance : std::uint8_t { System, Light, Dark };

/// The user's switches. They hold for every open model, and from one run to the next.
struct Preferences {
    bool allCaptureLines = true;
    bool showTypes = false;
    bool showNames = false;
    bool foldConstants = true;
    bool leftToRight = false;
    bool legend = true;
    bool minimap = true;
    bool guessRoles = true;
    bool reloadOnChange = true;
    Appearance appearance = Appearance::System;

    bool dark(bool systemIsDark) const
    {
        return appearance == Appearance::System ? systemIsDark : appearance == Appearance::Dark;
    }

    static Preferences load();
    void save() const;
};

QSettings userSettings();
/// The latest first.
QStringList recentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace scopelens
