#include "app/gui/view/export_dialog.h"

#include "app/gui/picture/picture_controller.h"
#include "model/analysis/address/address.h"
#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/export/view_file.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>

namespace scopelens {
namespace {

constexpr QSize largestOnClipboard(4096, 4096);
/// Drawn at its own small size, a preview would leave out the text that the file will have.
constexpr int previewOversampling = 3;
constexpr qsizetype longestToolTip = 1000;

ExportOptions following(ExportOptions options, const Progress& progress)
{
    options.progress = progress;
    options.howToDrawLess = "To draw less, close some scopes or choose a smaller extent under Export.";
    return options;
}

QStringList runFlagsOf(const PictureController& picture)
{
    if (!picture.moment().run)
        return {};
    QStringList flags{"--run"};
    for (const QString& feed : picture.document().runs().feeds())
        flags << "--feed" << feed;
    if (const QString& runtime = picture.preferences().runtime; !runtime.isEmpty())
        flags << "--runtime" << runtime;
    return flags;
}

QCheckBox* annotationBox(const QString& title, bool available)
{
    auto* box = new QCheckBox(title);
    box->setChecked(available);
    box->setEnabled(available);
    return box;
}

} // namespace

ExportDialog::ExportDialog(const PictureController& picture, QWidget* parent)
    : QDialog(parent), m_modelPath(picture.document().path()), m_guessesRoles(picture.preferences().guessRoles),
      m_runFlags(runFlagsOf(picture)), m_edition(picture.document().edits().shown()),
      m_checked(picture.document().checked()), m_shown(picture.request()), m_report(picture.document().report()),
      m_diagram(picture.canvas().scene().diagram), m_extent(choiceBox("Extent", {})), m_format(choiceBox("Format", {})),
      m_theme(choiceBox("Theme", {"Light", "Dark"})), m_title(filterBox("Title", "No title")),
      m_legend(annotationBox("Legend", true)), m_trace(annotationBox("Current trace", !m_shown.traces.empty())),
      m_pins(annotationBox("Pinned traces", !m_shown.notes.pins.empty())),
      m_findings(annotationBox("Findings", !m_report->findings.empty())),
      m_notes(annotationBox("Notes", !m_shown.notes.notes.empty())),
      m_dim(annotationBox("Dim what is not traced", m_trace->isEnabled() || m_pins->isEnabled())),
      m_preview(new QLabel), m_status(plainLabel()), m_copy(new QPushButton("Copy")),
      m_copyCommand(new QPushButton("Copy as Command")), m_save(new QPushButton("Save…"))
{
    setWindowTitle("Export");
    resizeWithinScreen(*this, {1040, 680});
    m_title->setText(QFileInfo(m_modelPath).fileName());
    m_title->setCursorPosition(0);
    for (const QString format : {"SVG", "PNG", "PDF", "DOT"})
        m_format->addItem(format, format.toLower());
    m_format->addItem("Web page, to explore", "html");
    m_format->addItem("View, for export --view", "json");
    m_theme->setCurrentIndex(m_shown.dark);
    m_preview->setObjectName("preview");
    m_preview->setAccessibleName("Preview");
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_status->setAccessibleName("Export status");
    m_copy->setToolTip("Copy the picture to the clipboard");
    m_copyCommand->setToolTip("Copy the command line that writes this very picture");
    offerExtents(picture.canvas().visibleRect().toAlignedRect());
    enableButtons();

    auto* choices = new QWidget;
    choices->setFixedWidth(21 * fontMetrics().height());
    auto* form = new QFormLayout(choices);
    form->setContentsMargins(0, 0, 6, 0);
    form->addRow("&Extent", m_extent);
    form->addRow("&Title", m_title);
    form->addRow("T&heme", m_theme);
    form->addRow("&Format", m_format);
    for (QCheckBox* box : {m_legend, m_trace, m_pins, m_findings, m_notes, m_dim}) {
        form->addRow(box == m_legend ? "Include" : " ", box);
        connect(box, &QCheckBox::toggled, this, &ExportDialog::layOut);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    buttons->addButton(m_copyCommand, QDialogButtonBox::ActionRole);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
    for (QPushButton* button : buttons->findChildren<QPushButton*>())
        button->setAutoDefault(false);
    m_save->setDefault(true);
    auto* grid = new QGridLayout(this);
    grid->addWidget(choices, 0, 0);
    grid->addWidget(m_preview, 0, 1, 1, 2);
    grid->addWidget(m_status, 1, 0, 1, 2);
    grid->addWidget(buttons, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);

    connect(m_extent, &QComboBox::currentIndexChanged, this, &ExportDialog::layOut);
    connect(m_theme, &QComboBox::currentIndexChanged, this, &ExportDialog::preview);
    connect(m_title, &QLineEdit::textChanged, this, &ExportDialog::preview);
    connect(m_copy, &QPushButton::clicked, this, &ExportDialog::copy);
    connect(m_copyCommand, &QPushButton::clicked, this, &ExportDialog::copyCommand);
    connect(&picture.document(), &Document::changed, this,
        [this, document = &picture.document()] { followReport(*document); });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const Job* job : {&m_layout, &m_previewing, &m_writing}) {
        connect(job, &Job::failed, m_status, &QLabel::setText);
        connect(job, &Job::runningChanged, this, &ExportDialog::enableButtons);
    }
}

void ExportDialog::enableButtons()
{
    for (QPushButton* button : {m_copy, m_save})
        button->setEnabled(m_diagram && !m_writing.running());
    // The command line always waits for the checks.
    m_copyCommand->setEnabled(m_copy->isEnabled() && m_checked);
}

void ExportDialog::followReport(const Document& document)
{
    if (document.report() == m_report || document.report()->resolved != m_report->resolved)
        return;
    m_report = document.report();
    m_checked = document.checked();
    if (!m_findings->isEnabled() && !m_report->findings.empty()) {
        m_findings->setEnabled(true);
        m_findings->setChecked(true);
    }
    enableButtons();
    preview();
}

void ExportDialog::offerExtents(const QRect& visible)
{
    const auto offer = [this](const QString& title, const ViewState& view, std::optional<QRect> crop = {}) {
        m_extent->addItem(title);
        m_extents.push_back({view, crop});
    };
    offer("All that is open now", m_shown.view);
    const QRect all = QRectF(QPointF(), m_diagram->size).toAlignedRect();
    offer("The part that is on the screen", m_shown.view,
        visible.contains(all) || !visible.intersects(all) ? std::nullopt : std::optional(visible & all));
    const ViewState whole{.shortLists = m_shown.options.foldShapes && m_shown.view.shortLists};
    offer("The whole model, all open", whole);

    const Address& selection = m_shown.selection;
    if (selection.element != Element()) {
        ViewState alone = whole;
        alone.root = clusterAt(*m_report->resolved, selection);
        offer("Only " + fontMetrics().elidedText(clusterTitle(*m_report->resolved, *alone.root), Qt::ElideMiddle, 170),
            alone);
    }
    const bool annotated = !annotatedElements(*m_report->resolved, m_shown).empty();
    if (annotated || selection.element != Element()) {
        offer(annotated ? "Around the traces and notes" : "Around the selection", whole);
        m_extents.back().followsAnnotations = true;
    }
}

void ExportDialog::layOut()
{
    if (m_diagram && m_diagram->view == request().view) {
        preview();
        return;
    }
    m_diagram.reset();
    m_previewing.cancel();
    m_preview->setText("Laying out…");
    m_layout.start(
        [resolved = m_report->resolved, wanted = request()](const Progress& progress) {
            return freedInBackground(DiagramBuilder(resolved).build(wanted.view, wanted.options, progress));
        },
        [this](const std::shared_ptr<const Diagram>& diagram) {
            m_diagram = diagram;
            enableButtons();
            preview();
        });
}

SceneRequest ExportDialog::request() const
{
    const Extent& extent = m_extents[m_extent->currentIndex()];
    SceneRequest request = m_shown;
    request.view = extent.view;
    request.selection = {};
    request.hints = true;
    request.dark = m_theme->currentIndex() == 1;
    if (!m_trace->isChecked())
        request.traces.clear();
    if (!m_pins->isChecked())
        request.notes.pins.clear();
    if (!m_notes->isChecked())
        request.notes.notes.clear();
    request.dims = m_dim->isChecked() || !m_dim->isEnabled();
    if (extent.followsAnnotations) {
        ExcerptChoice& excerpt = request.view.excerpt;
        excerpt.around = annotatedElements(*m_report->resolved, request);
        if (m_shown.selection.element != Element() && (excerpt.around.empty() || m_shown.traces.empty()))
            excerpt.around.insert(excerpt.around.begin(), m_shown.selection.element);
        for (const Element& element : m_shown.selection.calls.empty() ? ElementSet() : excerpt.around) {
            if (const CallPath calls = addressNear(*m_report->resolved, element, m_shown.selection.calls).calls;
                calls.size() > excerpt.calls.size())
                excerpt.calls = calls;
        }
    }
    return request;
}

Scene ExportDialog::scene() const
{
    return makeScene(request(), m_diagram, m_report);
}

ExportOptions ExportDialog::options() const
{
    return {.title = m_title->text(),
        .legend = m_legend->isChecked(),
        .findings = m_findings->isChecked() || !m_findings->isEnabled(),
        .crop = m_extents[m_extent->currentIndex()].crop};
}

void ExportDialog::resizeEvent(QResizeEvent* event)
{
    QDialog::resizeEvent(event);
    preview();
}

void ExportDialog::preview()
{
    if (!m_diagram)
        return;
    const qreal ratio = devicePixelRatioF();
    const QSize room = (m_preview->size() - QSize(16, 16)).expandedTo({64, 64}) * ratio;
    m_previewing.start(
        [scene = scene(), options = options(), room](const Progress& progress) {
            const QImage image = sceneAsImage(scene, room * previewOversampling, following(options, progress));
            return image.scaled(room.boundedTo(image.size()), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        },
        [this, ratio](QImage image) {
            image.setDevicePixelRatio(ratio);
            m_preview->setPixmap(QPixmap::fromImage(std::move(image)));
        });
}

void ExportDialog::save()
{
    const QFileDialog* dialog = askForExportPath(this, m_modelPath, m_format->currentData().toString());
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& path) {
        m_status->setText("Writing " + path + u'…');
        startExport(m_writing, scene(), path, options(), [this](const Message& outcome) {
            emit message(outcome);
            accept();
        });
    });
}

void ExportDialog::copy()
{
    m_status->setText("Copying…");
    m_writing.start(
        [scene = scene(), options = options()](const Progress& progress) {
            const ExportOptions followed = following(options, progress);
            return std::pair(sceneAsImage(scene, largestOnClipboard, followed), sceneAsSvg(scene, followed));
        },
        [this](const std::pair<QImage, QByteArray>& pictures) {
            auto* contents = new QMimeData;
            contents->setImageData(pictures.first);
            contents->setData("image/svg+xml", pictures.second);
            QApplication::clipboard()->setMimeData(contents);
            m_status->setText("The picture is on the clipboard, as an image and as SVG.");
        });
}

void ExportDialog::copyCommand()
{
    // An edited model has no file, so the command first writes one.
    const QString member = QString::fromStdString((m_edition ? m_edition->copy.original : m_report)->model().member);
    const QString editing = m_edition ? m_edition->command(m_modelPath, member) + " &&\n" : QString();
    QStringList words{"scopelens", "export", m_edition ? proposedPath(m_modelPath, "edited") : m_modelPath, "-o",
        "./" + QFileInfo(m_modelPath).completeBaseName() + u'.' + m_format->currentData().toString()};
    if (!member.isEmpty() && !m_edition)
        words << "--member=" + member;
    for (const Assumption& assumption : m_report->assumed.given)
        words << QString::fromStdString(
            Assumption::flagOf(assumption.kind) + ('=' + assumption.name + '=' + assumption.text));
    words += m_runFlags;
    if (const Profile* profile = m_runFlags.isEmpty() ? m_report->profile.get() : nullptr)
        words << "--profile" << profile->events().path
              << QStringList(profile->choice.skipFirstRun ? 1 : 0, "--skip-first-run");
    if (!m_guessesRoles)
        words << "--no-guess";
    m_writing.start([scene = scene(), options = options()](
                        const Progress&) { return viewOf(scene, options).toJson(QJsonDocument::Compact); },
        [this, editing, words](const QByteArray& view) {
            const QString command = editing + shellLine(words) + " --view - <<'VIEW'\n" + view + "\nVIEW\n";
            QApplication::clipboard()->setText(command);
            m_status->setText("The command is on the clipboard.");
            m_status->setToolTip(plainToolTip(command.left(longestToolTip)));
        });
}

Message exportedMessage(const QString& path, const QStringList& advice)
{
    return {(QStringList{"Exported " + path} + advice).join(u'\n'),
        advice.isEmpty() ? std::nullopt : std::optional(Severity::Note), path};
}

void startExport(Job& job, const Scene& scene, const QString& path, const ExportOptions& options,
    const std::function<void(const Message&)>& done)
{
    job.start([=](const Progress& progress) { return exportScene(scene, path, following(options, progress)); },
        [path, done](const QStringList& advice) { done(exportedMessage(path, advice)); });
}

} // namespace scopelens
