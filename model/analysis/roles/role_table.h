#pragma once

#include "model/analysis/roles/roles.h"

#include <span>

namespace scopelens {

/// Every scope, then every partition and provider. They point into `roles`.
std::vector<const FunctionRoles*> allFunctions(const Roles& roles);
/// Such as "main/0.body" or "partition[1]".
std::string functionPath(const ResolvedModel& resolved, const FunctionRoles& function);
/// Such as "main › repeat › body", or a partition's name.
QString functionLabel(const ResolvedModel& resolved, const FunctionRoles& function);

/// The bytes to copy one way, apart from constants.
struct Traffic {
    std::uint64_t bytes = 0;            ///< Of the placeholders whose size is known.
    std::size_t open = 0;               ///< The placeholders whose size is not.
    std::vector<std::string> dependsOn; ///< The symbolic dimensions that leave those open.
};

Traffic trafficIn(const FunctionRoles& function, const Types& types);
Traffic trafficOut(const FunctionRoles& function, const Types& types);
/// Such as "800 bytes" or "8 bytes, plus 2 placeholders whose size depends on batch".
QString trafficText(const Traffic& traffic);

/// The role, with a question mark where it is a guess.
QString roleText(const Placeholder& placeholder);
/// Each name that is a placeholder of one of the functions, in the order of first appearance.
std::vector<std::string> placeholderNames(std::span<const FunctionRoles* const> functions);
/// Tab-separated, for a spreadsheet: the names down, the functions across, and last the bytes to copy.
QString roleTableText(const ResolvedModel& resolved, const Types& types,
    std::span<const FunctionRoles* const> functions, std::span<const std::string> names);
/// The same with a row for each placeholder of each function, which stays small where there are thousands of both.
QString roleRowsText(const ResolvedModel& resolved, const Types& types, std::span<const FunctionRoles* const> functions,
    std::span<const std::string> names);

} // namespace scopelens
