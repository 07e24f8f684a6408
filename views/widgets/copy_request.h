#pragma once

#include "model/ir/edit.h"
#include "views/diagram/view_state.h"

#include <QString>

namespace scopelens {

/// The changed copies of a model that the user can ask for.
namespace copying {

struct RepairAll {};
struct RepairOne {
    std::string code;
    Edit edit;
};
struct Extract {
    ClusterKey cluster;
};
struct Specialize {
    bool flatten = false;
};

} // namespace copying

using CopyRequest = std::variant<copying::RepairAll, copying::RepairOne, copying::Extract, copying::Specialize>;

} // namespace scopelens
