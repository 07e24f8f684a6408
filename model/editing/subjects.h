#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/element.h"

// What an edit is about, by a name or an id.
namespace scopelens {

// These throw Error where the word fits nothing, or several.
Address findValue(const ResolvedModel& resolved, const std::string& word);
NodeId findNode(const ResolvedModel& resolved, const std::string& word);
/// An input or an output of the model, whatever has that name in other graphs.
ValueId findBorderValue(const ResolvedModel& resolved, const std::string& word);

/// The one way from main into the value's function that ends in the address's calls. Throws Error.
CallPath callsFromMain(const ResolvedModel& resolved, const Address& address);

/// For a value or a node: its name where that is enough, and else its id.
std::string subjectOf(const ResolvedModel& resolved, const Address& address);

} // namespace scopelens
