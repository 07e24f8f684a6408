#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/json.h"
#include "app/cli/output.h"
#include "model/checks/finding.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens::cli {
namespace {

QString summary(const Report& report, const std::vector<Finding>& findings, std::size_t ignored)
{
    const Model& model = report.model();
    QStringList counts;
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        if (const auto count = std::ranges::count(findings, severity, &Finding::severity))
            counts.append(counted(count, severityName(severity)));
    }
    QString text = plainText(model.path) + ": " + (counts.isEmpty() ? "no findings" : counts.join(", "));
    if (ignored > 0)
        text += QStringLiteral(" (%1 ignored)").arg(ignored);
    if (findings.empty())
        text += QStringLiteral(" in %1 and %2")
                    .arg(counted(model.nodes.size(), "node"), counted(model.scopes.size(), "scope"));
    return text + (report.unjudged.isEmpty() ? QString() : ". " + report.unjudged) + u'\n'
        + (report.verdicts + QStringList("")).join(u'\n');
}

/// Prints the text, or fills in the file's JSON entry. Returns the file's exit status.
int checkFile(const CheckCommand& command, const std::string& path, QJsonObject& entry)
{
    std::shared_ptr<const Report> report;
    try {
        report = reportOn(openResolved({path, command.member}), {.assumptions = command.assumptions});
        report = withFurtherChecks(report,
            {{command.targets.begin(), command.targets.end()}, command.weights,
                QString::fromStdString(command.runtime)});
    } catch (const std::exception& error) {
        complain(error.what());
        entry.insert("error", error.what());
        return exitFailure;
    }

    std::vector<Finding> findings = report->findings;
    const std::size_t ignored = std::erase_if(
        findings, [&](const Finding& finding) { return std::ranges::count(command.ignored, finding.code); });
    if (command.json) {
        const ModelJson json(report->model());
        entry.insert("findings", transformed<QJsonArray>(findings, std::cref(json)));
        entry.insert("assumptions", assumptionsJson(*report));
        entry.insert("not_judged", jsonText(report->unjudged.toStdString()));
        entry.insert("verdicts", QJsonArray::fromStringList(report->verdicts));
        entry.insert("notices", QJsonArray::fromStringList(report->notices));
    } else {
        print(assumptionsLine(*report));
        std::vector<const Finding*> listed;
        for (const Finding& finding : findings) {
            if (command.longForm)
                print(findingText(report->model(), finding, true));
            else
                listed.push_back(&finding);
        }
        for (const std::vector<const Finding*>& alike : gatherAlike(listed))
            print(alikeText(report->model(), alike));
        print(summary(*report, findings, ignored));
    }

    const Severity failing = command.strict ? Severity::Warning : Severity::Error;
    const bool fails =
        std::ranges::any_of(findings, [&](const Finding& finding) { return finding.severity >= failing; });
    return fails ? exitNegative : exitSuccess;
}

} // namespace

int run(const CheckCommand& command)
{
    int status = exitSuccess;
    QJsonArray files;
    for (const std::string& path : command.paths) {
        QJsonObject entry{{"path", jsonText(path)}, {"findings", QJsonArray()}};
        status = std::max(status, checkFile(command, path, entry));
        files.append(entry);
    }
    if (command.json)
        printJson({{"files", files}});
    return status;
}

} // namespace scopelens::cli
