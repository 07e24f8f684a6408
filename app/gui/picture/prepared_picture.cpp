#include "app/gui/picture/prepared_picture.h"

#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/overview.h"
#include "views/widgets/job.h"

namespace scopelens {

PreparedPicture preparePicture(std::shared_ptr<DiagramBuilder> builder, const DrawingOptions& options,
    const std::optional<Journey>& before, const Progress& progress)
{
    Journey journey = before.value_or(Journey());
    journey.resolved = builder->resolved();
    if (before) {
        journey.history.carryOver(journey.here, *before->resolved, *journey.resolved);
    } else {
        journey.here.view = overview(*builder, options, {}, progress);
    }
    auto diagram = freedInBackground(builder->build(journey.here.view, options, progress));
    return {std::move(journey), std::move(builder), std::move(diagram)};
}

} // namespace scopelens
