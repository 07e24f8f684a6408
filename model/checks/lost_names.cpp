#include "model/checks/lost_names.h"

#include "model/onnx/schemas.h"

#include <algorithm>

namespace scopelens {
namespace {

/// Among more, one that fits would be chance.
constexpr std::size_t mostUnread = 8;

bool couldBe(const Type& type, const Type& wanted)
{
    return !typesConflict(type, wanted) && !shapesConflict(type, wanted);
}

} // namespace

LostNames::LostNames(const Checker& checker, const NameIndex& index) : m_checker(checker), m_index(index)
{
    const Model& model = checker.model;
    for (const NodeId id : model.nodes.ids()) {
        const Node& node = model[id];
        if (!node.name.empty())
            m_nodes.emplace(node.name, id);
        const auto isRead = [&](ValueId value) { return value && !checker.names.readsOf(value).empty(); };
        if (node.outputs.size() == 1 && node.outputs[0] && !isRead(node.outputs[0]) && !node.inputs.empty())
            m_unread.push_back(node.outputs[0]);
    }
    for (const ScopeId scope : model.scopes.ids()) {
        for (const auto* infos : {&model[scope].outputs, &model[scope].valueInfos}) {
            for (const ValueInfo& info : *infos) {
                if (info.type.known() && index.definitionsOf(info.name).empty())
                    m_annotations.try_emplace({scope, info.name}, &info.type);
            }
        }
    }
}

/// By what the file still declares for the name, or by another operand that must have the same type.
Type LostNames::wantedBy(ReadId id) const
{
    const Model& model = m_checker.model;
    const Read& read = m_checker.names[id];
    for (ScopeId scope = read.scope; scope; scope = model[scope].parent) {
        if (const auto found = m_annotations.find({scope, nameRead(model, read)}); found != m_annotations.end())
            return *found->second;
    }
    const bool hasOthers = read.node && model[read.node].inputs.size() > 1;
    const auto schema = hasOthers ? findSchema(model, read.node) : std::nullopt;
    const OperatorSchema::Parameter* own = schema ? schema->input(read.slot) : nullptr;
    for (std::size_t slot = 0; own && own->homogeneous && slot < model[read.node].inputs.size(); ++slot) {
        const ValueId other = m_checker.names.operand(read.node, slot);
        if (const auto* parameter = schema->input(slot); other && parameter && parameter->type == own->type) {
            if (const Type& type = m_checker.types[other].type; type.kind == Type::Kind::Tensor)
                return {.kind = type.kind, .element = type.element};
        }
    }
    return {};
}

/// Exporters name a result after its node: "n_output_0", "n:0" or "n".
ValueId LostNames::outputOfNamesake(const Read& read) const
{
    const Model& model = m_checker.model;
    const std::string_view name = nameRead(model, read);
    const std::string_view stem = withoutNumber(name);
    std::string_view nodeName = name;
    std::size_t slot = 0;
    for (const std::string_view infix : {"_output_", ":"}) {
        if (stem != name && stem.ends_with(infix)) {
            nodeName = stem.substr(0, stem.size() - infix.size());
            slot = QByteArray(name.data() + stem.size(), std::ssize(name) - std::ssize(stem)).toULongLong();
        }
    }
    const auto [first, end] = m_nodes.equal_range(nodeName);
    for (const auto& [key, node] : std::ranges::subrange(first, end)) {
        const ValueId value = slot < model[node].outputs.size() ? model[node].outputs[slot] : ValueId();
        if (value && m_index.visibleTo(read, model[value].name) == value)
            return value;
    }
    return {};
}

/// Exporters' paths end alike all the time, so a value that has readers of its own counts only where a tool has
/// evidently given its whole scope the same prefix or suffix.
bool LostNames::isPlausible(std::string_view lost, const NameIndex::Suggestion& suggestion) const
{
    const Value& value = m_checker.model[suggestion.value];
    if (!suggestion.renamed || m_checker.names.readsOf(suggestion.value).empty())
        return true;
    const Scope& scope = m_checker.model[value.scope];
    return value.name.size() > lost.size()
        && 2 * m_index.namesWithAffixOf(value.name, lost) >= scope.inputs.size() + scope.nodes.size();
}

std::vector<LostNames::Candidate> LostNames::candidatesFor(ReadId id) const
{
    using Evidence = Candidate::Evidence;
    const Read& read = m_checker.names[id];
    const std::string_view lost = nameRead(m_checker.model, read);
    std::vector<Candidate> candidates;
    for (const NameIndex::Suggestion& suggestion : m_index.suggestionsFor(read)) {
        if (isPlausible(lost, suggestion))
            candidates.push_back({suggestion.value, suggestion.renamed ? Evidence::Renamed : Evidence::Slip});
    }
    std::ranges::stable_partition(
        candidates, [&](const Candidate& one) { return m_checker.names.readsOf(one.value).empty(); });
    if (const ValueId made = outputOfNamesake(read); made && (candidates.empty() || candidates.front().value != made))
        candidates = {{made, Evidence::Producer}};

    const Type wanted = wantedBy(id);
    const auto fits = [&](ValueId value) { return couldBe(m_checker.types[value].type, wanted); };
    std::erase_if(candidates, [&](const Candidate& one) { return !fits(one.value); });
    if (!candidates.empty() || !wanted.shape || m_unread.size() > mostUnread)
        return candidates;
    for (const ValueId value : m_unread) {
        if (m_checker.types[value].type.shape && fits(value)
            && m_index.visibleTo(read, m_checker.model[value].name) == value)
            candidates.push_back({value, Evidence::Unread});
    }
    candidates.resize(candidates.size() == 1 ? 1 : 0);
    return candidates;
}

} // namespace scopelens
