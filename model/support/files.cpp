#include "model/support/files.h"

#include <QSaveFile>

#include <optional>
#include <vector>

namespace scopelens {
namespace {

namespace fs = std::filesystem;

/// When the disk fills in the middle of a write, QSaveFile takes the part for the whole and commits it.
class StrictSaveFile : public QSaveFile {
public:
    using QSaveFile::QSaveFile;

    std::optional<QString> failure; ///< The first, since later calls overwrite errorString().

protected:
    qint64 writeData(const char* data, qint64 length) override
    {
        for (qint64 done = 0; done < length && !failure;) {
            const qint64 written = QSaveFile::writeData(data + done, length - done);
            if (written <= 0)
                failure = errorString();
            done += written;
        }
        return failure ? -1 : length;
    }
};

} // namespace

void replaceFile(const QString& path, const std::function<void(QFileDevice&)>& write)
{
    StrictSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
        throw unwritable(file.errorString());
    write(file);
    if (file.failure || !file.commit())
        throw unwritable(file.failure.value_or(file.errorString()));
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
