#pragma once

#include "model/ir/type.h"

#include <QStringList>

// Shapes, numbers and types as people type them.
namespace scopelens {

/// The items of "1,2", "[1, 2]", "(1, 2,)", "1 2" or "[[1], [2]]", in their order.
QStringList listItems(std::string_view text);

/// The sizes of nested brackets, such as {2, 1} for "[[1], [2]]"; absent where the lists differ in length.
std::optional<std::vector<std::int64_t>> nestingOf(std::string_view text);

/// Also of "1x3x224x224". A name stays a name, and "?", "-1" and "None" leave a size open.
std::optional<std::vector<Dimension>> parseShape(std::string_view text);

/// Also of "16e3", "16000.0", "true" and "false". 64-bit integers are exact.
std::optional<long double> parseNumber(const QString& word);
std::optional<std::int64_t> parseInteger(const QString& word);

/// By our names, and by ONNX's, NumPy's and PyTorch's; Undefined for any other.
ElementType parseElementType(std::string_view text);

} // namespace scopelens
