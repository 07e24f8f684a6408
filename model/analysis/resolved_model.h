#pragma once

#include "model/analysis/names.h"
#include "model/analysis/partitions.h"
#include "model/ir/model.h"

#include <memory>

namespace scopelens {

/// A model with its names resolved: all that a diagram's geometry depends on.
struct ResolvedModel {
    explicit ResolvedModel(std::shared_ptr<const Model> source)
        : owned(std::move(source)), model(*owned), names(model), partitions(findPartitions(model, names))
    {}

    const std::shared_ptr<const Model> owned;
    const Model& model;
    const Names names;
    const Partitions partitions;
};

} // namespace scopelens
