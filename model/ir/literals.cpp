#include "model/ir/literals.h"

#include <QRegularExpression>

#include <cmath>
#include <map>

namespace scopelens {
namespace {

QString typedText(std::string_view text)
{
    // What Python prints around a list, as in "torch.Size([1, 3])".
    static const QRegularExpression wrapper(R"(^[\w.]+(?=\())");
    return QString::fromUtf8(text.data(), std::ssize(text)).trimmed().remove(wrapper).replace(u'−', u'-');
}

/// A name may hold spaces, and commas in parentheses, as in "Max(1, past + 1)".
QStringList sizesBetweenCommas(QString text)
{
    static const QRegularExpression brackets(R"(^\s*[\[({](.*)[\])}]\s*$)");
    static const QRegularExpression size(R"((?:[^,()]|(\((?:[^()]|(?1))*\)))+)");
    for (QRegularExpressionMatch inner; (inner = brackets.match(text)).hasMatch();)
        text = inner.captured(1);
    QStringList sizes;
    for (const QRegularExpressionMatch& match : size.globalMatch(text))
        sizes.append(match.captured().trimmed());
    sizes.removeAll(QString());
    return sizes;
}

} // namespace

QStringList listItems(std::string_view text)
{
    static const QRegularExpression separator(R"([\s,\[\](){}]+)");
    return typedText(text).split(separator, Qt::SkipEmptyParts);
}

std::optional<std::vector<std::int64_t>> nestingOf(std::string_view text)
{
    std::vector<std::int64_t> lists; // How many there are at each depth.
    std::size_t depth = 0;
    for (const char letter : text) {
        if (letter == '[') {
            lists.resize(std::max(lists.size(), ++depth));
            ++lists[depth - 1];
        } else if (letter == ']' && depth-- == 0) {
            return std::nullopt;
        }
    }
    lists.push_back(listItems(text).size());
    std::vector<std::int64_t> sizes;
    for (std::size_t level = 1; level < lists.size(); ++level) {
        if (depth > 0 || lists.front() > 1 || lists[level] % lists[level - 1] != 0)
            return std::nullopt;
        sizes.push_back(lists[level] / lists[level - 1]);
    }
    return sizes;
}

std::optional<std::vector<Dimension>> parseShape(std::string_view text)
{
    static const QRegularExpression times(R"(×|(?<=[\d?])[xX](?=.)|(?<=.)[xX](?=[\d?-]))");
    static const QRegularExpression name(R"(^([^\d.+-]|\d+\*)[^=]*$)");
    QStringList items = listItems(text);
    if (text.find(',') == std::string_view::npos) {
        items.removeAll("x");
        items = items.join(u' ').replace(times, " ").split(u' ', Qt::SkipEmptyParts);
    } else {
        items = sizesBetweenCommas(typedText(text));
    }
    std::vector<Dimension> shape;
    for (QString& item : items) {
        const std::string symbol = item.remove(u'\'').remove(u'"').toStdString();
        if (const auto size = parseInteger(item); size >= 0 && !item.front().isLetter())
            shape.push_back({size});
        else if (isPlaceholderName(symbol) && (size || symbol == "?" || symbol == "*" || symbol == "None"))
            shape.emplace_back();
        else if (item.contains(name))
            shape.push_back({.symbol = symbol});
        else
            return std::nullopt;
    }
    return shape;
}

std::optional<long double> parseNumber(const QString& word)
{
    const QString text = word.trimmed().toLower().remove(u'_');
    if (text == "true" || text == "false")
        return text == "true" ? 1 : 0;
    bool valid = false;
    if (const qlonglong whole = text.toLongLong(&valid); valid)
        return whole;
    const double real = text.toDouble(&valid);
    return valid ? std::optional<long double>(real) : std::nullopt;
}

std::optional<std::int64_t> parseInteger(const QString& word)
{
    const std::optional<long double> number = parseNumber(word);
    if (!number || *number != std::trunc(*number) || *number < INT64_MIN || *number > INT64_MAX)
        return std::nullopt;
    return static_cast<std::int64_t>(*number);
}

ElementType parseElementType(std::string_view text)
{
    using enum ElementType;
    static const std::map<QString, ElementType> aliases{{"float", Float32}, {"fp32", Float32}, {"f32", Float32},
        {"half", Float16}, {"fp16", Float16}, {"f16", Float16}, {"double", Float64}, {"fp64", Float64},
        {"f64", Float64}, {"bf16", BFloat16}, {"long", Int64}, {"i64", Int64}, {"i32", Int32}};
    const QString name = listItems(text).value(0).section(u'.', -1).toLower();
    for (int number = 1; number <= static_cast<int>(newestElement); ++number) {
        if (name.toStdString() == elementName(static_cast<ElementType>(number)) || name == QString::number(number))
            return static_cast<ElementType>(number);
    }
    return valueOr(aliases, name, Undefined);
}

} // namespace scopelens
