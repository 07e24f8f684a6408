#include "app/gui/copy/copy_window.h"

#include "app/gui/common/activity_bar.h"
#include "app/gui/common/messages.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/rows/row_list.h"

#include "app/gui/edit/edition.h"
#include "views/widgets/box_layouts.h"
#include <QCloseEvent>
#include <QPushButton>

namespace scopelens {

CopyWindow::CopyWindow(const ComparedModel& original, const PreparedCopy& prepared, OpenModels openModels,
    PreferenceStore& preferences, QWidget* parent)
    : CompareWindow({original,
                        {.path = proposedPath(original.path, prepared.nameTag),
                            .title = prepared.title,
                            .report = prepared.copy.report,
                            .source = prepared.source,
                            .ids = std::make_shared<const IdMap>(prepared.copy.ids)}},
          preferences, parent),
      m_copy(prepared.copy), m_path(proposedPath(original.path, prepared.nameTag)), m_openModels(std::move(openModels)),
      m_savingBar(new ActivityBar), m_save(new QPushButton("Save Copy…")), m_open(new QPushButton("Open It"))
{
    addBanner(makeBanner());
    connect(m_save, &QPushButton::clicked, this, &CopyWindow::askForPath);
    connect(m_open, &QPushButton::clicked, this, [this] {
        emit openRequested(m_path);
        close();
    });
    connect(&m_saving, &Job::runningChanged, this, &CopyWindow::followSaving);
    connect(&m_saving, &Job::progressed, m_savingBar, &ActivityBar::setProgress);
    connect(&m_saving, &Job::failed, this,
        [this](const QString& text) { messages().say({text, Severity::Error, {}, "copy"}); });
    connect(m_savingBar, &ActivityBar::cancelRequested, &m_saving, &Job::cancel);
}

CopyWindow::~CopyWindow()
{
    m_saving.disconnect(this);
}

QWidget* CopyWindow::makeBanner()
{
    constexpr int mostLines = 5;
    auto* list = new RowList("What was done");
    list->setPage({sectionOf({}, m_copy.summary, [](const Text& line) { return Row{{paragraph(line.quoted())}}; })});
    list->limitToLines(mostLines);
    m_save->setObjectName("primary");
    m_save->setShortcut(QKeySequence::Save);

    auto* banner = new QFrame;
    banner->setObjectName("traceBar");
    boxRow(banner, {{list, 1}, {m_savingBar}, {m_open}, {m_save}}, {QMargins(0, 2, 12, 2)});
    m_open->hide();
    return banner;
}

void CopyWindow::askForPath()
{
    connect(askToSave(this, "Save Copy", m_path, QFileInfo(m_path).fileName()), &QFileDialog::fileSelected, this,
        &CopyWindow::save);
}

void CopyWindow::save(const QString& path)
{
    m_saving.start(
        [copy = m_copy, target = QFileInfo(path).filesystemAbsoluteFilePath(), others = m_openModels()](
            const Progress& progress) { return saveCopy(copy, target, {.others = others, .progress = progress}); },
        [this, path](const QStringList& remarks) {
            m_path = path;
            m_open->show();
            emit saved();
            messages().say({(QStringList{"Saved " + path} + remarks).join(u'\n'),
                remarks.isEmpty() ? std::nullopt : std::optional(Severity::Note), {}, "copy"});
            if (m_closing)
                QMetaObject::invokeMethod(m_closing, &QWidget::close, Qt::QueuedConnection);
        });
}

bool CopyWindow::closeWhenSaved(QWidget* window)
{
    if (!m_saving.running())
        return false;
    m_closing = m_closing && window == this ? m_closing.get() : window;
    followSaving();
    raise();
    return true;
}

void CopyWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(!closeWhenSaved(this));
}

void CopyWindow::followSaving()
{
    // After a failure or a cancel, the window stays, to say so.
    if (!m_saving.running())
        m_closing.clear();
    m_savingBar->setActivity(!m_saving.running() ? ""
            : m_closing                          ? "Saving, and then closing…"
                                                 : "Saving and checking…");
    m_save->setEnabled(!m_saving.running());
    m_open->setEnabled(!m_saving.running());
}

} // namespace scopelens
