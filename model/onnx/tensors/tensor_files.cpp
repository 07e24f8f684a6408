#include "model/onnx/tensors/tensor_files.h"

#include "model/onnx/byte_source.h"
#include "model/onnx/forms/archive.h"
#include "model/platform/platform.h"
#include "model/support/error.h"
#include "model/support/files.h"

#include <QBuffer>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTextStream>

#include "model/support/plain_text.h"
#include <archive.h>
#include <archive_entry.h>

namespace scopelens {
namespace {

TensorData namedArray(const QString& name, std::string_view bytes)
{
    try {
        return TensorData::fromNpy(bytes);
    } catch (const Error& error) {
        throw Error(error.code, Text::name(name.toStdString()) + ": " + error.cause);
    }
}

NamedTensors readNpz(const std::shared_ptr<const ByteSource>& bytes, const Progress& progress)
{
    const Archive archive(bytes, [](const QString&, const std::string&) { return Archive::Content::Other; }, progress);
    archive.requireAllReadable();
    NamedTensors tensors;
    for (const auto& [name, member] : archive.members()) {
        const auto array = archive.extract(name, progress);
        const QString key = name.endsWith(".npy") ? name.chopped(4) : name;
        tensors.emplace_back(key.toStdString(), namedArray(key, array->read(0, array->size())));
    }
    return tensors;
}

/// A list of runs, of which the first counts. Each array is an .npy file in base64.
NamedTensors readPolygraphy(const QJsonDocument& json)
{
    const QJsonObject run = json.isArray() ? json.array().at(0).toObject() : json.object();
    NamedTensors tensors;
    for (const QString& name : run.keys()) {
        const QJsonValue array = run[name]["array"];
        if (!array.isString())
            throw unreadable("This JSON is not as Polygraphy's --save-inputs writes it.");
        tensors.emplace_back(
            name.toStdString(), namedArray(name, QByteArray::fromBase64(array.toString().toLatin1()).toStdString()));
    }
    return tensors;
}

NamedTensors readTensorFile(const QString& path, const Progress& progress)
{
    const auto source = std::make_shared<const ByteSource>(path);
    if (source->size() == 0)
        throw unreadable("The file is empty.");
    if (source->head(2) == "PK")
        return readNpz(source, progress);
    const std::string bytes = source->read(0, source->size());
    if (bytes.starts_with("\x93NUMPY"))
        return {{{}, TensorData::fromNpy(bytes)}};
    const QByteArray text = QTextStream(QByteArray::fromStdString(bytes)).readAll().toUtf8();
    QJsonParseError mistake;
    if (const auto json = QJsonDocument::fromJson(text, &mistake); !json.isNull())
        return readPolygraphy(json);
    if (text.startsWith('[') || text.startsWith('{'))
        throw Error(Error::Code::Unreadable,
            "This JSON has a mistake in line " + grouped(text.left(mistake.offset).count('\n') + 1) + ": "
                + mistake.errorString() + u'.');
    std::string name;
    TensorData tensor = TensorData::fromProto(bytes, name);
    return {{name, std::move(tensor)}};
}

} // namespace

NamedTensors readTensors(const QString& path, const Progress& progress)
{
    try {
        if (!QFileInfo(path).isDir())
            return readTensorFile(path, progress);
        NamedTensors tensors;
        for (QString file;
            QFileInfo::exists(file = QDir(path).filePath(QStringLiteral("input_%1.pb").arg(tensors.size())));)
            tensors.push_back(readTensors(file, progress).at(0));
        if (tensors.empty())
            throw unreadable("This folder has no input_0.pb.");
        return tensors;
    } catch (const Error& error) {
        throw error.about(path);
    }
}

void saveNpz(const QString& path, const NamedTensors& tensors)
{
    const auto write = [&](QFileDevice& file) {
        const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
        archive_write_set_format_zip(zip.get());
        archive_write_set_options(zip.get(), "zip:hdrcharset=UTF-8");
        bool isWritten = archive_write_open_fd(zip.get(), file.handle()) == ARCHIVE_OK;
        for (const auto& [name, tensor] : tensors) {
            QBuffer array;
            array.open(QIODevice::WriteOnly);
            tensor.writeNpy(array, {});
            const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(
                archive_entry_new(), archive_entry_free);
            archive_entry_set_pathname_utf8(entry.get(), (name + ".npy").c_str());
            archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
            archive_entry_set_size(entry.get(), array.size());
            isWritten = isWritten && archive_write_header(zip.get(), entry.get()) >= ARCHIVE_WARN
                && archive_write_data(zip.get(), array.data().constData(), array.size()) == array.size();
        }
        if (!isWritten || archive_write_close(zip.get()) != ARCHIVE_OK)
            throw unwritable(QString::fromUtf8(archive_error_string(zip.get())));
    };
    try {
        const auto locale = platform::useNeutralLocale();
        replaceFile(path, write);
    } catch (const Error& error) {
        throw unwritable(plainText(path.toStdString()) + " cannot be saved: " + error.cause + u'.');
    }
}

} // namespace scopelens
