#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/json.h"

#include <QJsonArray>

namespace scopelens::cli {

int run(const EditCommand& command)
{
    if (command.edits.empty())
        throw Error(Error::Code::Usage, "Name at least one edit. `scopelens edit --help` lists them.");
    std::vector<UserEdit> edits;
    edits.reserve(command.edits.size());
    for (const auto& [kind, word] : command.edits)
        edits.push_back(UserEdit::parse(kind, word));
    const auto resolved = openResolved(command.model);
    checkCopyTarget(resolved->model, command.copy.path);

    Copy copy;
    try {
        copy = applyUserEdits(reportOn(resolved, {}), edits);
    } catch (const Error& error) {
        throw Error(error.code, "Nothing was written. " + error.cause, error.file, error.choices);
    }
    if (!command.json) {
        writeAndPrint(copy, command.copy);
        return exitSuccess;
    }
    QJsonArray done;
    for (const Text& line : copy.summary)
        done.append(line.plain());
    const QStringList remarks = writeCopy(copy, command.copy);
    printJson({{"edits", done}, {"written", jsonText(command.copy.path)},
        {"notices", QJsonArray::fromStringList(remarks.mid(1))}});
    return exitSuccess;
}

} // namespace scopelens::cli
