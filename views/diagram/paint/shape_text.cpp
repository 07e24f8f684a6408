#include "views/diagram/paint/shape_text.h"

#include "model/report/report.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

struct Fitter {
    const Report& report;
    const TextMetrics& metrics;
    double room = 0;

    bool fits(const QString& text) const { return metrics.width(text, Face::Detail) <= room; }
    QString brief(const std::string& item) const { return plainText(report.shortSymbols.inText(item)); }

    /// A list that is too long loses its longest items, each whole, so that its rank can be read. Empty where that is
    /// not enough.
    QString list(const QString& prefix, QStringList items) const
    {
        for (qsizetype step = 0; step <= items.size(); ++step) {
            if (const QString text = prefix + u'[' + items.join(u',') + u']'; fits(text))
                return text;
            if (!items.isEmpty())
                *std::ranges::max_element(items, {}, &QString::size) = QStringLiteral("…");
        }
        return {};
    }
};

/// Such as "f16" or "i64".
QString shortElementName(ElementType element)
{
    return plainText(elementName(element))
        .replace("bfloat", "bf")
        .replace("float", "f")
        .replace("uint", "u")
        .replace("int", "i");
}

} // namespace

QString fittedType(const Report& report, const Type& type, const TextMetrics& metrics, double room, bool namesFloat)
{
    const Fitter fitter{report, metrics, room};
    QString whole = fitter.brief(typeText(type));
    if (!type.shape)
        return metrics.elided(whole, Face::Detail, room);
    const auto sizes = transformed<QStringList>(
        *type.shape, [&](const Dimension& dimension) { return fitter.brief(dimensionText(dimension)); });
    // Sizes alone mean float32, so any other type is the last thing to go.
    const bool isUsual = type.element == ElementType::Float32 && type.kind == Type::Kind::Tensor;
    if ((!isUsual || namesFloat || sizes.isEmpty()) && fitter.fits(whole))
        return whole;
    const QString element = isUsual ? QString() : shortElementName(type.element);
    const QString text = fitter.list(element, sizes);
    return text.isEmpty() && fitter.fits(element) ? element : text;
}

QString fittedFormula(
    const Report& report, const QString& operand, const SmallValue& value, const TextMetrics& metrics, double room)
{
    const Fitter fitter{report, metrics, room};
    const auto items =
        transformed<QStringList>(value.itemTexts(), [&](const std::string& item) { return fitter.brief(item); });
    for (const char* separator : {", ", ","}) {
        const QString joined = items.join(separator);
        if (const QString text = operand + " = " + (value.isList ? u'[' + joined + u']' : joined); fitter.fits(text))
            return text;
    }
    return value.isList ? fitter.list({}, items) : metrics.elided(items.value(0), Face::Detail, room);
}

} // namespace scopelens
