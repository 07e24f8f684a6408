#pragma once

#include <QStringList>

namespace scopelens {

/// Such as "Mul ×2, Add, Cast and 3 more": the commonest first, and as many as fit into `width` characters.
QString tallyText(const QStringList& words, qsizetype width);

} // namespace scopelens
