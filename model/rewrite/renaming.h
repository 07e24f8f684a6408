#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/onnx/writer/draft.h"

#include <unordered_map>
#include <unordered_set>

namespace scopelens {

/// Hands out names that nothing in the model has or mentions.
class FreshNames {
public:
    explicit FreshNames(const Model& model);

    /// The stem with a number, such as "x_1".
    std::string like(std::string_view stem);
    /// The name itself where that is free.
    std::string take(const std::string& name) { return m_taken.insert(name).second ? name : like(name); }

private:
    std::unordered_set<std::string> m_taken;
    std::unordered_map<std::string_view, int> m_lastNumbers;
};

void setRead(Draft& draft, const Read& read, const std::string& name);
/// The definition, its reads, and what any graph on the way to them says about it.
void renameEverywhere(Draft& draft, const ResolvedModel& resolved, ValueId value, const std::string& name);
/// For nodes that are to share a graph. Those in front keep their names.
void separateNodeNames(Draft& draft, const Model& model, FreshNames& fresh, std::span<const NodeId> nodes);

} // namespace scopelens
