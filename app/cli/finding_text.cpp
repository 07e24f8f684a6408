#include "app/cli/finding_text.h"

#include "app/cli/console.h"
#include "model/ir/labels.h"
#include "model/ir/model.h"
#include "model/support/plain_text.h"

#include <array>

namespace scopelens::cli {

QString locationText(const Model& model, const Place& place)
{
    const std::string node = place.node ? ":" + std::to_string(model[place.node].position) : "";
    return styled(plainText(model.path + ":" + scopePath(model, place.scope) + node), Style::Bold);
}

QString findingText(const Model& model, const Finding& finding)
{
    constexpr std::array styles{Style::Cyan, Style::Yellow, Style::Red};
    const QString severity =
        styled(severityName(finding.severity), styles.at(static_cast<std::size_t>(finding.severity)));
    return QStringLiteral("%1: %2: %3 [%4]\n    fix: %5\n    tools: %6\n")
        .arg(locationText(model, finding.place), severity, finding.message, plainText(finding.code), finding.fix,
            finding.tools);
}

} // namespace scopelens::cli
