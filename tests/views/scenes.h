#pragma once

#include "tests/support/model_builder.h"
#include "views/diagram/diagram.h"
#include "views/diagram/scene.h"

namespace scopelens::test {

/// With findings, and without inference.
Scene sceneOf(const std::shared_ptr<const ResolvedModel>& resolved, const ViewState& view = {},
    const DrawingOptions& options = {});
/// The first definition of a name.
ValueId valueNamed(const Model& model, std::string_view name);

/// What is wrong with a diagram's geometry, a line for each fault. The traces' lines are checked too.
QStringList geometryFaults(const Scene& scene);

} // namespace scopelens::test
