#pragma once

#include <QStringList>

namespace scopelens {

class RuntimeNames;

/// The names of nodes and values that stand anywhere in a text, squeezed(), the surest first and then in the order of
/// the text. A name that could be an ordinary word counts only where the text marks it as a name.
QStringList namesIn(const QString& text, const RuntimeNames& names);

} // namespace scopelens
