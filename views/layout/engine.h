#pragma once

#include "model/support/progress.h"
#include "views/layout/piece.h"

#include <QThreadPool>

#include <map>
#include <set>

namespace scopelens::layout {

/// Lays out graphs, with one Graphviz helper process for each core. It remembers every piece that it has
/// placed. Which pieces go to Graphviz depends on counts alone, so the result is the same under any load.
class Engine {
public:
    explicit Engine(QString program = QStringLiteral("scopelens-layout"));

    /// Throws only Cancelled. A piece on which Graphviz fails is placed plainly.
    std::vector<Drawing> arrange(std::span<const Graph> graphs, const Progress& progress = {});

    /// What has gone wrong with the helper so far, such as "crashed".
    const std::set<std::string>& failures() const { return m_failures; }

private:
    using Placements = std::map<Piece, Centres>;

    void placeWithHelpers(std::span<Placements::value_type* const> pieces, const Progress& progress);

    QString m_program;
    Placements m_placed; ///< Empty where a piece is still to do.
    std::set<std::string> m_failures;
    QThreadPool m_pool; ///< Each thread has a helper.
};

} // namespace scopelens::layout
