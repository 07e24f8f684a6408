#include "app/gui/compare/compare_window.h"

#include "app/gui/common/activity_bar.h"
#include "app/gui/common/tool_bar.h"
#include "app/gui/compare/compare_pane.h"
#include "app/gui/compare/picture_link.h"
#include "app/gui/view/export_dialog.h"
#include "model/analysis/address/address.h"
#include "model/divergence/divergence.h"
#include "model/run/run_text.h"
#include "model/support/plain_text.h"
#include "views/widgets/box_layouts.h"
#include "views/widgets/canvas/canvas_picture.h"
#include "views/widgets/canvas/legend_strip.h"
#include "views/widgets/file_dialogs.h"
#include "views/widgets/panels/changes_panel.h"
#include "views/widgets/widget_style.h"

#include <QInputDialog>
#include <QLabel>

namespace scopelens {
namespace {

const QString compareHint = QStringLiteral(
    "Click a change to see it on both sides. What you select, open or move in one picture follows in the other.");

} // namespace

CompareWindow::CompareWindow(Both<ComparedModel> models, PreferenceStore& preferences, QWidget* parent)
    : QMainWindow(parent), m_models(std::move(models)), m_preferences(preferences), m_toolBar(new ToolBar(this)),
      m_summary(plainLabel()), m_caption(plainLabel()), m_activity(new ActivityBar), m_changes(new ChangesPanel),
      m_splitter(new QSplitter), m_legend(new LegendStrip)
{
    setAttribute(Qt::WA_DeleteOnClose);
    addToolBar(m_toolBar);
    addActions();
    auto* centre = new QWidget;
    boxColumn(centre, {{makeHeader()}, {m_splitter, 1}, {m_legend}}, flush);
    m_splitter->addWidget(m_changes);
    setCentralWidget(centre);
    m_messages = new Messages(centre);
    resizeWithinScreen(*this, {1680, 1000});

    connect(m_changes, &ChangesPanel::chosen, this, &CompareWindow::showChange);
    connect(m_changes, &ChangesPanel::findingChosen, this, &CompareWindow::showFinding);
    connect(m_changes, &ChangesPanel::filtered, this, &CompareWindow::follow);
    connect(&m_comparing, &Job::runningChanged, this, &CompareWindow::follow);
    connect(&m_comparing, &Job::progressed, m_activity, &ActivityBar::setProgress);
    connect(&m_comparing, &Job::failed, this, &CompareWindow::fail);
    connect(&m_running, &Job::runningChanged, this, &CompareWindow::follow);
    connect(&m_running, &Job::failed, this, [this](const QString&, const Error& error) {
        m_messages->say({runComplaint(error), Severity::Error, {}, "run"});
    });
    connect(&m_exporting, &Job::failed, this,
        [this](const QString& text) { m_messages->say({text, Severity::Error, {}, "export"}); });
    connect(m_activity, &ActivityBar::cancelRequested, this, [this] {
        (m_running.running() ? m_running : m_comparing).cancel();
        if (!comparison())
            close();
    });
    connect(&preferences, &PreferenceStore::changed, this, &CompareWindow::follow);
    start();
}

CompareWindow::~CompareWindow()
{
    m_comparing.disconnect(this);
    m_running.disconnect(this);
    removePanes();
}

QWidget* CompareWindow::makeHeader()
{
    auto* header = new QFrame;
    header->setObjectName("traceBar");
    m_summary->setAccessibleName("Summary");
    m_summary->setProperty("heading", true);
    m_caption->setAccessibleName("Current change");
    // Of a fixed height, so that the pictures stay where they are.
    m_caption->setFixedHeight(2 * fontMetrics().lineSpacing());
    m_caption->setAlignment(Qt::AlignTop);
    m_caption->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* layout = new QGridLayout(header);
    layout->setContentsMargins(8, 6, 8, 2);
    layout->setVerticalSpacing(2);
    layout->addWidget(m_summary, 0, 0);
    layout->addWidget(m_caption, 1, 0);
    layout->addWidget(m_activity, 0, 1, 2, 1);
    layout->setColumnStretch(0, 1);
    return header;
}

void CompareWindow::addBanner(QWidget* banner)
{
    static_cast<QBoxLayout*>(centralWidget()->layout())->insertWidget(0, banner);
}

void CompareWindow::addActions()
{
    const auto add = [this](const char* text, const char* keys, const char* icon, const char* label,
                         const std::function<void()>& run) {
        auto* action = new QAction(text, this);
        action->setShortcuts(QKeySequence::listFromString(keys));
        connect(action, &QAction::triggered, this, run);
        addAction(action);
        if (icon)
            m_toolBar->add(action, icon, label);
        return action;
    };
    constexpr double step = 1.25;
    m_stepActions = {add("Previous Change", "Shift+F8", "previous-read", "Previous", [this] { m_changes->step(-1); }),
        add("Next Change", "F8", "next-read", "Next", [this] { m_changes->step(1); })};
    m_toolBar->addSeparator();
    m_pictureActions = {add("Zoom Out", "Ctrl+-", "zoom-out", "", [this] { m_link->lead().canvas().zoomBy(1 / step); }),
        add("Zoom In", "Ctrl+=; Ctrl++", "zoom-in", "", [this] { m_link->lead().canvas().zoomBy(step); }),
        add("Fit", "Ctrl+0", "fit", "", [this] { m_link->lead().canvas().fit(); }),
        add("Overview", "Ctrl+Home", "overview", "", [this] { m_link->lead().showOverview(); }),
        add("Close All", "Ctrl+[", "close-all", "", [this] { m_link->lead().setAllOpen(false); }),
        add("Open All", "Ctrl+]", "open-all", "", [this] { m_link->lead().setAllOpen(true); }),
        add("Back", "Alt+Left", nullptr, "", [this] { m_link->lead().back(); }),
        add("Forward", "Alt+Right", nullptr, "", [this] { m_link->lead().forward(); }),
        add("Clear Selection", "Esc", nullptr, "", [this] {
            m_link->lead().clear();
            m_caption->setText(compareHint);
        })};
    m_toolBar->addSeparator();
    // The weights of a version that has been written over are gone.
    if (!m_models[Before].earlier) {
        m_pictureActions += {add("Run Both", "F9", "run", "Run Both", [this] { runBoth(m_models[Before].feeds); }),
            add("Run Both With Inputs…", "Shift+F9", "open", "Inputs…",
                [this] {
                    connect(askForInputs(this, m_models[Before].path), &QFileDialog::filesSelected, this,
                        &CompareWindow::runBoth);
                }),
            add("Next Iteration", "Ctrl+.", nullptr, "", [this] { m_link->lead().stepIteration(1); }),
            add("Previous Iteration", "Ctrl+,", nullptr, "", [this] { m_link->lead().stepIteration(-1); })};
        m_closeRuns = add("Close Run", "", "clear", "Close Run", [this] { showRuns(nullptr); });
        m_toolBar->addSeparator();
    }
    if (!m_models[Before].earlier && !m_models[After].source)
        m_pictureActions += add("Swap Before and After", "Ctrl+Shift+X", "swap", "Swap", [this] {
            std::swap(m_models[Before], m_models[After]);
            start();
        });
    m_pictureActions += add("Export…", "Ctrl+E", "export", "Export", [this] { exportPicture(); });
    add("Filter Changes", "Ctrl+F", nullptr, "", [this] { m_changes->focusFilter(); });
    add("Close", "Ctrl+W", nullptr, "", [this] { close(); });
    m_toolBar->fit(INT_MAX);
}

PictureController* CompareWindow::picture(Side side) const
{
    return m_panes[side] ? &m_panes[side]->picture() : nullptr;
}

void CompareWindow::removePanes()
{
    m_link.reset();
    for (ComparePane*& pane : m_panes)
        delete std::exchange(pane, nullptr);
}

void CompareWindow::start()
{
    m_running.cancel();
    m_runs.reset();
    m_changes->setFindingsOfRun({});
    removePanes();
    m_prepared = {};

    m_changes->setChanges(nullptr, {});
    m_caption->clear();
    setWindowTitle(
        QString(m_models[Before].title + " → " + m_models[After].title).replace("[*]", "[*][*]") + " – Scopelens");
    m_comparing.start(
        [models = m_models, preferences = m_preferences.current()](const Progress& progress) {
            return compareStructure(models, preferences.drawing, preferences.guessRoles, progress);
        },
        [this](PreparedComparison prepared) { showStructure(std::move(prepared)); });
    follow();
}

void CompareWindow::fail(const QString& text, const Error& error)
{
    if (error.code == Error::Code::SeveralModels) {
        ComparedModel& model = m_models[m_models[After].report ? Before : After];
        const QInputDialog* dialog = askForMember(this, model.path, error.choices);
        connect(dialog, &QDialog::rejected, this, &QWidget::close);
        connect(dialog, &QInputDialog::textValueSelected, this, [this, &model](const QString& member) {
            model.member = member;
            start();
        });
    } else {
        m_messages->say({text, Severity::Error, {}, "comparison"});
    }
}

void CompareWindow::showStructure(PreparedComparison prepared)
{
    m_prepared = std::move(prepared);
    for (const Side side : bothSides) {
        m_models[side].report = m_prepared.reports[side];
        m_panes[side] = new ComparePane(side, m_models[side], m_prepared, m_preferences);
        m_splitter->addWidget(m_panes[side]);
        m_splitter->setStretchFactor(m_splitter->count() - 1, 1);

        connect(&picture(side)->document(), &Document::message, m_messages, &Messages::say);
    }
    const int list = m_changes->sizeHint().width();
    m_splitter->setSizes({list, (width() - list) / 2, (width() - list) / 2});
    m_link = std::make_unique<PictureLink>(comparison()->pairing,
        Both<PictureController*>{picture(Before), picture(After)}, Both<QWidget*>{m_panes[Before], m_panes[After]});
    const auto explain = [this] {
        m_legend->setScene(picture(After)->canvas().picture()->renderer());
        m_legend->setVisible(m_preferences.current().legend);
    };
    connect(picture(After), &PictureController::changed, this, explain);
    explain();
    connect(m_link.get(), &PictureLink::selected, this, &CompareWindow::sayChangesAt);
    m_caption->setText(compareHint);
    m_changes->setChanges(m_prepared.comparison, m_prepared.lines);
    m_changes->setFocus();
    deepen();
}

void CompareWindow::deepen()
{
    m_comparing.start([structure = m_prepared, options = m_preferences.current().drawing](
                          const Progress& progress) { return compareDeeper(structure, options, progress); },
        [this](PreparedComparison whole) { showDeeper(std::move(whole)); });
}

void CompareWindow::showDeeper(PreparedComparison prepared)
{
    const bool untouched = !picture(Before)->history().canGoBack() && !picture(After)->history().canGoBack();
    for (const Side side : bothSides) {
        const PreparedPicture& drawn = prepared.pictures[side];
        const bool isNew = drawn.builder != m_prepared.pictures[side].builder;
        if (isNew && untouched)
            picture(side)->adopt(drawn);
        picture(side)->setChanges(prepared.overlays[side], isNew && !untouched ? drawn.builder : nullptr);
    }
    m_prepared = std::move(prepared);
    m_changes->setChanges(m_prepared.comparison, m_prepared.lines);
    if (comparison()->depth != WeightDepth::Whole)
        deepen();
}

void CompareWindow::showChange(const Change& change, const QString& position)
{
    m_caption->setText(position + ": " + change.text.quoted());
    const auto elements = forBoth([&](Side side) { return m_prepared.overlays[side]->elementsOf(change); });
    // Where a side lacks the thing, the place is shown and nothing is selected.
    m_link->highlight(change.places[After] ? After : Before, elements,
        forBoth([&](Side side) { return change.places[side] ? Address{elements[side].front()} : Address(); }));
}

void CompareWindow::showFinding(Side side, const Finding& finding)
{
    m_link->setLeader(side);
    picture(side)->highlight(traceOf(*comparison()->reports[side], finding), finding.place.address());
    m_caption->setText(finding.message.brief().quoted());
}

void CompareWindow::sayChangesAt(Side side, const Address& address)
{
    constexpr qsizetype mostSaid = 3;
    const ResolvedModel& resolved = picture(side)->resolved();
    const ValueId value = valueOf(resolved, address.element);
    const auto concerns = [&](const Element& element) {
        return element == address.element
            || (value
                && (element == Element(value)
                    || (resolved.model[value].tensor && element == Element(resolved.model[value].node))))
            || (std::holds_alternative<ReadId>(element) && Element(nodeOf(resolved, element)) == address.element);
    };
    QStringList texts;
    for (const Change& change : comparison()->changes) {
        if (texts.size() < mostSaid && std::ranges::any_of(change.elements[side], concerns))
            texts.append(change.text.quoted());
    }
    if (std::holds_alternative<GroupId>(address.element) || std::holds_alternative<ScopeId>(address.element)) {
        const DeltaCounts counts = m_prepared.overlays[side]->countsIn(address.element);
        for (const Delta delta : allDeltas) {
            if (counts[delta] > 0)
                texts.append(grouped(counts[delta]) + u' ' + deltaName(delta) + " inside");
        }
    }
    if (const Delta delta = m_prepared.overlays[side]->deltaOf(address.element);
        texts.isEmpty() && delta != Delta::None)
        texts.append(delta == Delta::Changed ? QStringLiteral("Something in it has changed.")
                                             : QStringLiteral("It was %1 with its scope.").arg(deltaName(delta)));
    m_caption->setText(address.element == Element() ? compareHint
            : texts.isEmpty()                       ? "No change here."
                                                    : texts.join("  ·  "));
}

void CompareWindow::exportPicture()
{
    const auto scenes = forBoth([&](Side side) {
        Scene scene = picture(side)->canvas().scene();
        scene.selection = {};
        return scene;
    });
    const QFileDialog* dialog = askForExportPath(this, m_models[After].path, "svg");
    connect(dialog, &QFileDialog::fileSelected, this, [this, scenes](const QString& path) {
        m_exporting.start(
            [scenes, path](const Progress& progress) { return exportComparison(scenes, path, {.progress = progress}); },
            [this, path](const QStringList& advice) { m_messages->say(exportedMessage(path, advice)); });
    });
}

void CompareWindow::follow()
{
    m_toolBar->paintIcons(m_preferences.dark());
    for (QAction* action : m_pictureActions)
        action->setEnabled(m_link != nullptr);
    for (QAction* action : m_stepActions)
        action->setEnabled(m_link && m_changes->canStep());
    if (m_closeRuns)
        m_closeRuns->setVisible(m_runs != nullptr);
    m_activity->setActivity(m_running.running() ? "Running both…"
            : !m_comparing.running()            ? ""
            : comparison()                      ? "Comparing weights…"
                                                : "Comparing…");
    if (!comparison()) {
        m_summary->setText(m_comparing.running()
                ? "Comparing " + m_models[Before].title + " with " + m_models[After].title
                : "Nothing was compared.");
        return;
    }
    constexpr qsizetype shownTotals = 2;
    m_summary->setToolTip(plainToolTip(m_prepared.totals.join(u'\n')));
    QStringList parts{verdictOf(*comparison()), m_prepared.totals.mid(0, shownTotals).join("  ·  "),
        caveatText(*comparison()).quoted()};
    if (comparison()->depth == WeightDepth::FirstBytes && !m_comparing.running())
        parts.append("Of the weights, only the first bytes were compared.");
    if (m_runs)
        parts = QStringList{
            m_runs->headline, "Tolerance: " + errorText(m_runs->tolerance) + ", for " + m_runs->basis + u'.'};
    parts.removeAll({});
    m_summary->setText(parts.join("   "));
}

} // namespace scopelens
