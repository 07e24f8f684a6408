#include "app/cli/export_command.h"

#include "app/cli/console.h"
#include "app/cli/export_flags.h"
#include "app/cli/export_request.h"
#include "model/onnx/schemas.h"
#include "model/support/plain_text.h"
#include "views/diagram/diagram.h"
#include "views/export/export.h"

#include <QTemporaryDir>

#include <filesystem>
#include <future>

namespace scopelens::cli {
namespace {

/// Finding groups is only worth its time where the picture can have some, or an id may name one.
Grouping groupingFor(const ExportCommand& command)
{
    const auto takesIds = [&](const auto& flag) {
        return flag.argument != std::string_view("NAME") && !(command.*flag.member).empty();
    };
    const bool mayNameGroup = !command.scope.empty() || !command.focus.empty() || !command.notes.empty()
        || std::ranges::any_of(exportLists, takesIds);
    return command.overview || command.groups || command.foldShapes || mayNameGroup ? Grouping::All
                                                                                    : Grouping::PartitionsOnly;
}

/// Qt cannot spell a name that is not UTF-8, so such a file is written elsewhere and then moved.
QStringList exportTo(const std::string& output, const Scene& scene, const ExportOptions& options)
{
    const QString path = QString::fromStdString(output);
    if (!(QDir::currentPath() + path).contains(QChar::ReplacementCharacter))
        return exportScene(scene, path, options);

    const QTemporaryDir folder;
    const QString written = folder.filePath("picture." + QFileInfo(path).suffix());
    QStringList remarks = exportScene(scene, written, options);
    const std::string partial = output + ".part";
    std::error_code error;
    if (std::filesystem::copy_file(written.toStdString(), partial, error))
        std::filesystem::rename(partial, output, error);
    if (!error)
        return remarks;
    const QString cause = QString::fromStdString(error.message());
    if (error != std::errc::file_exists)
        std::filesystem::remove(partial, error);
    throw CommandError("Cannot write " + plainText(output) + ": " + cause);
}

} // namespace

int run(const ExportCommand& command)
{
    [[maybe_unused]] const auto schemas = std::async(std::launch::async, loadSchemas);
    const std::shared_ptr<const Model> model = openModel(command.model);
    checkExportPath(*model, QString::fromStdString(command.output));
    const auto resolved = std::make_shared<const ResolvedModel>(model, groupingFor(command));
    DiagramBuilder builder(resolved);

    // The geometry does not depend on the report, so inference and layout run side by side.
    const auto report = std::async(std::launch::async, reportOn, resolved,
        ReportOptions{.check = !command.noFindings || namesFinding(command),
            .guessRoles = !command.noGuess,
            .assumptions = command.model.assumptions})
                            .share();
    const SceneRequest request = requestOf(command, builder, [&] { return std::span(report.get()->findings); });
    const auto diagram = builder.build(request.view, request.options);
    const Scene scene = makeScene(request, diagram, report.get());

    const ExportOptions options{.title = QString::fromStdString(command.title),
        .legend = !command.noLegend,
        .findings = !command.noFindings,
        .crop = command.crop,
        .howToDrawLess = "To draw less, use --overview, --around NAME, --scope ID or --expand DEPTH."};
    for (const QString& remark : scene.diagram->notices + exportTo(command.output, scene, options))
        complain(remark);
    return exitSuccess;
}

} // namespace scopelens::cli
