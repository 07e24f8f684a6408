#include "app/gui/picture/prepared_picture.h"

#include "views/diagram/diagram.h"
#include "views/diagram/diagram_builder.h"
#include "views/diagram/overview.h"
#include "views/widgets/job.h"

namespace scopelens {

PreparedPicture preparePicture(std::shared_ptr<DiagramBuilder> builder, const DrawingOptions& options,
    const std::optional<Navigation>& before, const IdMap* ids, QSizeF room, const Progress& progress)
{
    Navigation navigation = before.value_or(Navigation());
    navigation.resolved = builder->resolved();
    if (before) {
        navigation.history.carryOver(navigation.here, *before->resolved, *navigation.resolved, ids);
    } else {
        navigation.here.view = overview(*builder, options, {}, progress, room);
    }
    auto diagram = freedInBackground(builder->build(navigation.here.view, options, progress));
    return {std::move(navigation), std::move(builder), std::move(diagram)};
}

} // namespace scopelens
