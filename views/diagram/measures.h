#pragma once

// The inner measures of items, on which sizing and drawing must agree.
namespace scopelens::measures {

inline constexpr double nodeHeader = 24;
inline constexpr double nodeNameLine = 12;
inline constexpr double rowHeight = 16;
inline constexpr double rowInset = 3;
inline constexpr double rowPadding = 5;
inline constexpr double pillHeight = 20;
inline constexpr double pillDetailLine = 12;
inline constexpr double pillPadding = 9;
inline constexpr double glyphWidth = 13;
inline constexpr double detailGap = 8;
inline constexpr double gridHeader = 24;
inline constexpr double cellGap = 7;
inline constexpr double toggleSize = 12;
inline constexpr double summaryLine = 14;
/// From an owner's upper border, the stretch that a line leaves out where it passes the condition.
inline constexpr double titleGapStart = 7.5;
inline constexpr double titleGapEnd = 23;
/// How far the cards behind a stack or a list stick out.
inline constexpr double stackDepth = 6;

} // namespace scopelens::measures
