#include "model/support/files.h"

#include <QSaveFile>

#include <vector>

namespace scopelens {

namespace fs = std::filesystem;

void replaceFile(const QString& path, const std::function<void(QIODevice&)>& write)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        throw WriteError(file.errorString());
    write(file);
    // Some versions of Qt commit a file whose last buffer could not be written, and commit() forgets the cause.
    if (!file.flush() || file.error() != QSaveFile::NoError || !file.commit())
        throw WriteError(file.errorString());
}

fs::path nativePath(const QString& path)
{
    fs::path native;
    for (const fs::path& part : fs::path(path.toStdString())) {
        const QString spelling = QString::fromStdString(part.string());
        std::vector<fs::path> candidates;
        std::error_code ignored;
        if (!spelling.contains(QChar::ReplacementCharacter)) {
            native /= part;
            continue;
        }
        for (const auto& entry : fs::directory_iterator(native.empty() ? "." : native, ignored)) {
            if (QString::fromStdString(entry.path().filename().string()) == spelling)
                candidates.push_back(entry.path());
        }
        if (candidates.size() != 1)
            return {};
        native = candidates.front();
    }
    return native;
}

} // namespace scopelens
