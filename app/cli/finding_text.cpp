#include "app/cli/output.h"

#include "app/cli/console.h"
#include "model/ir/labels.h"
#include "model/ir/model.h"
#include "model/support/plain_text.h"

#include <array>

namespace scopelens::cli {

QString locationText(const Model& model, const Place& place)
{
    return styled(plainText(model.path) + u':' + placePath(model, place.scope, place.node), Style::Bold);
}

QString findingText(const Model& model, const Finding& finding, bool longForm)
{
    constexpr std::array styles{Style::Cyan, Style::Yellow, Style::Red};
    const QString severity =
        styled(severityName(finding.severity), styles.at(static_cast<std::size_t>(finding.severity)));
    return QStringLiteral("%1: %2: %3 [%4]\n    fix: %5\n    tools: %6\n")
        .arg(locationText(model, finding.place), severity,
            (longForm ? finding.message : finding.message.brief()).plain(), plainText(finding.code),
            finding.fix.plain(), finding.tools.text());
}

QString alikeText(const Model& model, std::span<const Finding* const> alike)
{
    constexpr std::size_t mostListed = 5;
    QString text = findingText(model, *alike.front());
    if (alike.size() == 1)
        return text;
    text += QStringLiteral("    and %1 alike, which --long lists in full:\n").arg(grouped(alike.size() - 1));
    for (const Finding* finding : alike.subspan(1) | std::views::take(mostListed)) {
        const Place& place = finding->place;
        text += "      " + placePath(model, place.scope, place.node) + "  " + briefName(place.name) + u'\n';
    }
    return alike.size() > mostListed + 1 ? text + QStringLiteral("      …\n") : text;
}

} // namespace scopelens::cli
