#pragma once

#include <cstdint>

// What the reader refuses, so that no file can overflow a stack or use up the memory. docs/files.md lists them.
namespace scopelens::limits {

constexpr int scopeDepth = 256;
/// A level costs a node, an attribute and a graph. The rest is for types and for what holds the first graph.
constexpr int messageDepth = 3 * scopeDepth + 32;
/// Qt's JSON parser stops at 1,024 brackets, and a level costs five or six.
constexpr int jsonBrackets = 1024;
constexpr int jsonScopeDepth = 200;
constexpr std::uint64_t nodes = 1'000'000;
/// An estimate of the memory that everything but the weights will take.
constexpr std::uint64_t structureBytes = std::uint64_t{2} << 30;
/// Protobuf's own.
constexpr std::uint64_t binaryBytes = INT32_MAX;
/// These are held in memory.
constexpr std::uint64_t unpackedBytes = std::uint64_t{1} << 30;
constexpr std::uint64_t textBytes = std::uint64_t{512} << 20;
constexpr std::uint64_t tensorBytes = std::uint64_t{8} << 30;
constexpr std::uint64_t textBrackets = 8'000'000;
constexpr std::uint64_t archiveMembers = 100'000;

/// Of a profile; they fill a file of about 4 GB.
constexpr std::uint64_t profileEvents = 10'000'000;

/// Calls can multiply at every level. Beyond these, values inside functions keep their declared types.
constexpr int inferredLevels = 400;
constexpr int inferredNodesInCalls = 500'000;

} // namespace scopelens::limits
