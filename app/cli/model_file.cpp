#include "app/cli/model_file.h"

#include "app/cli/console.h"
#include "model/ir/labels.h"
#include "model/onnx/reader.h"
#include "model/support/plain_text.h"

#include <fstream>
#include <sstream>

namespace scopelens::cli {

std::shared_ptr<const Structure> openStructure(const ModelFile& file)
{
    const ReadOptions options{.member = QString::fromStdString(file.member)};
    const QString path = QString::fromStdString(file.path);
    // Qt can only open files whose names are UTF-8.
    if (path.toStdString() != file.path) {
        if (const std::ifstream stream(file.path, std::ios::binary); stream) {
            std::ostringstream bytes;
            bytes << stream.rdbuf();
            return std::make_shared<Structure>(readModelBytes(std::move(bytes).str(), plainText(file.path), options));
        }
    }
    return std::make_shared<Structure>(readModel(path, options));
}

std::shared_ptr<const Report> reportOn(std::shared_ptr<const Structure> structure, const ReportOptions& options)
{
    auto report = makeReport(std::move(structure), options);
    for (const QString& notice : report->notices)
        complain(plainText(report->model().path) + ": " + notice);
    return report;
}

ScopeId requireScope(const Model& model, const std::string& id)
{
    if (const ScopeId scope = findScope(model, id))
        return scope;
    throw CommandError(QStringLiteral("%1 has no scope with the id %2. `scopelens inspect` lists the ids.")
            .arg(plainText(model.path), plainText(id)));
}

} // namespace scopelens::cli
