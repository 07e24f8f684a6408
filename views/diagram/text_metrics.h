#pragma once

#include <QFont>
#include <QString>

#include <array>
#include <cstdint>

namespace scopelens {

enum class Face : std::uint8_t { Detail, Name, Operator, Title, Heading };
inline constexpr std::size_t faceCount = 5;

inline constexpr auto typeface = "Inter";
/// At this zoom the smallest face is 9 px.
inline constexpr double legibleZoom = 9.0 / 11;

int pixelSizeOf(Face face);
bool isBold(Face face);
/// Unhinted and unkerned, so that text is as wide at every zoom, and in an SVG viewer, as it was measured. Without
/// ligatures, which would turn the "->" in a name into an arrow.
QFont fontOf(Face face);

/// Measures from a table of Qt's advances; shaping each of a large model's names would take longer than its layout.
class TextMetrics {
public:
    TextMetrics();

    double width(const QString& text, Face face) const;
    /// With each digit as wide as the widest, and the 3 in "layers.3.key" as two, so that alike layers get equal boxes.
    double room(const QString& text, Face face) const;
    /// With the middle left out, where the text is wider than `limit`.
    QString elided(const QString& text, Face face, double limit) const;
    /// Lines no wider than `limit`, broken at spaces where there are any.
    QStringList wrapped(const QString& text, Face face, double limit) const;

private:
    static constexpr std::size_t tabled = 128;
    std::array<std::array<double, tabled>, 2> m_advances{}; ///< Regular and bold, for a size of one pixel.
    std::array<double, 2> m_widestDigits{};
};

} // namespace scopelens
