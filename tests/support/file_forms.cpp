#include "tests/support/file_forms.h"

#include "model/ir/labels.h"
#include "model/onnx/newer_fields.h"
#include "model/onnx/reader.h"
#include "model/onnx/wire.h"
#include "model/platform/platform.h"
#include "tests/support/paths.h"

#include <QDir>

#include <archive.h>
#include <archive_entry.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <sstream>

namespace scopelens::test {
namespace {

std::unique_ptr<google::protobuf::Message> parsed(const std::string& text)
{
    std::unique_ptr<google::protobuf::Message> model(textPrototype(Root::Model).New());
    if (!google::protobuf::TextFormat::ParseFromString(text, model.get()))
        throw std::invalid_argument("The fixture is not protobuf text.");
    return model;
}

std::string packed(const Members& members, int format, int filter)
{
    const auto locale = platform::useNeutralLocale();
    std::string bytes;
    const auto write = [](archive*, void* target, const void* block, std::size_t size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(block), size);
        return static_cast<la_ssize_t>(size);
    };
    archive* writer = archive_write_new();
    archive_write_set_format(writer, format);
    archive_write_add_filter(writer, filter);
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open(writer, &bytes, nullptr, write, nullptr);
    for (const auto& [name, contents] : members) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        if (contents.starts_with("-> ")) {
            archive_entry_set_filetype(entry, AE_IFLNK);
            archive_entry_set_symlink(entry, contents.c_str() + 3);
        } else if (contents.starts_with("== ")) {
            archive_entry_set_hardlink(entry, contents.c_str() + 3);
        } else {
            archive_entry_set_size(entry, std::ssize(contents));
        }
        archive_write_header(writer, entry);
        archive_write_data(writer, contents.data(), contents.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes;
}

class Describer {
public:
    explicit Describer(const Model& model) : m_model(model) {}

    QString run()
    {
        for (const ScopeId id : m_model.scopes.ids()) {
            const Scope& scope = m_model[id];
            m_out << scopePath(m_model, id) << " (";
            list(scope.inputs);
            m_out << ") {";
            list(scope.initializers);
            m_out << "} -> ";
            list(scope.outputs);
            for (const NodeId node : scope.nodes)
                print(m_model[node]);
            m_out << '\n';
        }
        return QString::fromStdString(m_out.str());
    }

private:
    void list(const std::ranges::range auto& items)
    {
        const char* separator = "";
        for (const auto& item : items) {
            m_out << std::exchange(separator, ", ");
            print(item);
        }
    }
    void list(std::monostate) {}

    void print(const Node& node)
    {
        m_out << "\n  ";
        list(node.outputs);
        m_out << " = " << (node.callee ? scopePath(m_model, m_model[node.callee].body) : node.opType) << '(';
        list(node.inputs);
        m_out << ')';
        for (const Attribute& attribute : node.attributes) {
            m_out << ' ' << attribute.name << (attribute.reference.empty() ? "=" : "=@") << attribute.reference
                  << (attribute.isList ? "[" : "");
            std::visit([this](const auto& items) { list(items); }, attribute.data);
            m_out << (attribute.isList ? "]" : "");
        }
    }
    void print(ValueId id)
    {
        if (!id)
            return;
        print(ValueInfo{std::string(m_model[id].name), m_model[id].declared});
        if (m_model[id].tensor) {
            m_out << '=';
            print(m_model[id].tensor);
        }
    }
    void print(const ValueInfo& info) { m_out << info.name << (info.type.known() ? ":" : "") << typeText(info.type); }
    void print(TensorId id) { m_out << typeText(m_model[id].type) << '<' << m_model[id].preview << '>'; }
    void print(ScopeId id) { m_out << scopePath(m_model, id); }
    void print(const Type& type) { m_out << typeText(type); }
    void print(const auto& item) { m_out << item; }

    const Model& m_model;
    std::ostringstream m_out;
};

} // namespace

std::string readFile(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("Cannot read " + path.toStdString());
    return file.readAll().toStdString();
}

void writeFile(const QString& path, std::string_view bytes)
{
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes))
        throw std::runtime_error("Cannot write " + path.toStdString());
}

QString examplePath(const QString& name)
{
    return sourcePath("resources/examples/" + name);
}

QStringList casePaths()
{
    QStringList paths;
    for (const QFileInfo& file : QDir(sourcePath("tests/cases")).entryInfoList({"*.txtpb"}, QDir::Files, QDir::Name))
        paths += file.filePath();
    return paths;
}

std::string asBinary(const std::string& text)
{
    return parsed(text)->SerializeAsString();
}

std::string asJson(const std::string& text, bool camelCase)
{
    google::protobuf::util::JsonPrintOptions options;
    options.add_whitespace = true;
    options.preserve_proto_field_names = !camelCase;
    std::string json;
    if (!google::protobuf::util::MessageToJsonString(*parsed(text), &json, options).ok())
        throw std::invalid_argument("The fixture cannot be written as JSON.");
    return json;
}

std::string gzipped(std::string_view bytes)
{
    return packed({{"data", std::string(bytes)}}, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP);
}

std::string zipped(const Members& members)
{
    return packed(members, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE);
}

std::string tarred(const Members& members)
{
    return packed(members, ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_NONE);
}

std::string wireHeader(std::uint32_t number, std::uint64_t length)
{
    std::string bytes;
    appendField(bytes, {number, WireType::Bytes, length});
    return bytes;
}

std::string wireField(std::uint32_t number, std::string_view contents)
{
    return wireHeader(number, contents.size()).append(contents);
}

std::shared_ptr<const Model> readBytes(std::string bytes, const QString& name)
{
    return readModelBytes(std::move(bytes), name);
}

QString refusalOf(std::string bytes, const QString& name)
{
    try {
        readBytes(std::move(bytes), name);
        return {};
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
}

QString describe(const Model& model)
{
    return Describer(model).run();
}

} // namespace scopelens::test
