#include "model/onnx/refusal.h"

namespace scopelens {

std::string excerpt(std::string_view bytes, std::size_t limit)
{
    return plainText(bytes.substr(0, limit)).toStdString() + (bytes.size() > limit ? "…" : "");
}

Refusal tooDeep(int levels)
{
    return Refusal("The model is nested deeper than the limit of " + std::to_string(levels)
        + " levels. Extract the inner graph that you need and open that.");
}

Refusal tooManyNodes()
{
    return Refusal("The model has more than the limit of " + counted(limits::nodes, "node").toStdString()
        + ". Extract the part that you need, with onnx.utils.extract_model for example.");
}

Refusal notOnnx(std::string_view what, std::string_view remedy)
{
    return Refusal("This is not an ONNX model but " + std::string(what) + ". " + std::string(remedy));
}

Refusal syntaxError(std::string_view form, int line, int column, std::string_view detail)
{
    if (detail.ends_with('.'))
        detail.remove_suffix(1);
    return Refusal("Syntax error at line " + std::to_string(line) + ", column " + std::to_string(column) + ", read as "
        + std::string(form) + ": " + excerpt(detail) + ". Correct it, or export the model again.");
}

} // namespace scopelens
