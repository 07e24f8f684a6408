#include "app/gui/window/model_tab.h"

#include "app/gui/common/activity_bar.h"
#include "views/diagram/diagram_builder.h"
#include "views/widgets/widget_style.h"

#include "app/gui/edit/edit_dialog.h"
#include "views/widgets/box_layouts.h"
#include <QApplication>
#include <QFileInfo>
#include <QLabel>
#include <QMessageBox>

namespace scopelens {

ModelTab::ModelTab(const QString& path, PreferenceStore& preferences, StripActions actions)
    : m_preferences(preferences), m_actions(std::move(actions)), m_file(path, preferences),
      m_activityBar(new ActivityBar), m_loadingPage(new QWidget)
{
    QLabel* title = plainLabel("Opening " + QFileInfo(path).fileName());
    title->setAlignment(Qt::AlignCenter);
    auto* loading = new QVBoxLayout(m_loadingPage);
    loading->addStretch();
    loading->addWidget(title);
    loading->addWidget(m_activityBar, 0, Qt::AlignCenter);
    loading->addStretch();
    boxColumn(this, {{m_loadingPage}}, flush);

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
    connect(&m_file, &ModelFile::loaded, this, &ModelTab::load);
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
    if (m_document && m_document->edits().editing().running())
        return "Editing…";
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
    } else if (m_view && m_document->edits().isBusy()) {
        // An edit that is made can only be undone.
        m_document->edits().editing().cancel();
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

void ModelTab::load(const std::shared_ptr<const Report>& report)
{
    delete m_question;
    if (!m_document || !m_document->edits().hasUnsaved())
        return prepare(report);
    auto* question = new QMessageBox(QMessageBox::Warning, "Unsaved Edits",
        "Reload " + m_file.path() + " and lose the edits that are not saved in a copy?",
        QMessageBox::Discard | QMessageBox::Cancel, this);
    question->setTextFormat(Qt::PlainText);
    question->setDefaultButton(QMessageBox::Cancel);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QDialog::finished, this, [this, report](int answer) {
        if (answer == QMessageBox::Discard)
            prepare(report);
    });
    m_question = question;
    question->open();
}

void ModelTab::prepare(const std::shared_ptr<const Report>& report, std::shared_ptr<DiagramBuilder> builder)
{
    const auto before = m_view ? std::optional(m_view->picture().navigation()) : std::nullopt;
    const std::uint64_t revision = m_view ? m_view->picture().revision() : 0;
    const EditionPointer from = report ? nullptr : m_document->edits().shown();
    const EditionPointer to = report ? nullptr : m_document->edits().wanted();
    if (!report && from == to)
        return m_preparing.cancel();
    if (report && m_document)
        m_document->edits().editing().cancel();
    if (!builder)
        builder = freedInBackground(
            std::make_shared<DiagramBuilder>((report ? report : m_document->edits().wantedReport())->resolved));
    // The canvas does not exist yet. This is what Details, the strip and the legend will take of the window.
    constexpr QSize aroundCanvas(352, 63);
    const QSizeF room = Canvas::firstViewRoom(QSize(window()->width(), height()) - aroundCanvas);
    m_preparing.start(
        [builder, options = m_preferences.current().drawing, before, from, to, room](const Progress& progress) {
            const IdMap ids = from == to ? IdMap() : idsBetween(from, to);
            return preparePicture(builder, options, before, from == to ? nullptr : &ids, room, progress);
        },
        [this, report, revision](PreparedPicture picture) {
            if (!m_view)
                open(report, std::move(picture));
            else if (m_view->picture().revision() != revision)
                prepare(report, picture.builder); // The user has moved on meanwhile.
            else
                replace(report, std::move(picture));
        });
}

void ModelTab::edit(const EditRequest& request)
{
    if (m_document->edits().isBusy() || m_preparing.running() || m_editDialog)
        return;
    emit message({.file = m_file.path(), .topic = "edit"});
    if (!request.needsArgument())
        return m_document->edit({request.edit(m_document->resolved())});
    m_editDialog = new EditDialog(m_document->report(), request, this);
    connect(m_editDialog, &EditDialog::submitted, m_document.get(), &Document::edit);
    connect(m_editDialog, &QDialog::rejected, &m_document->edits().editing(), &Job::cancel);
    m_editDialog->open();
}

void ModelTab::open(const std::shared_ptr<const Report>& report, PreparedPicture picture)
{
    m_document = std::make_unique<Document>(m_file.path(), report, m_preferences);
    connect(m_document.get(), &Document::message, this, &ModelTab::message);
    m_view = std::make_unique<DocumentView>(*m_document, m_preferences, std::move(picture), m_actions, m_activityBar);
    connect(m_view.get(), &DocumentView::copyRequested, this, &ModelTab::makeCopy);
    connect(m_view.get(), &DocumentView::editRequested, this, &ModelTab::edit);
    connect(&m_document->edits(), &EditController::wantedChanged, this, [this] { prepare(nullptr); });
    connect(&m_document->edits().editing(), &Job::failed, this, [this](const QString&, const Error& error) {
        if (m_editDialog)
            m_editDialog->showRefusal(
                (error.code == Error::Code::NoCopy ? error.cause : error.text()).brief().quoted());
        else
            emit message(
                {"Nothing was edited. " + error.cause.brief().quoted(), Severity::Warning, m_file.path(), "edit"});
    });
    watch(m_document->edits().editing());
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
    if (m_editDialog)
        m_editDialog->accept();
    if (!report) {
        const EditionPointer former = m_document->edits().shown();
        const EditionPointer edition = m_document->edits().wanted();
        const bool undoes = former && (!edition || edition->edits.size() < former->edits.size());
        m_document->showEdition();
        m_view->picture().adopt(std::move(picture));
        emit message(
            {(undoes ? "Undone: " + former->copy.summary.back() : edition->copy.summary.back()).brief().quoted(), {},
                m_file.path(), "edit"});
        return;
    }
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
        .title = QFileInfo(m_file.path()).fileName() + (m_document->edits().shown() ? ", edited" : ""),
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
