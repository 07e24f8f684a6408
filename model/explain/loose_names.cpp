#include "model/explain/matching.h"

#include "model/analysis/tracing/runtime_names.h"

#include <QRegularExpression>

#include <algorithm>

namespace scopelens {
namespace {

constexpr qsizetype longestSought = 400;
constexpr qsizetype longestSearched = 200'000;
constexpr qsizetype mostLooseNames = 50;

bool isWordLetter(QChar letter)
{
    return letter.isLetterOrNumber() || letter == u'_';
}

bool joinsWords(QChar letter)
{
    return letter == u'/' || letter == u'.' || letter == u':' || letter == u'-';
}

/// No sentence would hold it by chance: it has a letter, and a digit, a separator or a capital in its middle.
bool isDistinctive(QStringView name)
{
    const auto isOdd = [](QChar letter) { return !letter.isLower(); };
    return name.size() >= 3 && std::ranges::any_of(name, [](QChar letter) { return letter.isLetter(); })
        && std::ranges::any_of(name.mid(name.front().isUpper() ? 1 : 0), isOdd);
}

class LooseSearch {
public:
    LooseSearch(const QString& text, const RuntimeNames& names) : m_text(text), m_names(names)
    {
        static const QRegularExpression origin(
            R"(onnx|tensorrt|\bTRT\b|openvino|migraphx|ValidationError|InferenceError)",
            QRegularExpression::CaseInsensitiveOption);
        m_fromTool = text.contains(origin);
    }

    void run(QStringList& whole, QStringList& partial) const
    {
        for (qsizetype start = 0; start < m_text.size() && whole.size() < mostLooseNames; ++start) {
            const QChar before = start > 0 ? m_text[start - 1] : u' ';
            if (m_text[start].isSpace() || isWordLetter(before)
                || (joinsWords(before) && before != u':' && start > 1 && isWordLetter(m_text[start - 2])))
                continue;
            if (const auto [length, isWhole] = longestAt(start); length > 0) {
                (isWhole ? whole : partial).append(squeezed(QStringView(m_text).mid(start, length)));
                start += length;
            }
        }
    }

private:
    bool isKnown(const QString& name) const
    {
        return !m_names.nodesCalled(name).empty() || !m_names.valuesCalled(name).empty()
            || (name.startsWith(u'_') && !m_names.originsOf(name).empty());
    }

    /// Tools add to a name, as in "name_OutputLayer", and then it is not whole.
    std::pair<qsizetype, bool> longestAt(qsizetype start) const
    {
        constexpr int mostSpaces = 3;
        std::pair<qsizetype, bool> longest{0, false};
        int spaces = 0;
        for (qsizetype end = start + 1; end <= std::min(m_text.size(), start + longestSought) && spaces <= mostSpaces;
            ++end) {
            const QChar next = end < m_text.size() ? m_text[end] : u' ';
            const QChar last = m_text[end - 1];
            spaces += last.isSpace() ? 1 : 0;
            if (next.isLetterOrNumber() || last.isSpace() || QStringView(u"'\"`").contains(last)
                || QStringView(u"'\"`").contains(m_text[start]))
                continue;
            const QChar after = end + 1 < m_text.size() ? m_text[end + 1] : u' ';
            const bool goesOn = next == u'_' || (joinsWords(next) && isWordLetter(after));
            const QStringView name = QStringView(m_text).mid(start, end - start);
            if (isKnown(squeezed(name))
                && (goesOn ? mayGoOn(name, next, after) : isDistinctive(name) || isMarked(start, end)))
                longest = {end - start, !goesOn};
        }
        return longest;
    }

    /// With a number after it, it would be another node's name.
    bool mayGoOn(QStringView name, QChar next, QChar after) const
    {
        return (next == u'_' || next == u'/' || (next == u':' && after.isUpper())) && after.isLetter()
            && (isDistinctive(name) || (m_fromTool && after.isUpper() && name.size() > 3));
    }

    bool isMarked(qsizetype start, qsizetype end) const
    {
        static const QRegularExpression lead(
            R"((?:node|layer|tensor|input|output|name|value|initializer|operator|op)\)?(?: ?[:=-])? ?[\['"`(<]{0,2}$)",
            QRegularExpression::CaseInsensitiveOption);
        constexpr qsizetype longestLead = 24;
        const QString before = m_text.mid(std::max<qsizetype>(0, start - longestLead), std::min(start, longestLead));
        const QStringView name = QStringView(m_text).mid(start, end - start);
        const bool quoted = !before.isEmpty() && QStringView(u"'\"`‘“").contains(before.back()) && end < m_text.size()
            && QStringView(u"'\"`’”").contains(m_text[end]);
        if (name.front().isDigit())
            return quoted && m_fromTool;
        const bool led = before.contains(lead) && (m_fromTool || name.size() > 3 || !before.back().isSpace());
        return led || (quoted && (m_fromTool || name.size() > 3));
    }

    const QString& m_text;
    const RuntimeNames& m_names;
    bool m_fromTool = false;
};

} // namespace

QStringList namesIn(const QString& text, const RuntimeNames& names)
{
    QString bare = squeezed(text.left(longestSearched));
    if (bare.size() > 2 && bare.startsWith(u'\'') && bare.endsWith(u'\''))
        bare = bare.mid(1, bare.size() - 2);
    if (!names.nodesCalled(bare).empty() || !names.valuesCalled(bare).empty()
        || (!text.trimmed().contains(u' ') && !names.originsOf(bare).empty()))
        return {bare};
    QStringList whole;
    QStringList partial;
    // A terminal may have broken a name in two.
    const QString start = text.left(longestSearched);
    for (const QString& version : {QString(start).remove(u'\r').remove(u'\n'), start})
        LooseSearch(version, names).run(whole, partial);
    whole += partial;
    whole.removeDuplicates();
    return whole.mid(0, mostLooseNames);
}

} // namespace scopelens
