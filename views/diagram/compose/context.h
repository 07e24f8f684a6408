#pragma once

#include "model/analysis/structure.h"
#include "views/diagram/compose/excerpt.h"
#include "views/diagram/compose/operand_names.h"
#include "views/diagram/compose/short_names.h"
#include "views/diagram/sheet.h"
#include "views/diagram/text_metrics.h"
#include "views/diagram/view_state.h"

namespace scopelens::compose {

/// What every step from a cluster to its sheet needs.
struct Context {
    const Structure& structure;
    const ViewState& view;
    const Excerpt& excerpt;
    const TextMetrics& metrics;
    const ShortNames& shortNames;

    const Model& model = structure.model;
    const Names& names = structure.names;
    const Axes axes{view.leftToRight};
    const OperandNames operandNames{model};
};

/// More lines than this at one place become a bundle, a shelf or tags.
inline constexpr std::size_t mostLooseLines = 8;
inline constexpr double portSize = 8;

} // namespace scopelens::compose
