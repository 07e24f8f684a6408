#include "model/onnx/refusal.h"

namespace scopelens {

std::string excerpt(std::string_view bytes, std::size_t limit)
{
    return plainText(bytes.substr(0, limit)).toStdString() + (bytes.size() > limit ? "…" : "");
}

Error tooDeep(int levels)
{
    return unreadable("The model is nested deeper than the limit of " + std::to_string(levels)
        + " levels. Extract the inner graph that you need and open that.");
}

Error tooManyNodes()
{
    return unreadable("The model has more than the limit of " + counted(limits::nodes, "node").toStdString()
        + ". Extract the part that you need, with onnx.utils.extract_model for example.");
}

Error notOnnx(std::string_view what, std::string_view remedy)
{
    return unreadable("This is not an ONNX model but " + std::string(what) + ". " + std::string(remedy));
}

Error syntaxError(std::string_view form, int line, int column, std::string_view detail)
{
    if (detail.ends_with('.'))
        detail.remove_suffix(1);
    return unreadable("Syntax error at line " + std::to_string(line) + ", column " + std::to_string(column)
        + ", read as " + std::string(form) + ": " + excerpt(detail) + ". Correct it, or export the model again.");
}

} // namespace scopelens
