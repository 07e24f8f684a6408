#include "model/checks/finding.h"

#include <QRegularExpression>
#include <array>

namespace scopelens {

const char* severityName(Severity severity)
{
    constexpr std::array names{"note", "warning", "error"};
    return names.at(static_cast<std::size_t>(severity));
}

const char* severityLabel(Severity severity)
{
    return severity == Severity::Note ? "hint" : severityName(severity);
}

QString withQuotationMarks(QString text)
{
    return text.replace(QRegularExpression("`([^`]*)`"), QStringLiteral("“\\1”"));
}

ElementSet elementsOf(const Finding& finding)
{
    ElementSet elements{finding.place.element};
    for (const Place& place : finding.related)
        elements.push_back(place.element);
    return elements;
}

} // namespace scopelens
