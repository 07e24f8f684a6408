#include "views/diagram/compose/families.h"

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/calls.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <map>

namespace scopelens::compose {
namespace {

/// Up to this many pills stand side by side.
constexpr std::size_t mostLoosePills = 7;
constexpr std::size_t mostSlotsOfBody = 12;
constexpr std::size_t smallestFamily = 4;
constexpr std::size_t shortestStem = 3;

std::string_view firstWordOf(std::string_view name)
{
    return name.substr(0, name.find_first_of("0123456789._/", 1));
}

} // namespace

struct Families::Member {
    std::string_view name;
    const Type* type = nullptr;
};

Families::Families(const ResolvedModel& resolved)
{
    findWeightParameters(resolved);
    const Model& model = resolved.model;
    for (const ScopeId id : model.scopes.ids()) {
        const Scope& scope = model[id];
        // The few values that a loop carries each have a line, whatever their types.
        if (scope.owner && std::max(scope.inputs.size(), scope.outputs.size()) <= mostSlotsOfBody)
            continue;
        std::vector<ValueId> inputs;
        std::vector<Member> members;
        FamilyId weights;
        for (const ValueId input : scope.inputs) {
            if (isWeightParameter(input) || model[input].tensor) {
                m_ofInput[input] = weights ? weights : weights = m_families.add({.noun = "weight"});
            } else {
                inputs.push_back(input);
                members.push_back({model[input].name, &model[input].declared});
            }
        }
        std::size_t index = 0;
        for (const FamilyId family : gather(members, "input"))
            m_ofInput[inputs[index++]] = family;

        members.clear();
        for (const ValueInfo& output : scope.outputs)
            members.push_back({output.name, &output.type});
        index = 0;
        for (const FamilyId family : gather(members, "output"))
            m_ofOutput[resolved.names.output(id, index++)] = family;
    }
}

void Families::findWeightParameters(const ResolvedModel& resolved)
{
    const Model& model = resolved.model;
    const std::vector<FunctionId> functions = calleesFirst(model);
    for (const FunctionId id : functions | std::views::reverse) {
        const Function& function = model[id];
        const std::vector<ValueId>& inputs = model[function.body].inputs;
        for (std::size_t slot = 0; slot < inputs.size() && !function.calls.empty(); ++slot) {
            const auto passesWeight = [&](NodeId call) {
                const ValueId value = resolved.names.operand(call, slot);
                return value && (isConstant(model, value) || isWeightParameter(value));
            };
            if (std::ranges::all_of(function.calls, passesWeight))
                m_weightParameters.insert(inputs[slot]);
        }
    }
}

std::vector<FamilyId> Families::gather(const std::vector<Member>& members, const char* noun)
{
    if (members.size() <= mostLoosePills)
        return {};
    std::vector<FamilyId> families(members.size());
    const auto add = [&](std::span<const std::size_t> indices) {
        std::string_view stem = members[indices.front()].name;
        stem = stem.substr(0, stem.find_first_of("0123456789"));
        for (const std::size_t index : indices)
            stem = {stem.begin(), std::ranges::mismatch(stem, members[index].name).in1};
        const FamilyId family = m_families.add({stem.size() < shortestStem ? QString() : plainText(stem), noun});
        for (const std::size_t index : indices)
            families[index] = family;
    };

    // By type first, which also works where names say nothing.
    std::map<std::pair<ElementType, std::size_t>, std::vector<std::size_t>> byType;
    for (std::size_t index = 0; index < members.size(); ++index) {
        const Type& type = *members[index].type;
        byType[{type.element, type.shape ? type.shape->size() : SIZE_MAX}].push_back(index);
    }
    for (auto& [type, alike] : byType) {
        std::map<std::string_view, std::vector<std::size_t>> byWord;
        for (const std::size_t index : alike)
            byWord[firstWordOf(members[index].name)].push_back(index);
        const auto& [word, commonest] =
            *std::ranges::max_element(byWord, {}, [](const auto& entry) { return entry.second.size(); });
        const bool byName =
            word.size() >= shortestStem && 2 * commonest.size() >= alike.size() && commonest.size() >= smallestFamily;
        if (byName || alike.size() > smallestFamily)
            add(byName ? commonest : alike);
    }

    std::vector<std::size_t> loose;
    for (std::size_t index = 0; index < members.size(); ++index) {
        if (!families[index])
            loose.push_back(index);
    }
    if (loose.size() > mostLoosePills)
        add(std::span(loose).subspan(smallestFamily));
    return families;
}

QString Families::titleOf(FamilyId id, std::size_t count) const
{
    constexpr qsizetype longestStem = 24;
    const Family& family = m_families[id];
    return family.stem.isEmpty() || family.stem.size() > longestStem ? counted(count, family.noun)
                                                                     : family.stem + "* ×" + grouped(count);
}

} // namespace scopelens::compose
