#pragma once

#include "model/analysis/names/names.h"
#include "model/ir/model.h"

#include <string_view>

// The conventions of the files that Glow's exporter writes.
namespace scopelens::glow {

/// Whether the node updates this input in place, as a profile does its two buffers.
bool overwritesInput(const Node& node, int slot);
/// Where a partition runs, such as "Interpreter, device 0"; empty where the file does not say.
std::string deviceOf(const Model& model, std::string_view partition);
/// Whether the node fills a buffer that another partition reads.
bool savesForOtherPartitions(const Node& node);
/// Whether the scope is the recipe of a folded constant, whose names are those of the main graph.
bool foldsConstants(const Model& model, ScopeId scope);
/// Whether a second definition of a name is a Save into a placeholder, or part of such a recipe.
bool redefines(const Model& model, const Value& value, const Value& earlier);
/// For "{node}_out_{i}" in a plain export, whose readers may get the number wrong, the node's name; else empty.
std::string_view nodeOfNumberedResult(const Model& model, std::string_view name);
/// Whether a placeholder's doc string, a run of "$key:value", sets this flag.
bool hasFlag(std::string_view doc, std::string_view key);
/// The type that a node's attributes give one of its results.
Type resultType(const Node& node, int slot);
/// The same for a node output, also where it is a Save, which has the type of what it saves.
Type bufferType(const Model& model, const Names& names, ValueId value);

} // namespace scopelens::glow
