#include "app/cli/commands.h"

#include "app/cli/console.h"
#include "app/cli/json.h"
#include "app/cli/output.h"
#include "model/explain/explain.h"
#include "model/support/plain_text.h"

namespace scopelens::cli {
namespace {

QJsonObject asJson(const Report& report, const std::vector<Match>& matches)
{
    const ModelJson json(report.model());
    QJsonArray entries;
    for (const Match& match : matches) {
        QJsonObject entry = json(match.place);
        entry.insert("description", match.description.plain());
        entry.insert("finding", match.finding ? json(report.findings[*match.finding]) : QJsonValue());
        entry.insert("operands", QJsonArray::fromStringList(match.operands));
        entry.insert("ambiguity", match.ambiguity.isEmpty() ? QJsonValue() : match.ambiguity.plain());
        entry.insert("causes", transformed<QJsonArray>(match.causes, std::cref(json)));
        entry.insert("evidence", match.evidence.isEmpty() ? QJsonValue() : match.evidence.join(u' ').plain());
        entry.insert("advice", match.advice.isEmpty() ? QJsonValue() : match.advice.plain());
        entries.append(entry);
    }
    return {{"matches", entries}};
}

void printText(const Report& report, const std::vector<Match>& matches)
{
    for (std::size_t rank = 0; rank < matches.size(); ++rank) {
        const Match& match = matches[rank];
        if (rank == 1)
            print("\nThe message may also be about:\n");
        print(match.finding ? findingText(report.model(), report.findings[*match.finding])
                            : locationText(report.model(), match.place) + ": " + match.description.plain() + u'\n');
        if (!match.operands.isEmpty())
            print("    inputs: " + match.operands.join("; ") + u'\n');
        if (!match.ambiguity.isEmpty())
            print("    " + match.ambiguity.plain() + u'\n');
        if (rank > 0)
            continue;
        for (const Text& evidence : match.evidence)
            print("    " + evidence.plain() + u'\n');
        for (const Finding& cause : match.causes)
            print("    cause: " + cause.message.brief().plain() + " [" + plainText(cause.code) + "]\n");
        if (!match.advice.isEmpty())
            print("    next: " + match.advice.plain() + u'\n');
    }
}

} // namespace

int run(const ExplainCommand& command)
{
    const auto report = reportOn(openResolved(command.model), {.assumptions = command.model.assumptions});
    const std::string message = command.message == "-" ? readInput("-").toStdString() : command.message;
    const std::vector<Match> matches = explain(*report, message);
    if (command.json)
        printJson(asJson(*report, matches));
    else
        printText(*report, matches);
    if (!matches.empty())
        return exitSuccess;
    const bool blank = QByteArray::fromStdString(message).trimmed().isEmpty();
    complain((blank ? "The message is empty" : "The message is about nothing in " + plainText(command.model.path))
        + ". `scopelens check` lists what is wrong with the model.");
    return exitNegative;
}

} // namespace scopelens::cli
