#include "views/diagram/overlays/change_overlay.h"
#include "views/diagram/overlays/error_overlay.h"
#include "views/diagram/overlays/mark_overlays.h"
#include "views/diagram/overlays/profile_overlay.h"
#include "views/diagram/overlays/run_overlay.h"
#include "views/diagram/overlays/trace_overlay.h"
#include "views/diagram/overlays/unreachable_overlay.h"

namespace scopelens {

Overlays overlaysOf(const Scene& scene, const TextMetrics& metrics, const Highlight& highlight)
{
    Overlays overlays;
    const Run* run = scene.moment.run.get();
    if (run && run->match)
        overlays.push_back(std::make_unique<ErrorOverlay>(scene, metrics));
    if (run)
        overlays.push_back(std::make_unique<RunOverlay>(scene, metrics));
    else if (scene.report->profile || !scene.report->providers.names.empty())
        overlays.push_back(std::make_unique<ProfileOverlay>(scene, metrics));
    overlays.push_back(std::make_unique<UnreachableOverlay>(scene, metrics));
    if (scene.changes && !run)
        overlays.push_back(std::make_unique<ChangeOverlay>(scene, metrics));
    if (!scene.traces.empty())
        overlays.push_back(std::make_unique<TraceOverlay>(scene, metrics, highlight));
    overlays.push_back(std::make_unique<FindingOverlay>(scene, metrics));
    overlays.push_back(std::make_unique<NoteOverlay>(scene, metrics));
    return overlays;
}

} // namespace scopelens
