#include "model/onnx/forms/text_forms.h"

#include "model/onnx/refusal.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>

namespace scopelens {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

QJsonObject parseDocument(const std::string& text)
{
    QJsonParseError error;
    const auto document = QJsonDocument::fromJson(QByteArray::fromRawData(text.data(), std::ssize(text)), &error);
    if (error.error == QJsonParseError::NoError)
        return document.object();
    const std::string_view before = std::string_view(text).substr(0, static_cast<std::size_t>(error.offset));
    throw syntaxError("JSON", static_cast<int>(std::ranges::count(before, '\n')) + 1,
        std::max(1, static_cast<int>(before.size() - (before.rfind('\n') + 1))), error.errorString().toStdString());
}

/// Gives protobuf one message's own fields at a time. Unlike a single call, this goes deeper than 100 brackets,
/// and can say which fields were skipped and where a wrong value is.
class PiecewiseParser {
public:
    explicit PiecewiseParser(const Progress& progress) : m_progress(progress) {}

    std::set<std::string> skipped;

    void parse(const QJsonObject& object, Message& message)
    {
        m_progress.checkpoint();
        const auto& descriptor = *message.GetDescriptor();
        QJsonObject scalars;
        std::vector<std::pair<const FieldDescriptor*, QJsonValue>> children;
        for (auto entry = object.begin(); entry != object.end(); ++entry) {
            const std::string key = entry.key().toStdString();
            const FieldDescriptor* field = descriptor.FindFieldByName(key);
            if (!field)
                field = descriptor.FindFieldByCamelcaseName(key);
            if (!field)
                skipped.insert(std::string(descriptor.name()) + '.' + key);
            else if (field->cpp_type() != FieldDescriptor::CPPTYPE_MESSAGE)
                scalars.insert(entry.key(), entry.value());
            else if (!entry.value().isNull())
                children.emplace_back(field, entry.value());
        }
        if (!scalars.isEmpty()) {
            const auto status = google::protobuf::util::JsonStringToMessage(
                QJsonDocument(scalars).toJson(QJsonDocument::Compact).toStdString(), &message);
            if (!status.ok())
                fail(std::string(status.message()));
        }
        for (const auto& [field, value] : children)
            parseChild(value, *field, message);
    }

private:
    void parseChild(const QJsonValue& value, const FieldDescriptor& field, Message& parent)
    {
        const std::size_t pathSize = m_path.size();
        const auto* reflection = parent.GetReflection();
        const bool repeated = field.is_repeated();
        int index = 0;
        for (const auto& item : repeated&& value.isArray() ? value.toArray() : QJsonArray{value}) {
            m_path += '.' + std::string(field.name()) + (repeated ? '[' + std::to_string(index++) + ']' : "");
            if (!item.isObject())
                fail("expected an object");
            parse(item.toObject(),
                *(repeated ? reflection->AddMessage(&parent, &field) : reflection->MutableMessage(&parent, &field)));
            m_path.resize(pathSize);
        }
    }

    [[noreturn]] void fail(const std::string& detail) const
    {
        throw unreadable("The JSON has a wrong value at " + excerpt(m_path) + ": " + excerpt(detail)
            + ". Correct it, or export the model again.");
    }

    const Progress& m_progress;
    std::string m_path = "$";
};

} // namespace

std::set<std::string> parseJson(const std::string& text, Message& message, const Progress& progress)
{
    if (google::protobuf::util::JsonStringToMessage(text, &message).ok())
        return {};
    message.Clear();
    PiecewiseParser parser(progress);
    parser.parse(parseDocument(text), message);
    return std::move(parser.skipped);
}

} // namespace scopelens
