#pragma once

#include "views/diagram/drawing_options.h"

#include <QObject>
#include <QSettings>

#include <cstdint>

namespace scopelens {

enum class Appearance : std::uint8_t { System, Light, Dark };

/// The user's switches. They hold for every open model, and from one run to the next.
struct Preferences {
    DrawingOptions drawing = overviewOptions;
    bool allCaptureLines = true;
    bool legend = true;
    bool minimap = true;
    bool guessRoles = true;
    bool reloadOnChange = true;
    Appearance appearance = Appearance::System;
    QString runtime; ///< The path of the user's own ONNX Runtime; else empty.
};

/// The one owner of the preferences, which also keeps them on disk.
class PreferenceStore : public QObject {
    Q_OBJECT

public:
    explicit PreferenceStore(bool systemIsDark);

    const Preferences& current() const { return m_preferences; }
    bool dark() const;
    void set(const Preferences& preferences);
    void setSystemIsDark(bool dark);

signals:
    void changed();

private:
    Preferences m_preferences;
    bool m_systemIsDark;
};

QSettings userSettings();
/// The latest first.
QStringList recentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace scopelens
