#include "app/gui/window/model_tab.h"

#include "app/gui/common/activity_bar.h"
#include "views/diagram/diagram_builder.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileInfo>
#include <QLabel>

namespace scopelens {

ModelTab::ModelTab(const QString& path, PreferenceStore& preferences, QList<QAction*> traceActions)
    : m_preferences(preferences), m_traceActions(std::move(traceActions)), m_file(path, preferences),
      m_activityBar(new ActivityBar), m_loadingPage(new QWidget)
{
    QLabel* title = plainLabel("Opening " + QFileInfo(path).fileName());
    title->setAlignment(Qt::AlignCenter);
    auto* loading = new QVBoxLayout(m_loadingPage);
    loading->addStretch();
    loading->addWidget(title);
    loading->addWidget(m_activityBar, 0, Qt::AlignCenter);
    loading->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_loadingPage);

    connect(this, &ModelTab::activityChanged, this, [this] { m_activityBar->setActivity(activity()); });
    connect(m_activityBar, &ActivityBar::cancelRequested, this, &ModelTab::cancel);
    watch(m_file.reading());
    watch(m_preparing);
    watch(m_copying);
    connect(&m_copying, &Job::failed, this,
        [this](const QString& text) { emit message({text, Severity::Warning, m_file.path(), "copy"}); });
    connect(&m_file, &ModelFile::failed, this, &ModelTab::fail);
    connect(&m_preparing, &Job::failed, this,
        [this](const QString& text) { fail(m_file.path() + " cannot be drawn. " + text); });
    connect(&m_file, &ModelFile::loaded, this, [this](const std::shared_ptr<const Report>& report) {
        prepare(report, freedInBackground(std::make_shared<DiagramBuilder>(report->resolved)));
    });
}

ModelTab::~ModelTab() = default;

void ModelTab::watch(const Job& job)
{
    connect(&job, &Job::runningChanged, this, &ModelTab::activityChanged);
    connect(&job, &Job::progressed, m_activityBar, &ActivityBar::setProgress);
}

QString ModelTab::activity() const
{
    if (m_view && m_view->picture().tracing().running())
        return "Tracing…";
    if (m_view && m_view->picture().layingOut().running())
        return "Laying out…";
    if (m_file.reading().running())
        return "Reading…";
    if (m_preparing.running())
        return "Laying out…";
    if (m_document && m_document->readingProfile().running())
        return "Reading the profile…";
    if (m_copying.running())
        return "Making the copy…";
    if (m_document && m_document->runs().running().running())
        return "Running…";
    return m_document && m_document->checking().running() ? "Checking…" : QString();
}

void ModelTab::cancel()
{
    if (m_view && (m_view->picture().tracing().running() || m_view->picture().layingOut().running())) {
        m_view->picture().cancel();
    } else if (m_view && !m_file.reading().running() && !m_preparing.running()) {
        Job& profile = m_document->readingProfile();
        if (!profile.running() && !m_copying.running() && m_document->runs().running().running())
            m_document->runs().stop();
        else
            (profile.running() ? profile : m_copying.running() ? m_copying : m_document->checking()).cancel();
    } else {
        m_file.reading().cancel();
        m_preparing.cancel();
        if (!m_view)
            emit abandoned();
    }
}

void ModelTab::prepare(const std::shared_ptr<const Report>& report, const std::shared_ptr<DiagramBuilder>& builder)
{
    const auto before = m_view ? std::optional(m_view->picture().navigation()) : std::nullopt;
    const std::uint64_t revision = m_view ? m_view->picture().revision() : 0;
    // The canvas does not exist yet. This is what Details, the strip and the legend will take of the window.
    constexpr QSize aroundCanvas(352, 63);
    const QSizeF room = Canvas::firstViewRoom(QSize(window()->width(), height()) - aroundCanvas);
    m_preparing.start(
        [builder, options = m_preferences.current().drawing, before, room](
            const Progress& progress) { return preparePicture(builder, options, before, room, progress); },
        [this, report, revision](PreparedPicture picture) {
            if (!m_view)
                open(report, std::move(picture));
            else if (m_view->picture().revision() != revision)
                prepare(report, picture.builder); // The user has moved on meanwhile.
            else
                replace(report, std::move(picture));
        });
}

void ModelTab::open(const std::shared_ptr<const Report>& report, PreparedPicture picture)
{
    m_document = std::make_unique<Document>(m_file.path(), report, m_preferences);
    connect(m_document.get(), &Document::message, this, &ModelTab::message);
    m_view =
        std::make_unique<DocumentView>(*m_document, m_preferences, std::move(picture), m_traceActions, m_activityBar);
    connect(m_view.get(), &DocumentView::copyRequested, this, &ModelTab::makeCopy);
    watch(m_document->checking());
    watch(m_document->readingProfile());
    watch(m_document->runs().running());
    watch(m_view->picture().layingOut());
    watch(m_view->picture().tracing());
    m_activityBar->setActivity({});
    delete std::exchange(m_loadingPage, nullptr);
    layout()->addWidget(m_view.get());
    m_view->show();
    setFocusProxy(m_view.get());
    m_document->prepareForReload();
    emit opened();
}

void ModelTab::replace(const std::shared_ptr<const Report>& report, PreparedPicture picture)
{
    // An open menu offers places in the model that is going.
    for (QWidget* menu = nullptr; isVisible() && (menu = QApplication::activePopupWidget()) && menu->close();) {
    }
    m_copying.cancel();
    m_document->replaceModel(report);
    m_view->picture().adopt(std::move(picture));
    emit message({"Reloaded " + m_file.path()
            + (m_document->earlier() ? "\nThe File menu compares it with the version before." : ""),
        {}, m_file.path()});
}

ComparedModel ModelTab::forComparison() const
{
    return {.path = m_file.path(),
        .member = m_file.member(),
        .title = QFileInfo(m_file.path()).fileName(),
        .report = m_document->report(),
        .assumptions = m_document->assumptions(),
        .feeds = m_document->runs().feeds()};
}

void ModelTab::makeCopy(const CopyRequest& request)
{
    emit message({.file = m_file.path(), .topic = "copy"});
    m_copying.start([request, resolved = m_document->report()->resolved, assumptions = m_document->assumptions()](
                        const Progress& progress) { return prepareCopy(request, resolved, assumptions, progress); },
        [this](PreparedCopy prepared) {
            prepared.copy.original = freedInBackground(prepared.copy.original);
            prepared.copy.report = freedInBackground(prepared.copy.report);
            emit copyMade(forComparison(), prepared);
        });
}

void ModelTab::fail(const QString& text)
{
    if (m_view) {
        emit message({text + "\nThe model stays open as it was last read.", Severity::Warning, m_file.path()});
    } else {
        emit message({text, Severity::Error, m_file.path()});
        emit abandoned();
    }
}

} // namespace scopelens
