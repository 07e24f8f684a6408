#pragma once

#include "model/support/text.h"

#include <QStringList>
#include <cstdint>
#include <string>
#include <string_view>

namespace scopelens {

/// A model's bytes as one line that is harmless in a terminal, a widget and XML. Control characters,
/// direction overrides and bytes that are not UTF-8 appear as \xNN.
QString plainText(std::string_view bytes);

/// Such as "1,204", in any locale.
QString grouped(std::uint64_t count);
/// Such as "812", "1.2k" or "7.0M".
QString rounded(std::uint64_t count);
/// Such as "1 node" and "1,204 nodes".
QString counted(std::uint64_t count, const char* noun);
/// Such as "1.2 MiB".
QString sizeText(std::uint64_t bytes);

/// The end of a long path, such as "…decoder/If…" for "If_0_then_branch__Inline_0__/decoder/If_output_0".
QString briefName(std::string_view name);

/// For a POSIX shell.
QString shellLine(QStringList words);

/// Only its ASCII letters, whatever the locale.
std::string lowered(std::string_view name);

/// Without the digits at its end.
inline std::string_view withoutNumber(std::string_view name)
{
    return name.substr(0, name.find_last_not_of("0123456789") + 1);
}

} // namespace scopelens
