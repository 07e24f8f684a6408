#include "model/diff/change.h"

#include "model/support/plain_text.h"

#include <QHash>

#include <algorithm>

namespace scopelens {

QString tallyText(const QStringList& words, qsizetype width)
{
    QHash<QString, std::size_t> counts;
    QStringList distinct;
    for (const QString& word : words) {
        if (counts[word]++ == 0)
            distinct.append(word);
    }
    std::ranges::stable_sort(distinct, std::greater(), [&](const QString& word) { return counts.value(word); });
    QString text;
    for (qsizetype index = 0; index < distinct.size(); ++index) {
        const std::size_t count = counts.value(distinct[index]);
        const QString item = distinct[index] + (count > 1 ? QStringLiteral(" ×") + grouped(count) : QString());
        if (index > 0 && index + 1 < distinct.size() && text.size() + item.size() > width)
            return text + " and " + grouped(distinct.size() - index) + " more";
        text += (index > 0 ? ", " : "") + item;
    }
    return text;
}

} // namespace scopelens
