#include "model/profile/profile.h"

#include "model/profile/attribution.h"
#include "model/support/plain_text.h"

#include <QFileInfo>

#include <algorithm>

namespace scopelens {
namespace {

/// A body has not run if its parent has not, or if every pass through its owner is known to have gone elsewhere.
void settleIdleScopes(const Model& model, const Attribution& attribution, Profile& profile)
{
    const auto isIdle = [&](ScopeId id) {
        const Scope& scope = model[id];
        if (scope.kind == ScopeKind::Function)
            return std::ranges::all_of(
                model[scope.function].calls, [&](NodeId call) { return profile.neverRan(model[call].scope); });
        if (!scope.owner)
            return false;
        const auto hasRun = [&](ScopeId body) { return profile.scopes[body].runs > 0U; };
        return profile.neverRan(scope.parent)
            || (!attribution.undecided.contains(scope.owner)
                && (profile.nodes[scope.owner].runs > 0
                    || (model[scope.owner].is("If") && std::ranges::any_of(model[scope.owner].bodies, hasRun))));
    };
    for (bool changed = true; std::exchange(changed, false);) {
        for (const ScopeId id : model.scopes.ids()) {
            if (!profile.scopes[id].runs && isIdle(id)) {
                profile.scopes[id].runs = 0;
                changed = true;
            }
        }
    }
}

void addUpGroups(const ResolvedModel& resolved, Profile& profile)
{
    profile.groups = Table<GroupId, Microseconds>(resolved.groups.size(), 0);
    for (const NodeId node : resolved.model.nodes.ids()) {
        for (GroupId group = resolved.groups.of(node); group; group = resolved.groups[group].parent)
            profile.groups[group] += profile.nodes[node].total;
    }
}

/// Exporters name nodes alike, so any two models have some in common.
void requireSameModel(const Model& model, const Attribution& attribution, const Profile& profile)
{
    constexpr std::size_t fewestToMiss = 40;
    constexpr std::size_t mostShrinking = 8;
    const ProfileEvents& events = profile.events();
    const auto refuse = [&](const QString& why) {
        return Error(Error::Code::Profile,
            "This is not a profile of " + QFileInfo(plainText(model.path)).fileName() + ": " + why
                + ". Open the model that was run.",
            events.path);
    };
    const std::size_t fitting = attribution.fitting.size();
    if (2 * fitting < attribution.kernels.size() || fitting == 0)
        throw refuse(QStringLiteral("%1 of its %2 %3 in the model")
                .arg(fitting == 0 ? "none" : "only " + grouped(fitting), counted(attribution.kernels.size(), "node"),
                    fitting > 1 ? "are" : "is"));
    const auto inMain = static_cast<std::size_t>(std::ranges::count_if(
        model[Model::main].nodes, [&](NodeId node) { return !model[node].is("Constant") && !model[node].callee; }));
    if (profile.runs > 0 && inMain >= fewestToMiss && mostShrinking * attribution.kernels.size() < inMain)
        throw refuse(
            "it has " + counted(attribution.kernels.size(), "node") + ", and the main graph " + grouped(inMain));
}

} // namespace

std::shared_ptr<const Profile> applyProfile(
    const ResolvedModel& resolved, const Inference& inference, const ProfileChoice& choice, const Progress& progress)
{
    const auto profile = std::make_shared<Profile>(Profile{.choice = choice,
        .nodes = Table<NodeId, Profile::OfNode>(resolved.model.nodes.size()),
        .scopes = Table<ScopeId, Profile::OfScope>(resolved.model.scopes.size())});
    profile->choice.skipFirstRun = choice.skipFirstRun && choice.events->runs > 1;
    profile->runs = choice.events->runs - (profile->choice.skipFirstRun ? 1 : 0);
    const Attribution attribution = attributeEvents(resolved, inference, *profile, progress);
    requireSameModel(resolved.model, attribution, *profile);
    settleIdleScopes(resolved.model, attribution, *profile);
    addUpGroups(resolved, *profile);
    std::ranges::stable_sort(profile->unmatched, std::greater(), &Profile::Unmatched::self);
    return profile;
}

} // namespace scopelens
