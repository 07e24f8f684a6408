#include "app/cli/console.h"

#include "model/platform/platform.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <QFile>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace scopelens::cli {
namespace {

void write(const QByteArray& bytes)
{
    const auto size = static_cast<std::size_t>(bytes.size());
    if ((std::fwrite(bytes.data(), 1, size, stdout) != size || std::fflush(stdout) != 0) && errno != EPIPE)
        throw Error(Error::Code::Usage, "Cannot write the result: " + QString::fromUtf8(std::strerror(errno)) + u'.');
}

} // namespace

void prepareConsole()
{
    qputenv("LC_ALL", "C.UTF-8");
    platform::ignoreWriteSignals();
}

void print(const QString& text)
{
    write(text.toUtf8());
}

QByteArray readInput(const std::string& path)
{
    QFile file(QString::fromStdString(path));
    // Given a FILE, Qt reads on for ever at its end if an earlier call has left EINTR in errno.
    if (!(path == "-" ? file.open(fileno(stdin), QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        throw Error(Error::Code::Unreadable, file.errorString() + u'.', file.fileName());
    return file.readAll();
}

void printJson(QJsonObject object)
{
    object.insert("format", 1);
    // Qt escapes only what JSON forbids, and a terminal also obeys these.
    static const QRegularExpression control(
        R"([\x{7f}-\x{9f}\x{61c}\x{200e}\x{200f}\x{2028}-\x{202e}\x{2066}-\x{2069}])");
    const QString json = QString::fromUtf8(QJsonDocument(object).toJson());
    qsizetype done = 0;
    QString escaped;
    for (const QRegularExpressionMatch& match : control.globalMatch(json)) {
        escaped += json.mid(done, match.capturedStart() - done)
            + QStringLiteral("\\u%1").arg(
                static_cast<uint>(match.capturedView().front().unicode()), 4, 16, QLatin1Char('0'));
        done = match.capturedEnd();
    }
    write(escaped.toUtf8());
    write(QStringView(json).mid(done).toUtf8());
}

void complain(const QString& text)
{
    std::fputs(("scopelens: " + text + u'\n').toUtf8().constData(), stderr);
}

void keepUntilExit(std::shared_ptr<const void> value)
{
    static auto* const kept = new std::vector<std::shared_ptr<const void>>;
    kept->push_back(std::move(value));
}

QString styled(const QString& text, Style style)
{
    static const bool coloured =
        platform::outputIsTerminal() && qEnvironmentVariableIsEmpty("NO_COLOR") && qgetenv("TERM") != "dumb";
    constexpr std::array codes{"\x1b[1m", "\x1b[1;31m", "\x1b[1;33m", "\x1b[1;36m"};
    return coloured ? codes.at(static_cast<std::size_t>(style)) + text + "\x1b[0m" : text;
}

} // namespace scopelens::cli
