#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

// The built program, as a script uses it.
namespace scopelens::test {

struct Result {
    int status;
    QString output;
    QString complaints;

    QJsonValue operator[](const char* key) const
    {
        return QJsonDocument::fromJson(output.toUtf8())[QLatin1String(key)];
    }
};

/// In an empty environment, so without a display or a locale, and in the folder of the cases.
Result runProgram(const QString& program, const QStringList& arguments, const QByteArray& input = {});
Result run(const QString& line, const QByteArray& input = {});
/// $SCOPELENS is the program.
Result runShell(const QString& script);
/// Whether all that `expected` says is so; more fields may be there.
bool holds(const QJsonValue& actual, const char* expected);
/// The SVG, or else the complaint.
QString exported(const QString& arguments);
QString programPath();
bool programHasRuntime();

class ModelFolder : public QTemporaryDir {
public:
    /// Writes graphs and functions in ONNX's own syntax, and returns the path.
    QString add(const std::string& text, int opset = 17);

private:
    int m_count = 0;
};

} // namespace scopelens::test

#define SKIP_UNLESS_IT_CAN_RUN() \
    if (!scopelens::test::programHasRuntime()) \
    QSKIP("This build has no ONNX Runtime.")
