#pragma once

#include "app/gui/picture/prepared_picture.h"
#include "model/diff/summary.h"
#include "model/report/report.h"
#include "views/diagram/changes/change_map.h"

namespace scopelens {

/// One of the two models of a comparison, which is either open already or still to be read.
struct ComparedModel {
    QString path;
    QString member;
    QString title;
    std::shared_ptr<const Report> report;
    std::shared_ptr<const Fingerprints> earlier; ///< Where its file has been written anew since it was read.
    std::optional<ClusterKey> source; ///< Of a copy that is not saved: the part of the other model that it was made of.
    std::shared_ptr<const IdMap> ids; ///< Of such a copy: where the parts of the other model are in it.
    Assumptions assumptions;          ///< For a run, as are these.
    QStringList feeds;
};

/// All that a comparison window shows, made off the GUI thread.
struct PreparedComparison {
    ClusterKey source; ///< Of the model before: main, or the part that the other was extracted from.
    Both<std::shared_ptr<const Report>> reports;
    std::shared_ptr<const Comparison> comparison;
    std::vector<ChangeLine> lines;
    QStringList totals;
    Both<std::shared_ptr<const ChangeMap>> overlays;
    Both<PreparedPicture> pictures;
};

/// Reads what is not open yet, and compares the structure. Throws Error and Cancelled.
PreparedComparison compareStructure(
    const Both<ComparedModel>& models, const DrawingOptions& options, bool guessRoles, const Progress& progress);
/// The next stage: first with the checks of both models, and then with all weights. The pictures are made anew only
/// where that finds more changes.
PreparedComparison compareDeeper(PreparedComparison structure, const DrawingOptions& options, const Progress& progress);

} // namespace scopelens
