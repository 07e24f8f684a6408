#include "model/checks/finding.h"

#include "model/checks/codes.h"

#include <algorithm>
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

std::vector<const Finding*> shapeFailures(const std::vector<Finding>& findings)
{
    std::vector<const Finding*> failures;
    for (const Finding& finding : findings) {
        if (finding.code == code::shapeMismatch.name)
            failures.push_back(&finding);
    }
    std::ranges::stable_sort(failures, std::greater(), &Finding::severity);
    return failures;
}

ElementSet elementsOf(const Finding& finding)
{
    ElementSet elements{finding.place.element};
    for (const Place& place : finding.related)
        elements.push_back(place.element);
    return elements;
}

} // namespace scopelens
