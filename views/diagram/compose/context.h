#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/types/short_symbols.h"
#include "views/diagram/cluster_layout.h"
#include "views/diagram/compose/excerpt.h"
#include "views/diagram/compose/folding.h"
#include "views/diagram/compose/operand_names.h"
#include "views/diagram/compose/short_names.h"
#include "views/diagram/drawing_options.h"
#include "views/diagram/text_metrics.h"
#include "views/diagram/view_state.h"

namespace scopelens::compose {

/// What every step from a cluster to its layout needs. Two threads may share it.
struct Context {
    const ResolvedModel& resolved;
    const ViewState& view;
    const DrawingOptions& options;
    const Excerpt& excerpt;
    const TextMetrics& metrics;
    const ShortNames& shortNames;
    const Families& families;

    const Model& model = resolved.model;
    const Names& names = resolved.names;
    const Axes axes{options.leftToRight};
    const OperandNames operandNames{model};
    /// As far as the inputs tell, since the geometry does not wait for inference.
    const ShortSymbols shortSymbols{
        transformed(model[Model::main].inputs, [this](ValueId input) { return &model[input].declared; })};
    const Folding folding{resolved, view, options, families};
    /// An excerpt is too small for groups.
    const bool grouped = options.groups && excerpt.whole();
    /// Whether families, weights and small constants each travel in a bundle of their own.
    const bool sortsBundles = options.groups || options.foldShapes;
};

/// More lines than this at one place become a bundle, a grid or tags.
inline constexpr std::size_t mostLooseLines = 8;
inline constexpr double portSize = 8;

} // namespace scopelens::compose
