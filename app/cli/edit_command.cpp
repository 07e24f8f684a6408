#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/json.h"

#include <QJsonArray>

namespace scopelens::cli {

int run(const EditCommand& command)
{
    if (command.edits.empty())
        throw Error(Error::Code::Usage, "Name at least one edit. `scopelens edit --help` lists them.");
    const auto edits =
        transformed(command.edits, [](const auto& edit) { return UserEdit::parse(edit.first, edit.second); });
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
    const auto done = transformed<QJsonArray>(copy.summary, [](const Text& line) { return line.plain(); });
    const QStringList remarks = writeCopy(copy, command.copy);
    printJson({{"edits", done}, {"written", jsonText(command.copy.path)},
        {"notices", QJsonArray::fromStringList(remarks.mid(1))}});
    return exitSuccess;
}

} // namespace scopelens::cli
