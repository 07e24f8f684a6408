#pragma once

#include "model/checks/checker.h"

// The repairs that several checks offer, or that hold only under conditions. Each list may be empty.
namespace scopelens::repairs {

using List = std::vector<Repair>;

List throughIdentity(const Checker& checker, ReadId output);
/// Safe unless something outside the model's graphs knows the value by its name.
List renaming(const Checker& checker, ValueId value);
/// For an inner definition that hides an outer one.
List ofShadowing(const Checker& checker, ValueId inner, ValueId outer, bool sameData);
/// For a name that one graph defines twice.
List ofDuplicate(const Checker& checker, ValueId second, ValueId first, bool sameData);
/// For an input of a body that is also its initializer.
List ofStoredInput(const Checker& checker, ValueId input);
/// For a declared element type that differs from the actual one.
List ofWrongType(const Checker& checker, ValueId value, const Type& actual);
/// For a Reshape whose stored shape differs from its operand in just one size, at the same place.
List copyingSize(const Checker& checker, const Inference::Fault& fault);
/// For a read of another float type than the one wanted there.
List casting(const Checker& checker, ReadId read, ElementType from, ElementType to, bool safe);
List openingShapes(const Checker& checker, ValueId value);
List importing(const Checker& checker, FunctionId function, std::string_view domain);

} // namespace scopelens::repairs
