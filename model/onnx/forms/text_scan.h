#pragma once

#include <cstdint>
#include <set>
#include <string>

// A quick look at text before a library parses it. None of the parsers tells which message a text holds,
// and not all of them guard their stack and memory.
namespace scopelens {

/// Whether the first bytes of a file are text, in UTF-8 or with a byte-order mark.
bool isText(std::string_view head);
/// As UTF-8 without a byte-order mark. Other bytes of a text without one stay as they are.
std::string decodeText(std::string bytes);

enum class TextForm : std::uint8_t { Blank, Other, Protobuf, Json, OnnxSyntax, WebPage, LfsPointer };

struct TextOutline {
    TextForm form = TextForm::Other;
    std::set<std::string> keys; ///< The outermost field names, in lower case and without underscores.
    int depth = 0;              ///< Of brackets.
    std::uint64_t brackets = 0; ///< How many open.
    std::uint64_t nodes = 0;    ///< Those that name their operator.
};

/// Also overwrites comments with spaces, so that every form may have them and positions stay the same.
TextOutline scanText(std::string& text);

} // namespace scopelens
