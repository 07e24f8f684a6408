#pragma once

#include "views/widgets/canvas/canvas.h"

namespace scopelens {

/// Where the user is in one model: what Back returns to.
struct Standpoint {
    ViewState view;
    Spot selection;
    LitTrace trace;
    Canvas::Camera camera;
};

class History {
public:
    bool canGoBack() const { return !m_past.empty(); }
    bool canGoForward() const { return !m_future.empty(); }

    void leave(Standpoint here);
    Standpoint back(Standpoint here);
    Standpoint forward(Standpoint here);
    /// Moves every standpoint, and `here`, to a later export of the model, as far as its parts are still there.
    void carryOver(Standpoint& here, const Structure& from, const Structure& to);

private:
    std::vector<Standpoint> m_past;
    std::vector<Standpoint> m_future;
};

} // namespace scopelens
