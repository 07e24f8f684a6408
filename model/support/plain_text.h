#pragma once

#include <QString>

#include <cstdint>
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

} // namespace scopelens
