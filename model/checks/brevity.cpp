#include "model/checks/brevity.h"

#include "model/ir/labels.h"
#include "model/ir/model.h"

#include <QHash>
#include <QRegularExpression>

#include <set>

namespace scopelens {
namespace {

/// Fewer are as quickly read one by one.
constexpr std::size_t fewestGathered = 4;

/// Names that would look the same stay whole.
QString withBriefNames(const QString& message)
{
    constexpr qsizetype longestWhole = 32;
    QStringList parts = message.split(u'`');
    QHash<QString, QSet<QString>> meanings;
    const auto briefOf = [](const QString& name) {
        return name.size() <= longestWhole ? name : briefName(name.toStdString());
    };
    for (qsizetype index = 1; index < parts.size(); index += 2)
        meanings[briefOf(parts[index])].insert(parts[index]);
    for (qsizetype index = 1; index < parts.size(); index += 2) {
        if (const QString brief = briefOf(parts[index]); meanings[brief].size() == 1)
            parts[index] = brief;
    }
    return parts.join(u'`');
}

} // namespace

void shortenMessage(const Model& model, Finding& finding)
{
    static const QRegularExpression particulars(
        R"((\b[A-Z]\w* )?`[^`]*`|\b[A-Z]\w*#\d+|\[[^\]]*\]| as output \d+|\d+)");
    constexpr std::size_t mostPlacesTold = 8;
    // Inner scopes first, since their labels begin with those of the outer ones.
    std::set<ScopeId, std::greater<>> scopes{finding.place.scope};
    for (const Place& place : finding.related | std::views::take(mostPlacesTold))
        scopes.insert(place.scope);

    finding.fullMessage = finding.message;
    finding.gist = finding.message;
    for (const ScopeId scope : scopes) {
        const QString label = scopeLabel(model, scope);
        finding.gist.remove(label);
        if (model[scope].depth > 0)
            finding.message.replace(label, briefScopeLabel(model, scope));
    }
    finding.message = withBriefNames(finding.message);
    finding.gist =
        finding.gist.remove(particulars) + QString::fromStdString(finding.code) + severityName(finding.severity);
}

std::vector<std::vector<const Finding*>> gatherAlike(std::span<const Finding* const> findings)
{
    QHash<QString, std::size_t> counts;
    for (const Finding* finding : findings)
        ++counts[finding->gist];
    std::vector<std::vector<const Finding*>> lists;
    QHash<QString, std::size_t> listOfGist;
    for (const Finding* finding : findings) {
        const std::size_t index =
            counts[finding->gist] < fewestGathered ? lists.size() : listOfGist.value(finding->gist, lists.size());
        if (index == lists.size())
            lists.emplace_back();
        listOfGist[finding->gist] = index;
        lists[index].push_back(finding);
    }
    return lists;
}

} // namespace scopelens
