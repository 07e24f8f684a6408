#include "model/notes/notes.h"

#include "model/support/files.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <array>

namespace scopelens {
namespace {

constexpr int currentFormat = 1;
constexpr qint64 largestFile = 64 << 20;
constexpr std::array kindNames{"scope", "node", "value", "partition", "group"};

[[noreturn]] void fail(const QString& path, const Text& cause)
{
    throw Error(Error::Code::Unreadable, path + u' ' + cause + u'.');
}

QJsonObject toJson(const Anchor& anchor)
{
    QJsonObject object{{"kind", kindNames[static_cast<std::size_t>(anchor.kind)]}, {"name", anchor.name},
        {"scope", anchor.scope}, {"scope_label", anchor.scopeLabel}};
    if (!anchor.output.isEmpty())
        object["output"] = anchor.output;
    if (anchor.position >= 0)
        object["node"] = anchor.position;
    if (!anchor.member.isEmpty())
        object["member"] = anchor.member;
    return object;
}

Anchor anchorFrom(const QJsonValue& json, const QString& path)
{
    const auto kind =
        std::ranges::find_if(kindNames, [&](const char* name) { return json["kind"].toString() == name; });
    if (kind == kindNames.end() || !json["name"].isString())
        fail(path, "is damaged: an anchor lacks its kind or its name");
    return {static_cast<Anchor::Kind>(kind - kindNames.begin()), json["name"].toString(), json["output"].toString(),
        json["scope"].toString(), json["scope_label"].toString(), json["node"].toInt(-1), json["member"].toString()};
}

QJsonArray listIn(const QJsonDocument& document, const QString& key, const QString& path)
{
    const QJsonValue list = document[key];
    if (!list.isArray() && !list.isUndefined())
        fail(path, QStringLiteral("is damaged: \"%1\" is not a list").arg(key));
    return list.toArray();
}

} // namespace

QString notesPathOf(const QString& modelPath)
{
    return modelPath + ".notes.json";
}

Notes readNotes(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        fail(path, "cannot be read: " + file.errorString());
    if (file.size() > largestFile)
        fail(path, "is too large to be a notes file");
    const QByteArray bytes = file.read(file.isSequential() ? largestFile : file.size());
    QJsonParseError error;
    const QJsonDocument document = QJsonDocument::fromJson(bytes, &error);
    if (error.error != QJsonParseError::NoError)
        fail(path, QStringLiteral("is damaged: %1 at byte %2").arg(error.errorString(), QString::number(error.offset)));
    const double format = document["format"].toDouble();
    if (format > currentFormat)
        fail(path, QStringLiteral("has format %1, which needs a newer Scopelens").arg(format));
    if (format != currentFormat)
        fail(path, "is not a notes file: it lacks \"format\": 1");

    Notes notes;
    for (const QJsonValue note : listIn(document, "notes", path)) {
        if (!note["text"].isString())
            fail(path, "is damaged: a note lacks its text");
        notes.notes.push_back({anchorFrom(note["anchor"], path), note["text"].toString()});
    }
    for (const QJsonValue pin : listIn(document, "pins", path))
        notes.pins.push_back(anchorFrom(pin, path));
    return notes;
}

void writeNotes(const QString& path, const Notes& notes)
{
    const auto noteList = transformed<QJsonArray>(notes.notes,
        [](const Note& note) { return QJsonObject{{"anchor", toJson(note.anchor)}, {"text", note.text}}; });
    const auto pinList = transformed<QJsonArray>(notes.pins, [](const Anchor& pin) { return toJson(pin); });
    const QByteArray bytes =
        QJsonDocument(QJsonObject{{"format", currentFormat}, {"notes", noteList}, {"pins", pinList}}).toJson();

    try {
        replaceFile(path, [&](QIODevice& file) { file.write(bytes); });
    } catch (const Error& error) {
        fail(path, "cannot be written: " + error.cause);
    }
}

Notes notesAbout(const Model& model, Notes notes)
{
    std::erase_if(notes.notes, [&](const Note& note) { return !isAbout(note.anchor, model); });
    std::erase_if(notes.pins, [&](const Anchor& pin) { return !isAbout(pin, model); });
    return notes;
}

PlacedNotes placeNotes(const ResolvedModel& resolved, const Notes& notes)
{
    AnchorFinder finder(resolved);
    PlacedNotes placed;
    for (const Note& note : notes.notes)
        placed.notes.push_back({finder.find(note.anchor), note.text});
    for (const Anchor& pin : notes.pins) {
        const Element element = finder.find(pin);
        const auto* value = std::get_if<ValueId>(&element);
        placed.pins.push_back(value ? *value : ValueId());
    }
    return placed;
}

} // namespace scopelens
