#include "model/run/runtime_messages.h"

#include "model/explain/error_message.h"
#include "model/onnx/writer/probed_model.h"
#include "model/rewrite/ir_version.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace scopelens {

std::string runtimeLibrary(const QString& chosen)
{
    return chosen.isEmpty() ? "libonnxruntime.so.1" : QFileInfo(chosen).absoluteFilePath().toStdString();
}

void requireRuntime(const protocol::RunAnswerT& answer, const QString& chosen)
{
    if (answer.end != protocol::RunEnd::NoLibrary)
        return;
    if (chosen.isEmpty())
        throw Error(Error::Code::NoRuntime,
            "This needs ONNX Runtime, which this build lacks: install it with pip install onnxruntime, and "
            "choose the libonnxruntime.so in that package's folder capi.");
    throw Error(Error::Code::NoRuntime, "This is no ONNX Runtime that can be used. " + plainText(answer.message) + u'.',
        chosen);
}

QString causeIn(const std::string& message)
{
    static const QRegularExpression ownName(QString::fromLatin1(probing::nodePrefix) + R"(\d+)");
    static const QRegularExpression sourcePlace(R"(\S+\.(cc|h|cpp):\d+ (.*?\)( const)?( \[with .*?\])? |\S+ ))");
    static const QRegularExpression assertion(R"(^.*? was false\. (?=\S))");
    const QString cause = QString::fromStdString(message)
                              .section("Status Message: ", -1)
                              .remove(sourcePlace)
                              .replace(ownName, "this node");
    return plainText(cause.simplified().remove(assertion).toStdString());
}

Text newerThanRuntime(const Report& report, const std::string& message, const std::string& version)
{
    const QString text = QString::fromStdString(message);
    const Text start("The model's %1 is newer than ONNX Runtime %2 knows.");
    if (tellsOf(text, Symptom::IrVersionTooNew))
        return start.arg("IR version " + QString::number(report.model().irVersion), plainText(version)) + u' '
            + irVersionAdvice(report);
    return tellsOf(text, Symptom::OpsetTooNew)
        ? start.arg("opset", plainText(version)) + " Export with an older one, or choose a newer runtime."
        : Text();
}

} // namespace scopelens
