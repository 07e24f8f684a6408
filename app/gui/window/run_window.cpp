#include "app/gui/window/run_window.h"

#include "app/gui/window/main_window.h"

#include <QApplication>
#include <QThreadPool>

#include <cstdio>

namespace scopelens {
namespace {

constexpr int exitNoDisplay = 2;

/// Qt aborts where no platform starts, and nothing but trying tells whether one will. While this object lives,
/// that abort becomes advice, and the complaints that lead up to it are held back.
class DisplayGuard {
public:
    explicit DisplayGuard(const QString& model) : m_model(model), m_previous(qInstallMessageHandler(handle))
    {
        current() = this;
    }
    ~DisplayGuard()
    {
        qInstallMessageHandler(m_previous);
        current() = nullptr;
        for (const QString& complaint : m_complaints)
            qWarning().noquote() << complaint;
    }
    DisplayGuard(const DisplayGuard&) = delete;
    DisplayGuard& operator=(const DisplayGuard&) = delete;

private:
    /// A message handler has no context of its own, and only this thread starts the platform.
    static DisplayGuard*& current()
    {
        thread_local DisplayGuard* guard = nullptr;
        return guard;
    }

    static void handle(QtMsgType type, const QMessageLogContext&, const QString& text)
    {
        if (!current())
            std::fprintf(stderr, "%s\n", qUtf8Printable(text));
        else if (type == QtFatalMsg)
            current()->giveUp();
        else
            current()->m_complaints.append(text);
    }

    QString cause() const
    {
        const QString display = qEnvironmentVariable("WAYLAND_DISPLAY", qEnvironmentVariable("DISPLAY"));
        if (display.isEmpty() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
            return "there is no display";
        if (!m_complaints.filter("could not connect to display").isEmpty() && !display.isEmpty())
            return "the display " + display + " does not answer";
        return "no display could be used (" + m_complaints.join("; ").simplified() + ")";
    }

    [[noreturn]] void giveUp() const
    {
        const QString model = shellLine({m_model.isEmpty() ? "MODEL" : m_model});
        std::fprintf(stderr,
            "scopelens: cannot open a window: %s.\nTo draw a model without one:\n\n    scopelens export %s -o "
            "model.svg\n\n"
            "The other commands need no display either; see scopelens --help.\n",
            qUtf8Printable(cause()), qUtf8Printable(model));
        std::_Exit(exitNoDisplay);
    }

    QString m_model;
    QtMessageHandler m_previous;
    QStringList m_complaints;
};

} // namespace

int runWindow(int& argc, char** argv, const WindowOptions& options)
{
    std::optional<DisplayGuard> guard(std::in_place, options.models.value(0));
    QApplication::setApplicationName("scopelens");
    QApplication::setApplicationVersion(SCOPELENS_VERSION);
    QApplication::setDesktopFileName("scopelens");
    // The command line has been read, and Qt would take a model called -style for an option of its own.
    argc = 1;
    const QApplication application(argc, argv);
    guard.reset();

    int status = 0;
    {
        MainWindow window;
        window.openAll(options.models,
            {options.member, QString::fromStdString(options.trace), QString::fromStdString(options.scope),
                options.assumptions, QString::fromStdString(options.compareWith),
                QString::fromStdString(options.profile), options.skipFirstRun});
        window.show();
        status = QApplication::exec();
    }
    // The jobs have been told to stop. They use fonts and helpers, so they must be over before the application is.
    QThreadPool::globalInstance()->waitForDone();
    return status;
}

} // namespace scopelens
