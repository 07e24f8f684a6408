#include "model/checks/finding.h"

#include <array>

namespace scopelens {

const char* severityName(Severity severity)
{
    constexpr std::array names{"note", "warning", "error"};
    return names.at(static_cast<std::size_t>(severity));
}

Spotlight spotlightOf(const Finding& finding)
{
    Spotlight spotlight{finding.place.subject};
    for (const Place& place : finding.related)
        spotlight.push_back(place.subject);
    return spotlight;
}

} // namespace scopelens
