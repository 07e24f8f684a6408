#pragma once

#include "model/report/report.h"

// What inference knows of Ifs and Loops, in words.
namespace scopelens {

/// Every If and Loop, in file order.
std::vector<NodeId> conditionalOwners(const ResolvedModel& resolved);

/// For scripts: "constant", "shapes", "inputs" or "data".
const char* dependenceName(Dependence dependence);
/// Such as "always takes then_branch", "runs 3 times", "never reached" or "not decided".
QString verdictText(const Report& report, NodeId owner, std::span<const NodeId> calls = {});
/// Such as "depends on shapes".
QString dependenceText(Dependence dependence);
/// A small input of the model whose value flows into the owner's condition or trip count; none if none is near.
ValueId smallInputBehind(const ResolvedModel& resolved, NodeId owner, std::span<const NodeId> calls = {});
/// Whether every run that gets to the owner takes one branch, or the same number of iterations.
bool isDecided(const Inference::Verdict& verdict);
/// Such as "25 Ifs: 7 decided, 18 never reached."
QString flowSummary(const Report& report, std::span<const NodeId> owners);
bool keepsShape(const Inference::Carried& carried);
/// Such as "keeps its shape" or "changes on axis 1".
QString changeText(const Inference::Carried& carried);

/// Such as "all dimensions named batch are equal".
QString equalDimensionsText(std::span<const std::string> names);

} // namespace scopelens
