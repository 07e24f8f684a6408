#include "model/support/plain_text.h"

#include <QLocale>

#include <QRegularExpression>
#include <algorithm>

namespace scopelens {
namespace {

bool isHarmless(char32_t code)
{
    const bool overridesDirection = (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    const auto category = QChar::category(code);
    return category != QChar::Other_Control && category != QChar::Separator_Line
        && category != QChar::Separator_Paragraph && !QChar::isNonCharacter(code) && !overridesDirection
        && code != QChar::ByteOrderMark;
}

std::size_t sequenceLength(unsigned char lead)
{
    if (lead < 0xc0)
        return 1;
    if (lead < 0xe0)
        return 2;
    return lead < 0xf0 ? 3 : 4;
}

} // namespace

QString plainText(std::string_view bytes)
{
    const auto isUnusual = [](char byte) { return byte < ' ' || byte > '~'; };
    // Unlike all_of(), a loop without an exit is vectorized.
    if (std::ranges::count_if(bytes, isUnusual) == 0)
        return QString::fromLatin1(bytes.data(), std::ssize(bytes));

    QString text;
    while (!bytes.empty()) {
        if (const auto usual = std::ranges::find_if(bytes, isUnusual) - bytes.begin(); usual > 0) {
            text += QLatin1String(bytes.data(), usual);
            bytes.remove_prefix(usual);
            continue;
        }
        const auto lead = static_cast<unsigned char>(bytes.front());
        const std::string_view sequence = bytes.substr(0, sequenceLength(lead));
        const QByteArray encoded(sequence.data(), std::ssize(sequence));
        const QString character = QString::fromUtf8(encoded);
        if (character.toUtf8() == encoded && isHarmless(character.toUcs4().front())) {
            text += character;
            bytes.remove_prefix(sequence.size());
        } else {
            text += QStringLiteral("\\x%1").arg(static_cast<uint>(lead), 2, 16, QLatin1Char('0'));
            bytes.remove_prefix(1);
        }
    }
    return text;
}

QString grouped(std::uint64_t count)
{
    return QLocale(QLocale::English).toString(static_cast<qulonglong>(count));
}

QString rounded(std::uint64_t count)
{
    if (count < 1000)
        return QString::number(count);
    auto amount = static_cast<double>(count) / 1000;
    std::string_view units = "kMBT";
    for (; amount >= 999.5 && units.size() > 1; units.remove_prefix(1))
        amount /= 1000;
    return QString::number(amount, 'f', amount < 9.95 ? 1 : 0) + QLatin1Char(units.front());
}

QString counted(std::uint64_t count, const char* noun)
{
    return grouped(count) + u' ' + QLatin1String(noun) + (count == 1 ? "" : "s");
}

QString sizeText(std::uint64_t bytes)
{
    return QLocale(QLocale::English).formattedDataSize(static_cast<qint64>(bytes), 1);
}

QString briefName(std::string_view name)
{
    constexpr qsizetype longestWhole = 32;
    constexpr qsizetype longestEnd = 22;
    const QString firstOutput = "_output_0";
    QString text = plainText(name);
    const bool chopped = text.endsWith(firstOutput) && text.contains(u'/');
    if (text.size() <= longestWhole && !chopped)
        return text;
    text.chop(chopped ? firstOutput.size() : 0);
    if (text.size() > longestEnd + 1) {
        const QString end = text.right(longestEnd + 1);
        const qsizetype step = end.indexOf(end.contains(u'/') ? u'/' : u'.');
        text = u'…' + end.mid(step + 2 < end.size() ? step + 1 : 0);
    }
    return chopped ? text + u'…' : text;
}

QString shellLine(QStringList words)
{
    static const QRegularExpression harmless(R"(\A[A-Za-z0-9_./:,+=-]+\z)");
    for (QString& word : words) {
        if (!harmless.match(word).hasMatch())
            word = u'\'' + word.replace(u'\'', R"('\'')") + u'\'';
    }
    return words.join(u' ');
}

std::string lowered(std::string_view name)
{
    std::string key(name);
    for (char& letter : key)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return key;
}

} // namespace scopelens
