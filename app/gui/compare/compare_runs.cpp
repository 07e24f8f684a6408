// What the compare window does to run both models.

#include "app/gui/compare/compare_window.h"
#include "app/gui/compare/picture_link.h"
#include "app/gui/picture/picture_controller.h"
#include "model/divergence/divergence.h"
#include "model/report/report.h"
#include "views/widgets/panels/changes_panel.h"
#include "views/widgets/panels/divergence_rows.h"

#include <QLabel>

namespace scopelens {

void CompareWindow::runBoth(const QStringList& feeds)
{
    m_messages->say({.topic = "run"});
    const RunComparisonOptions options{.run = {.feeds = feeds, .library = m_preferences.current().runtime},
        .assumptions = m_models[Before].assumptions,
        .rootCalls = m_prepared.source.calls};
    m_running.start(
        [known = m_prepared.comparison, options](const Progress& progress) {
            const Progress stopOnly{progress.stop};
            const auto reports = forBoth([&](Side side) {
                return known->reports[side] ? known->reports[side]
                                            : makeReport(known->pairing->resolved[side], {.progress = stopOnly});
            });
            const auto whole = known->depth == WeightDepth::Whole
                ? known
                : compareModels(known->pairing, WeightDepth::Whole, stopOnly, reports);
            return freedInBackground(compareRuns(whole, options, progress));
        },
        [this, feeds](const std::shared_ptr<const RunComparison>& runs) {
            m_models[Before].feeds = feeds;
            showRuns(runs);
        });
}

void CompareWindow::showRuns(const std::shared_ptr<const RunComparison>& runs)
{
    m_runs = runs;
    for (const Side side : bothSides)
        picture(side)->document().runs().show(runs ? runOf(runs, side) : nullptr);
    m_changes->setFindingsOfRun(runs ? divergenceSections(
                                           runs, [this](const Divergence& divergence) { showDivergence(divergence); },
                                           [this](const Change& change) { showChange(change, "The cause"); })
                                     : Sections());
    m_caption->setText(runs && !runs->first ? runs->verdict.brief().quoted() : QString());
    follow();
}

void CompareWindow::showDivergence(const Divergence& divergence)
{
    const Side leader = divergence.places[After] == Address() ? Before : After;
    const auto nodes = forBoth([&](Side side) {
        const NodeId node = nodeOf(picture(side)->resolved(), divergence.places[side].element);
        return node ? Address{node, divergence.places[side].calls} : Address();
    });
    m_link->setLeader(leader);
    const Moment& moment = picture(leader)->moment();
    picture(leader)->stepTo(
        divergence.frames[leader] ? moment.at(divergence.frames[leader]) : moment.at(divergence.iteration));
    if (nodes[leader] != Address())
        m_link->select(leader, nodes);
    // The list has the first one in full.
    m_caption->setText(m_runs->first && &divergence == &*m_runs->first ? QString() : divergence.text.brief().quoted());
}

} // namespace scopelens
