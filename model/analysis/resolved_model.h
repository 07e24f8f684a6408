#pragma once

#include "model/analysis/groups.h"
#include "model/analysis/names.h"
#include "model/ir/model.h"

#include <memory>

namespace scopelens {

/// A model with its names resolved: all that a diagram's geometry depends on.
struct ResolvedModel {
    explicit ResolvedModel(std::shared_ptr<const Model> source)
        : owned(std::move(source)), model(*owned), names(model), groups(model)
    {}

    const std::shared_ptr<const Model> owned;
    const Model& model;
    const Names names;
    const Groups groups;
};

} // namespace scopelens
