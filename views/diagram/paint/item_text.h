#pragma once

#include "model/ir/model.h"
#include "views/diagram/cluster_layout.h"

namespace scopelens {

struct Placeholder;
struct Report;

/// The full name that an item stands for; absent where it stands for none.
std::optional<std::string_view> nameOf(const Report& report, const Item& item);
/// The node that an item is the box, frame or row of; else none.
NodeId nodeShownBy(const Model& model, const ClusterLayout& layout, const Item& item);
/// Null where the item is no placeholder of its layout's function.
const Placeholder* placeholderOf(const Report& report, const ClusterLayout& layout, const Item& item);

/// Plain text, with full names and types. `calls` are those through which the layout is opened.
QString tooltipOf(const Report& report, const ClusterLayout& layout, const Item& item, const CallPath& calls);
QString tooltipOf(const Report& report, const Wire& wire, const CallPath& calls);
QString tooltipOf(const Report& report, const ClusterLayout& layout);

} // namespace scopelens
