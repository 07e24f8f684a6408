#pragma once

#include "model/analysis/grouping/groups.h"
#include "model/analysis/names/arithmetic.h"
#include "model/analysis/names/names.h"
#include "model/ir/model.h"

#include <memory>

namespace scopelens {

/// Whatever shows no groups and folds nothing can spare the time to find them.
enum class Grouping : std::uint8_t { PartitionsOnly, All };

/// A model with its names resolved: all that a diagram's geometry depends on.
struct ResolvedModel {
    explicit ResolvedModel(std::shared_ptr<const Model> source, Grouping grouping = Grouping::All)
        : owned(std::move(source)), model(*owned), names(model),
          arithmetic(grouping == Grouping::All ? Arithmetic(model, names) : Arithmetic()),
          groups(grouping == Grouping::All ? Groups(model, names, arithmetic) : Groups(model))
    {}

    const std::shared_ptr<const Model> owned;
    const Model& model;
    const Names names;
    const Arithmetic arithmetic;
    const Groups groups;
};

} // namespace scopelens
