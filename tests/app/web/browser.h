#pragma once

#include <QJsonObject>
#include <QPoint>
#include <QProcess>
#include <QSize>
#include <QTemporaryDir>

namespace scopelens::test {

/// A headless Chromium with one tab, worked through the DevTools protocol on a pipe. What fails throws.
class Browser {
public:
    static bool isInstalled();

    Browser();
    ~Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    void open(const QString& path, const QString& fragment = {}, QSize size = {1280, 720});
    QJsonValue evaluate(const QString& script);
    /// Until the script gives something true; false where it never does.
    bool waitFor(const QString& script);
    QString text(const QString& selector);
    /// With the mouse, on the middle of the first element that the selector finds and that holds the text.
    void click(const QString& selector, const QString& text = {});
    void drag(QPoint from, QPoint to);
    void press(const QString& key);
    void type(const QString& text);

    /// Exceptions, console errors, breaches of the content security policy, and requests for anything but the page.
    const QStringList& complaints() const { return m_complaints; }

private:
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});
    void mouse(const char* type, QPointF point);
    void settle();

    QTemporaryDir m_profile;
    QProcess m_process;
    QByteArray m_received;
    QString m_session;
    int m_calls = 0;
    QStringList m_complaints;
};

} // namespace scopelens::test
