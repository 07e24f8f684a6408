#include "model/onnx/forms/text_scan.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <algorithm>

namespace scopelens {
namespace {

constexpr std::string_view spaces = " \t\n\r\v\f";
constexpr std::size_t maxKeys = 64;
constexpr std::size_t maxKeyBytes = 64;

std::optional<QStringConverter::Encoding> markedEncoding(std::string_view bytes)
{
    return QStringConverter::encodingForData(QByteArrayView(bytes.data(), std::ssize(bytes)));
}

bool isWordCharacter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z')
        || (character >= '0' && character <= '9') || character == '_';
}

/// Just past the closing quote of the string that opens at `at`.
std::size_t endOfString(std::string_view text, std::size_t at)
{
    const char quote = text[at];
    for (++at; at < text.size() && text[at] != quote; ++at)
        at += text[at] == '\\' ? 1 : 0;
    return std::min(at + 1, text.size());
}

void blankComments(std::string& text)
{
    for (std::size_t at = 0; at < text.size();) {
        const char character = text[at];
        const char following = text[at + 1];
        if (character == '"' || character == '\'') {
            at = endOfString(text, at);
        } else if (character == '#' || (character == '/' && (following == '/' || following == '*'))) {
            const bool block = character == '/' && following == '*';
            const std::size_t close = block ? text.find("*/", at + 2) : text.find('\n', at);
            const std::size_t end = close == std::string::npos ? text.size() : close + (block ? 2 : 0);
            for (; at < end; ++at)
                text[at] = text[at] == '\n' ? '\n' : ' ';
        } else {
            ++at;
        }
    }
}

TextForm formOf(std::string_view text)
{
    const std::size_t start = text.find_first_not_of(spaces);
    if (start == std::string_view::npos)
        return TextForm::Blank;
    static const std::initializer_list<std::pair<QRegularExpression, TextForm>> openings{
        {QRegularExpression(R"(^\{)"), TextForm::Json},
        {QRegularExpression(R"(^\w+\s*[:{])"), TextForm::Protobuf},
        {QRegularExpression(R"(^version https:\s)"), TextForm::LfsPointer},
        {QRegularExpression(R"(^<(!doctype|!--|\?xml|html|head|body))", QRegularExpression::CaseInsensitiveOption),
            TextForm::WebPage},
        {QRegularExpression(R"(^<\s*(\w+\s*:|>))"), TextForm::OnnxSyntax},
        {QRegularExpression(R"(^(\w+|"[^"]*")\s*(<[^>]*>\s*)?\()"), TextForm::OnnxSyntax},
        {QRegularExpression(R"(^\w+\s*(<|\[\s*[{<]))"), TextForm::Protobuf},
    };
    const std::string_view opening = text.substr(start, 1024);
    const QString head = QString::fromLatin1(opening.data(), std::ssize(opening));
    for (const auto& [pattern, form] : openings) {
        if (pattern.match(head).hasMatch())
            return form;
    }
    return TextForm::Other;
}

std::string keyOf(std::string_view word)
{
    return QByteArray(word.data(), std::ssize(word)).replace('_', "").toLower().toStdString();
}

/// How deep the brackets go for a parser that knows no escapes in strings, as that of ONNX 1.12.
int depthWithoutEscapes(std::string_view text)
{
    int depth = 0;
    int deepest = 0;
    bool quoted = false;
    for (const char character : text) {
        if (character == '"')
            quoted = !quoted;
        else if (!quoted && (character == '{' || character == '('))
            deepest = std::max(deepest, ++depth);
        else if (!quoted && (character == '}' || character == ')'))
            depth = std::max(0, depth - 1);
    }
    return deepest;
}

} // namespace

bool isText(std::string_view head)
{
    return markedEncoding(head) || std::ranges::none_of(head.substr(0, 256), [](unsigned char byte) {
        return byte < ' ' && byte != '\x1b' && spaces.find(static_cast<char>(byte)) == std::string_view::npos;
    });
}

std::string decodeText(std::string bytes)
{
    if (const auto encoding = markedEncoding(bytes); encoding == QStringConverter::Utf8)
        bytes.erase(0, 3);
    else if (encoding)
        bytes = QString(QStringDecoder(*encoding)(QByteArrayView(bytes.data(), std::ssize(bytes)))).toStdString();
    if (bytes.find('\n') == std::string::npos)
        std::ranges::replace(bytes, '\r', '\n');
    return bytes;
}

TextOutline scanText(std::string& text)
{
    blankComments(text);
    TextOutline outline{.form = formOf(text)};
    const std::size_t keyDepth = outline.form == TextForm::Json ? 1 : 0;
    std::string open;
    std::string_view word; // The last word or string, which is a key if a colon or brace follows.
    for (std::size_t at = 0; at < text.size();) {
        const char character = text[at];
        const std::size_t start = at++;
        if (character == '"' || character == '\'') {
            at = endOfString(text, start);
            word = std::string_view(text).substr(start + 1, at - start - 1);
            word.remove_suffix(word.empty() ? 0 : 1);
        } else if (isWordCharacter(character)) {
            while (isWordCharacter(text[at]))
                ++at;
            word = std::string_view(text).substr(start, at - start);
        } else if (static_cast<unsigned char>(character) > ' ') {
            const bool opens = character == '{' || character == '[' || character == '(' || character == '<';
            if ((opens || character == ':') && open.size() == keyDepth && outline.keys.size() < maxKeys)
                outline.keys.insert(keyOf(word.substr(0, maxKeyBytes)));
            if ((character == ':' && (word == "op_type" || word == "opType"))
                || (character == '=' && open.ends_with('{')))
                ++outline.nodes;
            const bool arrow = start > 0 && text[start - 1] == '=';
            if (opens) {
                open += character;
                outline.depth = std::max(outline.depth, static_cast<int>(open.size()));
                ++outline.brackets;
            } else if (character == '}' || character == ']' || character == ')' || (character == '>' && !arrow)) {
                open.resize(open.empty() ? 0 : open.size() - 1);
            }
            word = {};
        }
    }
    if (outline.form == TextForm::OnnxSyntax)
        outline.depth = std::max(outline.depth, depthWithoutEscapes(text));
    return outline;
}

} // namespace scopelens
