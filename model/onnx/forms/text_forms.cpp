#include "model/onnx/forms/text_forms.h"

#include "model/onnx/forms/text_scan.h"
#include "model/onnx/newer_fields.h"
#include "model/onnx/refusal.h"
#include "model/onnx/schemas.h"
#include "model/platform/platform.h"

#include <QRegularExpression>

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/stubs/common.h>
#include <google/protobuf/text_format.h>
#include <onnx/defs/parser.h>

namespace scopelens {
namespace {

using google::protobuf::Message;

class TextProblems : public google::protobuf::io::ErrorCollector {
public:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
    void RecordError(int line, int column, absl::string_view message) override { addError(line, column, message); }
    void RecordWarning(int, int, absl::string_view message) override { m_warnings.emplace(message); }
#else
    void AddError(int line, int column, const std::string& message) override { addError(line, column, message); }
    void AddWarning(int, int, const std::string& message) override { m_warnings.emplace(message); }
#endif

    const std::optional<Error>& error() const { return m_error; }

    std::set<std::string> skippedFields() const
    {
        static const QRegularExpression unknown(R"re((\w+)" has no field named "(\w+)")re");
        std::set<std::string> fields;
        for (const std::string& warning : m_warnings) {
            if (const auto match = unknown.match(QString::fromStdString(warning)); match.hasMatch())
                fields.insert((match.captured(1) + u'.' + match.captured(2)).toStdString());
        }
        return fields;
    }

private:
    void addError(int line, int column, std::string_view message)
    {
        if (!m_error && message.starts_with("Message is too deep"))
            m_error = tooDeep(limits::scopeDepth);
        else if (!m_error)
            m_error = syntaxError("protobuf text", line + 1, column + 1, message);
    }

    std::optional<Error> m_error;
    std::set<std::string> m_warnings;
};

/// Ends the text early when asked to stop, since protobuf cannot be interrupted otherwise.
class StoppableInput : public google::protobuf::io::CopyingInputStream {
public:
    StoppableInput(std::string_view text, const std::stop_token& stop) : m_text(text), m_stop(stop) {}

    int Read(void* buffer, int size) override
    {
        if (m_stop.stop_requested())
            return 0;
        const std::size_t length = m_text.copy(static_cast<char*>(buffer), static_cast<std::size_t>(size));
        m_text.remove_prefix(length);
        return static_cast<int>(length);
    }

private:
    std::string_view m_text;
    const std::stop_token& m_stop;
};

std::set<std::string> parseProtobufText(const std::string& text, Message& message, const Progress& progress)
{
    TextProblems problems;
    google::protobuf::TextFormat::Parser parser;
    parser.RecordErrorsTo(&problems);
    parser.AllowUnknownField(true);
    parser.SetRecursionLimit(limits::messageDepth);
    StoppableInput input(text, progress.stop);
    google::protobuf::io::CopyingInputStreamAdaptor stream(&input);
    const bool parsed = parser.Parse(&stream, &message);
    progress.checkpoint();
    if (!parsed)
        throw Error(problems.error().value_or(unreadable("The protobuf text cannot be parsed.")));
    return problems.skippedFields();
}

template <class Proto> std::optional<Error> parseOnnxSyntax(const std::string& text, Proto& proto)
{
    onnx::OnnxParser parser(text.c_str());
    std::string detail = "Expected the end of the text.";
    try {
        const auto status = parser.Parse(proto);
        if (status.IsOK() && parser.EndOfInput())
            return std::nullopt;
        if (!status.IsOK())
            detail = status.ErrorMessage().substr(status.ErrorMessage().rfind('\n') + 1);
    } catch (const std::logic_error&) {
        detail = "A number is malformed or out of range.";
    } catch (const std::runtime_error& error) {
        detail = error.what();
    }
    static const QRegularExpression position(R"(line: (\d+) column: (\d+))");
    const auto match = position.match(QString::fromStdString(parser.GetCurrentPos()));
    return syntaxError(
        "ONNX " + onnxVersion() + "'s text syntax", match.captured(1).toInt(), match.captured(2).toInt(), detail);
}

BinaryForm fromOnnxSyntax(const std::string& text)
{
    const auto locale = platform::useNeutralLocale(); // The parser reads numbers with std::stof.
    // A function is written like a model, but never has an IR version. Its domain may be empty, or left out.
    onnx::FunctionProto function;
    const auto functionError = parseOnnxSyntax(text, function);
    if (!functionError && function.has_domain())
        return {Root::Function, function.SerializeAsString()};
    onnx::ModelProto model;
    if (const auto error = parseOnnxSyntax(text, model)) {
        if (!functionError)
            return {Root::Function, function.SerializeAsString()};
        throw Error(function.has_domain() && !function.name().empty() ? *functionError : *error);
    }
    if (!model.has_ir_version() && model.opset_import().empty() && model.functions().empty())
        return {Root::Graph, model.graph().SerializeAsString()};
    return {Root::Model, model.SerializeAsString()};
}

std::optional<Root> rootOf(const TextOutline& outline)
{
    const auto& keys = outline.keys;
    if (keys.contains("graph") || keys.contains("irversion"))
        return Root::Model;
    if (!keys.contains("node") && !(keys.contains("input") && keys.contains("output")))
        return std::nullopt;
    return keys.contains("domain") || keys.contains("opsetimport") ? Root::Function : Root::Graph;
}

Error foreignText(const TextOutline& outline)
{
    const auto& keys = outline.keys;
    if (outline.form == TextForm::Blank)
        return unreadable("The file is empty apart from blank space and comments. Download or export the model again.");
    if (outline.form == TextForm::LfsPointer)
        return notOnnx("a Git LFS pointer", "Fetch the real file with `git lfs pull`.");
    if (outline.form == TextForm::WebPage)
        return notOnnx(
            "a saved web page or other markup", "Download the file again through the page's Download or Raw link.");
    if (keys.contains("datatype"))
        return notOnnx("a lone tensor", remedies::tensor);
    if (keys.contains("op") || keys.contains("layer"))
        return notOnnx(keys.contains("op") ? "a Caffe2 network" : "a Caffe network", remedies::caffe);
    if (keys.contains("metagraphs") || keys.contains("graphdef") || keys.contains("modeltopology"))
        return notOnnx("a TensorFlow model", remedies::tensorflow);
    return unreadable(
        "This text is not an ONNX model as protobuf text, JSON or ONNX's own syntax. Open the .onnx file.");
}

void enforceLimits(const TextOutline& outline)
{
    if (outline.form == TextForm::Json && outline.depth > limits::jsonBrackets)
        throw tooDeep(limits::jsonScopeDepth);
    // Protobuf text may put each repeated message in a list, and ONNX's syntax needs two brackets for a level.
    if (outline.depth > (outline.form == TextForm::OnnxSyntax ? 1 : 2) * limits::messageDepth)
        throw tooDeep(limits::scopeDepth);
    if (outline.nodes > limits::nodes)
        throw tooManyNodes();
    if (outline.brackets > limits::textBrackets)
        throw unreadable("The text has more than the limit of "
            + counted(limits::textBrackets, "opening bracket").toStdString() + ". Save the model in binary form.");
}

void addFieldNotice(std::vector<std::string>& notices, const std::set<std::string>& fields, const std::string& fate)
{
    std::string names;
    for (const std::string& field : fields)
        names += (names.empty() ? "" : ", ") + field;
    if (!names.empty())
        notices.push_back(
            "Fields that ONNX " + onnxVersion() + " does not know " + fate + ": " + excerpt(names, 1000) + ".");
}

} // namespace

bool startsLikeModelText(std::string head)
{
    if (!isText(head))
        return false;
    std::string text = decodeText(std::move(head));
    const TextOutline outline = scanText(text);
    if (outline.form == TextForm::OnnxSyntax)
        return text.find("=>") != std::string::npos && (text.find("opset_import") != std::string::npos);
    return (outline.form == TextForm::Protobuf || outline.form == TextForm::Json) && rootOf(outline)
        && (outline.nodes > 0 || outline.keys.contains("irversion"));
}

BinaryForm textToBinary(std::string bytes, std::vector<std::string>& notices, const Progress& progress)
{
    std::string text = decodeText(std::move(bytes));
    const TextOutline outline = scanText(text);
    progress.checkpoint();
    if (outline.form == TextForm::OnnxSyntax) {
        enforceLimits(outline);
        if (text.find('\0') != std::string::npos)
            throw unreadable("The text holds a null byte, so it is damaged. Download or export it again.");
        return fromOnnxSyntax(text);
    }
    const auto root = rootOf(outline);
    if (!root || (outline.form != TextForm::Protobuf && outline.form != TextForm::Json))
        throw foreignText(outline);
    enforceLimits(outline);

    google::protobuf::Arena arena;
    Message& message = *textPrototype(*root).New(&arena);
    const std::set<std::string> skipped = outline.form == TextForm::Json ? parseJson(text, message, progress)
                                                                         : parseProtobufText(text, message, progress);
    if (skipped.contains("NodeProto.op") && outline.nodes == 0)
        throw notOnnx("a TensorFlow graph", remedies::tensorflow);
    addFieldNotice(notices, skipped, "were skipped");
    addFieldNotice(notices, newerFieldsIn(message), "were read rather than skipped");
    return {*root, message.SerializeAsString()};
}

} // namespace scopelens
