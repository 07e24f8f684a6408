#pragma once

#include "model/ir/model.h"

#include <string_view>

// The conventions of the files that Glow's exporter writes.
namespace scopelens::glow {

bool wrote(const Model& model);
/// Whether a Save is an Identity node of its own, and not folded into the node before it.
bool keepsSaves(const Model& model);
/// Whether the node updates this input in place, as a profile does its two buffers.
bool overwritesInput(const Node& node, int slot);
/// Whether a placeholder's doc string, a run of "$key:value", sets this flag.
bool hasFlag(std::string_view doc, std::string_view key);
/// The type that a node's attributes give one of its results.
Type resultType(const Node& node, int slot);

} // namespace scopelens::glow
