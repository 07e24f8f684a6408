#pragma once

#include "model/ir/id_map.h"
#include "views/widgets/canvas/canvas.h"

namespace scopelens {

/// Where the user is in one model: what Back returns to.
struct NavigationState {
    ViewState view;
    Address selection;
    Trace trace;
    Canvas::Camera camera;
    std::optional<DrawingOptions> cameraOptions; ///< The geometry that the camera is about; absent for another model's.
};

class History {
public:
    bool canGoBack() const { return !m_past.empty(); }
    bool canGoForward() const { return !m_future.empty(); }

    void leave(NavigationState here);
    NavigationState back(NavigationState here);
    NavigationState forward(NavigationState here);
    /// Moves every navigation state, and `here`, to a later export of the model, as far as its parts are still there.
    /// `ids` are known after an edit, and else null.
    void carryOver(NavigationState& here, const ResolvedModel& from, const ResolvedModel& to, const IdMap* ids);

private:
    std::vector<NavigationState> m_past;
    std::vector<NavigationState> m_future;
};

} // namespace scopelens
