#include "views/diagram/paint/shape_text.h"

#include "model/report/report.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

/// A list that is still too long loses its longest items, each whole, so that its rank can be read.
QString firstThatFits(const QStringList& wordings, const TextMetrics& metrics, double room)
{
    const auto fits = [&](const QString& text) { return metrics.width(text, Face::Detail) <= room; };
    if (const auto found = std::ranges::find_if(wordings, fits); found != wordings.end())
        return *found;
    const QString& list = wordings.last();
    if (!list.startsWith(u'['))
        return metrics.elided(list, Face::Detail, room);
    QStringList items{{}};
    int depth = 0;
    for (const QChar letter : list.mid(1, list.size() - 2)) {
        depth += letter == u'(' ? 1 : letter == u')' ? -1 : 0;
        if (letter == u',' && depth == 0)
            items.append(QString());
        else
            items.last() += letter;
    }
    for (qsizetype step = 0; step < items.size(); ++step) {
        *std::ranges::max_element(items, {}, &QString::size) = QStringLiteral("…");
        if (const QString text = u'[' + items.join(u',') + u']'; fits(text))
            return text;
    }
    return {};
}

} // namespace

QString fittedType(const Report& report, const Type& type, const TextMetrics& metrics, double room)
{
    const QString whole = plainText(report.shortSymbols.inText(typeText(type)));
    if (!type.shape)
        return firstThatFits({whole}, metrics, room);
    const QString sizes = whole.mid(whole.indexOf(u'['));
    const bool saysElement = type.element != ElementType::Float32 || type.shape->empty();
    return firstThatFits({saysElement ? whole : sizes, sizes}, metrics, room);
}

QString fittedFormula(
    const Report& report, const QString& operand, std::string_view value, const TextMetrics& metrics, double room)
{
    const QString spaced = plainText(report.shortSymbols.inText(value));
    const QString tight = QString(spaced).replace(", ", ",");
    return firstThatFits({operand + " = " + spaced, operand + " = " + tight, tight}, metrics, room);
}

} // namespace scopelens
