#include "tests/app/cli/program.h"

#include "tests/support/file_forms.h"
#include "tests/support/paths.h"

#include <QCoreApplication>
#include <QProcess>

namespace scopelens::test {

QString programPath()
{
    return QCoreApplication::applicationDirPath() + "/scopelens";
}

Result runProgram(const QString& program, const QStringList& arguments, const QByteArray& input)
{
    QProcess process;
    QProcessEnvironment environment;
    environment.insert("SCOPELENS", programPath());
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(sourcePath("tests/cases"));
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    const bool ended = process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

Result run(const QString& line, const QByteArray& input)
{
    return runProgram(programPath(), QProcess::splitCommand(line), input);
}

Result runShell(const QString& script)
{
    return runProgram("/bin/sh", {"-c", script});
}

bool holds(const QJsonValue& actual, const char* expected)
{
    const QJsonObject fields = QJsonDocument::fromJson(expected).object();
    return !fields.isEmpty()
        && std::ranges::all_of(fields.keys(), [&](const QString& key) { return actual[key] == fields[key]; });
}

QString exported(const QString& arguments)
{
    const QTemporaryDir folder;
    QFile picture(folder.filePath("picture.svg"));
    const Result result = run("export " + arguments + " -o " + picture.fileName());
    return picture.open(QIODevice::ReadOnly) ? QString::fromUtf8(picture.readAll()) : result.complaints;
}

bool programHasRuntime()
{
    return !run("run " + examplePath("echo.onnxtxt")).complaints.contains("which this build lacks");
}

QString ModelFolder::add(const std::string& text, int opset)
{
    QString path = filePath(QStringLiteral("model%1.onnxtxt").arg(m_count++));
    writeFile(path, R"(<ir_version: 8, opset_import: ["" : )" + std::to_string(opset) + R"(, "local" : 1]> )" + text);
    return path;
}

} // namespace scopelens::test
