#pragma once

#include "model/checks/finding.h"

#include <span>

// Makes findings quick to read: one by one, and as a list.
namespace scopelens {

struct Model;

/// Keeps the message as `fullMessage`, shortens the names and scope paths in it, and gives the finding its gist.
void shortenMessage(const Model& model, Finding& finding);

/// In the order of each list's first. Findings are together where several say the same of different places.
std::vector<std::vector<const Finding*>> gatherAlike(std::span<const Finding* const> findings);

} // namespace scopelens
