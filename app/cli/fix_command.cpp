#include "app/cli/commands.h"

#include "app/cli/json.h"
#include "model/rewrite/fix.h"
#include "model/support/plain_text.h"

namespace scopelens::cli {
namespace {

/// The first few entries of each code, and the number of the others.
QString firstOfEach(const std::vector<std::pair<std::string, QString>>& entries, const QString& verb)
{
    constexpr std::size_t most = 8;
    std::map<std::string, std::size_t> counts;
    QString text;
    for (const auto& [code, entry] : entries)
        text += ++counts[code] <= most ? entry : QString();
    for (const auto& [code, count] : counts) {
        if (count > most)
            text += QStringLiteral("%1 %2 more [%3]; --json lists each\n")
                        .arg(verb, grouped(count - most), plainText(code));
    }
    return text;
}

QString fixText(const FixedCopy& copy)
{
    const QString fixed = styled("fixed:", Style::Cyan);
    const QString left = styled("left:", Style::Yellow);
    std::vector<std::pair<std::string, QString>> done;
    done.reserve(copy.done.size());
    for (const auto& [code, text] : copy.done)
        done.emplace_back(code, QStringLiteral("%1 %2 [%3]\n").arg(fixed, text.plain(), plainText(code)));
    std::vector<std::pair<std::string, QString>> open;
    open.reserve(copy.left.size());
    for (const auto& [finding, why] : copy.left)
        open.emplace_back(finding->code,
            QStringLiteral("%1 %2: %3 [%4]\n  %5\n")
                .arg(left, severityName(finding->severity), finding->message.brief().plain(), plainText(finding->code),
                    why.plain()));
    const bool needsChoices = std::ranges::any_of(copy.left,
        [](const FixedCopy::Left& each) { return !each.finding->repairs.empty() && !each.finding->safeRepair(); });
    return firstOfEach(done, fixed) + firstOfEach(open, left) + copy.summary.join(u' ').plain()
        + (needsChoices ? " The window offers the choices.\n" : "\n");
}

QJsonObject fixJson(const FixedCopy& copy)
{
    QJsonArray done;
    for (const auto& [code, text] : copy.done)
        done.append(QJsonObject{{"code", jsonText(code)}, {"text", text.plain()}});
    const ModelJson json(copy.report->model());
    QJsonArray left;
    for (const auto& [finding, why] : copy.left) {
        QJsonObject entry = json(*finding);
        entry.insert("why", why.plain());
        left.append(entry);
    }
    return {{"fixed", done}, {"left", left}};
}

} // namespace

int run(const FixCommand& command)
{
    if (command.copy.path.empty() && !command.dryRun)
        throw Error(Error::Code::Usage, "Name the copy with -o, or see what would be done with --dry-run.");
    const auto resolved = openResolved(command.model);
    if (!command.copy.path.empty())
        checkCopyTarget(resolved->model, command.copy.path);
    const FixedCopy copy = fixModel(reportOn(resolved, {}), command.only);
    const QStringList remarks = command.dryRun ? QStringList{"Nothing was written."} : writeCopy(copy, command.copy);
    if (command.json) {
        QJsonObject json = fixJson(copy);
        json.insert("written", command.dryRun ? QJsonValue() : jsonText(command.copy.path));
        json.insert("notices", QJsonArray::fromStringList(remarks.mid(1)));
        printJson(json);
    } else {
        print(fixText(copy) + remarks.join(u'\n') + u'\n');
    }
    return contains(copy.report->findings, Severity::Error, &Finding::severity) ? exitNegative : exitSuccess;
}

} // namespace scopelens::cli
