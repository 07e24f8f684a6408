#include "app/cli/output.h"

#include "app/cli/console.h"
#include "model/support/plain_text.h"

#include <QTemporaryDir>

#include <filesystem>

namespace scopelens::cli {

QStringList writePicture(const std::string& output, const std::function<QStringList(const QString&)>& write)
{
    const QString path = QString::fromStdString(output);
    if (!(QDir::currentPath() + path).contains(QChar::ReplacementCharacter))
        return write(path);

    const QTemporaryDir folder;
    const QString written = folder.filePath("picture." + QFileInfo(path).suffix());
    QStringList remarks = write(written);
    const std::string partial = output + ".part";
    std::error_code error;
    if (std::filesystem::copy_file(written.toStdString(), partial, error))
        std::filesystem::rename(partial, output, error);
    if (!error)
        return remarks;
    const QString cause = QString::fromStdString(error.message());
    if (error != std::errc::file_exists)
        std::filesystem::remove(partial, error);
    throw Error(Error::Code::Usage, "Cannot write " + plainText(output) + ": " + cause);
}

} // namespace scopelens::cli
