#include "app/gui/export_dialog.h"

#include "app/gui/picture/picture_controller.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/instances.h"
#include "views/widgets/panels/controls.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QPushButton>

namespace scopelens {
namespace {

constexpr QSize largestOnClipboard(4096, 4096);

ExportOptions following(ExportOptions options, const Progress& progress)
{
    options.progress = progress;
    options.howToDrawLess = "To draw less, close some scopes or choose a smaller extent under Export.";
    return options;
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
    : QDialog(parent), m_modelPath(picture.document().path()), m_shown(picture.request()),
      m_report(picture.document().report()), m_diagram(picture.canvas().scene().diagram),
      m_extent(choiceBox("Extent", {})), m_format(choiceBox("Format", {"SVG", "PNG", "PDF", "DOT"})),
      m_theme(choiceBox("Theme", {"Light", "Dark"})), m_title(filterBox("Title", "No title")),
      m_legend(annotationBox("Legend", true)), m_trace(annotationBox("Current trace", !m_shown.traces.empty())),
      m_pins(annotationBox("Pinned traces", !m_shown.notes.pins.empty())),
      m_findings(annotationBox("Findings", !m_report->findings.empty())),
      m_notes(annotationBox("Notes", !m_shown.notes.notes.empty())), m_preview(new QLabel), m_status(plainLabel()),
      m_copy(new QPushButton("Copy")), m_save(new QPushButton("Save…"))
{
    setWindowTitle("Export");
    resizeWithinScreen(*this, {1040, 680});
    m_title->setText(QFileInfo(m_modelPath).fileName());
    m_title->setCursorPosition(0);
    m_theme->setCurrentIndex(m_shown.dark);
    m_preview->setObjectName("preview");
    m_preview->setAccessibleName("Preview");
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_status->setAccessibleName("Export status");
    m_copy->setToolTip("Copy the picture to the clipboard");
    offerExtents();

    auto* choices = new QWidget;
    choices->setFixedWidth(21 * fontMetrics().height());
    auto* form = new QFormLayout(choices);
    form->setContentsMargins(0, 0, 6, 0);
    form->addRow("&Extent", m_extent);
    form->addRow("&Title", m_title);
    form->addRow("T&heme", m_theme);
    form->addRow("&Format", m_format);
    for (QCheckBox* box : {m_legend, m_trace, m_pins, m_findings, m_notes}) {
        form->addRow(box == m_legend ? "Include" : " ", box);
        connect(box, &QCheckBox::toggled, this, &ExportDialog::preview);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_copy, QDialogButtonBox::ActionRole);
    buttons->addButton(m_save, QDialogButtonBox::AcceptRole);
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
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::save);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const Job* job : {&m_layout, &m_previewing, &m_writing}) {
        connect(job, &Job::failed, m_status, &QLabel::setText);
        connect(job, &Job::runningChanged, this, [this] {
            for (QPushButton* button : {m_copy, m_save})
                button->setEnabled(m_diagram && !m_writing.running());
        });
    }
}

void ExportDialog::offerExtents()
{
    const auto offer = [this](const QString& title, const ViewState& view) {
        m_extent->addItem(title);
        m_views.push_back(view);
    };
    offer("What is shown", m_shown.view);
    const ViewState whole;
    offer("The whole model, all open", whole);

    const ElementInstance& selection = m_shown.selection;
    if (selection.element != Element()) {
        ViewState alone = whole;
        alone.root = clusterAt(*m_report->resolved, selection);
        offer("Only " + fontMetrics().elidedText(clusterTitle(*m_report->resolved, *alone.root), Qt::ElideMiddle, 170),
            alone);
    }
    ElementSet around;
    for (const Trace& trace : allTraces(*m_report->resolved, m_shown))
        around.insert(around.end(), trace.elements.begin(), trace.elements.end());
    const bool traced = !around.empty();
    if (!traced && selection.element != Element())
        around = {selection.element};
    if (!around.empty()) {
        ViewState near = revealing(*m_report->resolved, whole, around, selection.calls);
        near.around = std::move(around);
        offer(traced ? "Around what is highlighted" : "Around the selection", near);
    }
}

void ExportDialog::layOut()
{
    m_diagram.reset();
    m_previewing.cancel();
    m_preview->setText("Laying out…");
    m_layout.start(
        [resolved = m_report->resolved, wanted = request()](const Progress& progress) {
            return freedInBackground(DiagramBuilder(resolved).build(wanted.view, wanted.options, progress));
        },
        [this](const std::shared_ptr<const Diagram>& diagram) {
            m_diagram = diagram;
            preview();
        });
}

SceneRequest ExportDialog::request() const
{
    SceneRequest request = m_shown;
    request.view = m_views[m_extent->currentIndex()];
    request.selection = {};
    request.dark = m_theme->currentIndex() == 1;
    if (!m_trace->isChecked())
        request.traces.clear();
    if (!m_pins->isChecked())
        request.notes.pins.clear();
    if (!m_notes->isChecked())
        request.notes.notes.clear();
    return request;
}

Scene ExportDialog::scene() const
{
    return makeScene(request(), m_diagram, m_report);
}

ExportOptions ExportDialog::options() const
{
    return {m_title->text(), m_legend->isChecked(), m_findings->isChecked()};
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
        [scene = scene(), options = options(), room](
            const Progress& progress) { return sceneAsImage(scene, room, following(options, progress)); },
        [this, ratio](QImage image) {
            image.setDevicePixelRatio(ratio);
            m_preview->setPixmap(QPixmap::fromImage(std::move(image)));
        });
}

void ExportDialog::save()
{
    const QFileDialog* dialog = askForExportPath(this, m_modelPath, m_format->currentText().toLower());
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

QFileDialog* askForExportPath(QWidget* parent, const QString& modelPath, const QString& suffix)
{
    const QFileInfo model(modelPath);
    auto* dialog =
        new QFileDialog(parent, "Export " + suffix.toUpper(), model.isNativePath() ? model.path() : QDir::currentPath(),
            QStringLiteral("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(model.completeBaseName() + u'.' + suffix);
    dialog->open();
    return dialog;
}

void startExport(Job& job, const Scene& scene, const QString& path, const ExportOptions& options,
    const std::function<void(const Message&)>& done)
{
    job.start([=](const Progress& progress) { return exportScene(scene, path, following(options, progress)); },
        [path, done](const QStringList& advice) {
            done({(QStringList{"Exported " + path} + advice).join(u'\n'),
                advice.isEmpty() ? std::nullopt : std::optional(Severity::Note), path});
        });
}

} // namespace scopelens
