#pragma once

#include "app/gui/picture/navigation_state.h"
#include "model/support/progress.h"

namespace scopelens {

class DiagramBuilder;

/// Where the user is and has been in one model.
struct Navigation {
    std::shared_ptr<const ResolvedModel> resolved;
    NavigationState here;
    History history;
};

/// All that a picture controller starts from, made off the GUI thread.
struct PreparedPicture {
    Navigation navigation;
    std::shared_ptr<DiagramBuilder> builder;
    std::shared_ptr<const Diagram> diagram;
};

/// The first picture of the builder's model, or with `before` the one that goes on from an earlier export or edition.
PreparedPicture preparePicture(std::shared_ptr<DiagramBuilder> builder, const DrawingOptions& options,
    const std::optional<Navigation>& before, const IdMap* ids, QSizeF room, const Progress& progress);

} // namespace scopelens
