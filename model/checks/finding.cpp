#include "model/checks/finding.h"

#include "model/checks/codes.h"

#include <algorithm>
#include <array>
#include <map>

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

std::vector<std::vector<const Finding*>> gatherAlike(std::span<const Finding* const> findings)
{
    // Fewer are as quickly read one by one.
    constexpr std::size_t fewestGathered = 4;
    struct Kind {
        std::size_t count = 0;
        std::optional<std::size_t> list;
    };
    std::map<std::tuple<std::string_view, Severity, QString>, Kind> kinds;
    const auto kindOf = [&](const Finding* finding) -> Kind& {
        return kinds[{finding->code, finding->severity, finding->message.wording()}];
    };
    for (const Finding* finding : findings)
        ++kindOf(finding).count;
    std::vector<std::vector<const Finding*>> lists;
    for (const Finding* finding : findings) {
        Kind& kind = kindOf(finding);
        if (!kind.list || kind.count < fewestGathered) {
            kind.list = lists.size();
            lists.emplace_back();
        }
        lists[*kind.list].push_back(finding);
    }
    return lists;
}

ElementSet elementsOf(const Finding& finding)
{
    ElementSet elements{finding.place.element};
    for (const Place& place : finding.related)
        elements.push_back(place.element);
    return elements;
}

} // namespace scopelens
