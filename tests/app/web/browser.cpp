#include "tests/app/web/browser.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QTest>
#include <QUrl>

namespace scopelens::test {
namespace {

constexpr int patience = 60'000;

QString asScript(const QString& text)
{
    return QJsonDocument(QJsonArray{text}).toJson(QJsonDocument::Compact) + "[0]";
}

} // namespace

bool Browser::isInstalled()
{
    return !QStandardPaths::findExecutable("chromium").isEmpty();
}

Browser::Browser()
{
    // Chromium reads descriptor 3 and writes 4. Its sandbox does not start as root, nor in most containers.
    m_process.setStandardErrorFile(QProcess::nullDevice());
    m_process.start("/bin/sh",
        {"-c",
            "exec chromium --headless --no-sandbox --disable-gpu --disable-dev-shm-usage "
            "--disable-background-networking "
            "--disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' --remote-debugging-pipe "
            "--user-data-dir=\"$0\" 3<&0 4>&1 1>&2",
            m_profile.path()});
    const QJsonValue tab = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
    m_session = call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}})["sessionId"].toString();
    for (const char* method : {"Runtime.enable", "Log.enable", "Network.enable"})
        call(method);
}

Browser::~Browser()
{
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters)
{
    QJsonObject request{{"id", ++m_calls}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty())
        request.insert("sessionId", m_session);
    m_process.write(QJsonDocument(request).toJson(QJsonDocument::Compact) + '\0');
    for (;;) {
        while (!m_received.contains('\0')) {
            if (!m_process.waitForReadyRead(patience))
                throw std::runtime_error("Chromium does not answer " + method.toStdString());
            m_received += m_process.readAllStandardOutput();
        }
        const QByteArray text = m_received.left(m_received.indexOf('\0'));
        m_received.remove(0, text.size() + 1);
        const QJsonDocument message = QJsonDocument::fromJson(text);
        if (message["error"].isObject())
            throw std::runtime_error(text.toStdString());
        if (message["id"] == m_calls)
            return message["result"].toObject();
        const QUrl requested(message["params"]["request"]["url"].toString());
        if (message["method"] == "Runtime.exceptionThrown" || message["params"]["entry"]["level"] == "error"
            || (!requested.isEmpty() && !requested.path().endsWith(".html") && requested.scheme() != "about"))
            m_complaints.append(text);
    }
}

void Browser::open(const QString& path, const QString& fragment, QSize size)
{
    call("Emulation.setDeviceMetricsOverride",
        {{"width", size.width()}, {"height", size.height()}, {"deviceScaleFactor", 1}, {"mobile", false}});
    call("Page.navigate", {{"url", "about:blank"}});
    call("Page.navigate", {{"url", QUrl::fromLocalFile(path).toString() + fragment}});
    if (!waitFor("document.querySelector('#caption')?.textContent"))
        throw std::runtime_error("The page does not start. " + m_complaints.join(u'\n').toStdString());
}

QJsonValue Browser::evaluate(const QString& script)
{
    const QJsonObject answer =
        call("Runtime.evaluate", {{"expression", script}, {"returnByValue", true}, {"awaitPromise", true}});
    if (answer.contains("exceptionDetails"))
        throw std::runtime_error((script + ": " + answer["result"]["description"].toString()).toStdString());
    return answer["result"]["value"];
}

bool Browser::waitFor(const QString& script)
{
    return QTest::qWaitFor([&] { return evaluate("Boolean(" + script + ')').toBool(); }, patience);
}

QString Browser::text(const QString& selector)
{
    return evaluate("document.querySelector(" + asScript(selector) + ").textContent").toString();
}

void Browser::settle()
{
    evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
}

void Browser::mouse(const char* type, QPointF point)
{
    call("Input.dispatchMouseEvent",
        {{"type", type}, {"x", point.x()}, {"y", point.y()}, {"button", "left"}, {"clickCount", 1}});
}

void Browser::click(const QString& selector, const QString& text)
{
    const QJsonValue box = evaluate("{ const part = [...document.querySelectorAll(" + asScript(selector)
        + ")].find((each) => each.textContent.includes(" + asScript(text)
        + ")); part.closest('svg') || part.scrollIntoView({block: 'nearest'}); part.getBoundingClientRect().toJSON() "
          "}");
    const QPointF middle =
        QRectF(box["x"].toDouble(), box["y"].toDouble(), box["width"].toDouble(), box["height"].toDouble()).center();
    mouse("mousePressed", middle);
    mouse("mouseReleased", middle);
    settle();
}

void Browser::drag(QPoint from, QPoint to)
{
    mouse("mousePressed", from);
    mouse("mouseMoved", to);
    mouse("mouseReleased", to);
    settle();
}

void Browser::press(const QString& key)
{
    for (const char* type : {"keyDown", "keyUp"})
        call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}, {"windowsVirtualKeyCode", key == "Tab" ? 9 : 0}});
    settle();
}

void Browser::type(const QString& text)
{
    call("Input.insertText", {{"text", text}});
    settle();
}

} // namespace scopelens::test
