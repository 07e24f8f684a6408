#include "views/diagram/text_metrics.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>
#include <span>

namespace scopelens {
namespace {

constexpr int referenceSize = 100;
constexpr double roundingError = 1e-6;
constexpr char16_t ellipsis = u'…';
/// The program's own marks, whose advances take the places of the control characters in the table.
constexpr std::u16string_view ownMarks = u"…↑→×·“”–▼■◆○◇▦";

QFontMetricsF referenceMetrics(bool bold)
{
    QFont font = fontOf(bold ? Face::Title : Face::Name);
    font.setPixelSize(referenceSize);
    return QFontMetricsF(font);
}

/// The nearest position at or before `position` that does not split a surrogate pair.
qsizetype boundary(const QString& text, qsizetype position)
{
    return position > 0 && position < text.size() && text[position].isLowSurrogate() ? position - 1 : position;
}

} // namespace

int pixelSizeOf(Face face)
{
    constexpr std::array<int, faceCount> sizes{11, 12, 12, 12, 17};
    return sizes.at(static_cast<std::size_t>(face));
}

bool isBold(Face face)
{
    return face >= Face::Title;
}

QFont fontOf(Face face)
{
    QFont font(typeface);
    font.setStyleHint(QFont::SansSerif, QFont::PreferNoShaping);
    font.setPixelSize(pixelSizeOf(face));
    font.setWeight(isBold(face) ? QFont::DemiBold : QFont::Normal);
    font.setKerning(false);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

TextMetrics::TextMetrics()
{
    for (const bool bold : {false, true}) {
        const QFontMetricsF metrics = referenceMetrics(bold);
        auto& advances = m_advances.at(bold ? 1 : 0);
        for (char16_t code = u' '; code <= u'~'; ++code)
            advances.at(code) = metrics.horizontalAdvance(QChar(code)) / referenceSize;
        for (std::size_t mark = 0; mark < ownMarks.size(); ++mark)
            advances.at(mark) = metrics.horizontalAdvance(QChar(ownMarks[mark])) / referenceSize;
        m_widestDigits.at(bold ? 1 : 0) = std::ranges::max(std::span(advances).subspan(u'0', 10));
    }
}

double TextMetrics::width(const QString& text, Face face) const
{
    const auto& advances = m_advances[isBold(face) ? 1 : 0];
    double total = 0;
    for (const QChar character : text) {
        if (character.unicode() < tabled)
            total += advances[character.unicode()];
        else if (const std::size_t mark = ownMarks.find(character.unicode()); mark < ownMarks.size())
            total += advances[mark];
        else
            return referenceMetrics(isBold(face)).horizontalAdvance(text) / referenceSize * pixelSizeOf(face);
    }
    return total * pixelSizeOf(face);
}

double TextMetrics::room(const QString& text, Face face) const
{
    const auto& advances = m_advances[isBold(face) ? 1 : 0];
    double spare = 0;
    for (qsizetype index = 0; index < text.size(); ++index) {
        if (const char16_t digit = text[index].unicode(); digit >= u'0' && digit <= u'9') {
            const bool isLoneIndex = index > 0 && (text[index - 1] == u'.' || text[index - 1] == ellipsis)
                && QStringView(text).mid(index + 1).startsWith(u'.');
            spare += (isLoneIndex ? 2 : 1) * m_widestDigits[isBold(face) ? 1 : 0] - advances[digit];
        }
    }
    // Rounded up, since the sum's last bits depend on the digits.
    return std::ceil(width(text, face) + spare * pixelSizeOf(face) - roundingError);
}

QString TextMetrics::elided(const QString& text, Face face, double limit) const
{
    double needed = width(text, face);
    QString shorter = text;
    for (qsizetype kept = text.size(); needed > limit && kept > 0;) {
        kept = std::min(kept - 1, static_cast<qsizetype>(static_cast<double>(kept) * limit / needed));
        // Exporters put what tells names apart at the end.
        const qsizetype head = boundary(text, kept / 3);
        shorter = text.left(head) + ellipsis + text.mid(boundary(text, text.size() - (kept - head)));
        needed = width(shorter, face);
    }
    return shorter;
}

QStringList TextMetrics::wrapped(const QString& text, Face face, double limit) const
{
    QStringList lines;
    for (const QString& paragraph : text.split(u'\n')) {
        lines.append(QString());
        for (const QString& word : paragraph.split(u' ', Qt::SkipEmptyParts)) {
            const QString longer = lines.back().isEmpty() ? word : lines.back() + u' ' + word;
            if (width(longer, face) <= limit) {
                lines.back() = longer;
                continue;
            }
            if (!lines.back().isEmpty())
                lines.append(QString());
            for (const QChar character : word) {
                if (!character.isLowSurrogate() && width(lines.back() + character, face) > limit)
                    lines.append(QString());
                lines.back() += character;
            }
        }
    }
    return lines;
}

} // namespace scopelens
