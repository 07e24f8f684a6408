#include "model/inference/infer.h"

#include "model/inference/walk.h"
#include "model/inference/what_if.h"
#include "model/onnx/schemas.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens {
namespace {

using EntryIndex = Inference::EntryIndex;

/// What holds for both.
Type commonType(const Type& left, const Type& right)
{
    if (left.kind != right.kind || left.element != right.element)
        return {};
    Type type{.kind = left.kind, .element = left.element};
    if (left.shape && right.shape && left.shape->size() == right.shape->size()) {
        std::ranges::transform(*left.shape, *right.shape, std::back_inserter(type.shape.emplace()),
            [](const Dimension& one, const Dimension& other) { return one == other ? one : Dimension(); });
    }
    if (!left.contents.empty() && !right.contents.empty())
        type.contents = {commonType(left.contents[0], right.contents[0])};
    return type;
}

/// Gives each function, in the whole model's visit, what holds at all the calls that can run.
class CallJoiner {
public:
    CallJoiner(const Model& model, Inference& inference) : m_model(model), m_inference(inference) {}

    void run(bool complete)
    {
        Table<FunctionId, std::vector<const Inference::Visit*>> visitsOf(m_model.functions.size());
        for (const Inference::Visit& visit : std::span(m_inference.visits).subspan(1))
            visitsOf[visit.function].push_back(&visit);
        Inference::Visit& whole = m_inference.visits.front();
        for (std::vector<const Inference::Visit*> visits : visitsOf) {
            const auto isDead = [this](const Inference::Visit* visit) {
                return visit->unreachable.contains(m_model[visit->function].body);
            };
            if (!std::ranges::all_of(visits, isDead))
                std::erase_if(visits, isDead);
            if (visits.empty())
                continue;
            Inference::Visit all = *visits.front();
            for (const Inference::Visit* visit : std::span(visits).subspan(1))
                join(all, *visit);
            if (!complete)
                all = {.first = all.first, .entries = std::vector<EntryIndex>(all.entries.size())};
            std::ranges::copy(all.entries, whole.entries.begin() + all.first.index());
            whole.verdicts.merge(all.verdicts);
            whole.unreachable.merge(all.unreachable);
        }
    }

private:
    EntryIndex common(EntryIndex left, EntryIndex right)
    {
        if (left == right)
            return left;
        std::vector<Inference::Entry>& entries = m_inference.entries;
        const auto [found, isNew] = m_common.try_emplace({left, right}, left);
        if (!isNew)
            return found->second;
        Inference::Entry both{commonType(entries[left].type, entries[right].type),
            entries[left].value == entries[right].value ? entries[left].value : SmallValue(),
            std::max(entries[left].certainty, entries[right].certainty),
            entries[left].lacksRule || entries[right].lacksRule};
        if (both != entries[left]) {
            found->second = static_cast<EntryIndex>(entries.size());
            entries.push_back(std::move(both));
        }
        return found->second;
    }

    void join(Inference::Visit& all, const Inference::Visit& more)
    {
        for (std::size_t index = 0; index < all.entries.size(); ++index)
            all.entries[index] = common(all.entries[index], more.entries[index]);
        std::erase_if(all.unreachable, [&](ScopeId scope) { return !more.unreachable.contains(scope); });
        for (const auto& [owner, verdict] : more.verdicts)
            join(all.verdicts.try_emplace(owner, verdict).first->second, verdict);
    }

    void join(Inference::Verdict& all, const Inference::Verdict& more)
    {
        all.dependsOn = std::max(all.dependsOn, more.dependsOn);
        all.taken = all.taken == more.taken ? all.taken : ScopeId();
        all.iterations = all.iterations == more.iterations ? all.iterations : Dimension();
        std::ranges::copy_if(more.equalDimensions, std::back_inserter(all.equalDimensions),
            [&](const std::string& name) { return !contains(all.equalDimensions, name); });
        all.carried.resize(std::min(all.carried.size(), more.carried.size()));
        for (std::size_t index = 0; index < all.carried.size(); ++index) {
            Inference::Carried& carried = all.carried[index];
            const Inference::Carried& other = more.carried[index];
            std::vector<int> axes;
            std::ranges::set_union(carried.changingAxes, other.changingAxes, std::back_inserter(axes));
            carried = {carried.input, common(carried.initial, other.initial), common(carried.in, other.in),
                common(carried.out, other.out), common(carried.second, other.second), axes,
                carried.changesRank || other.changesRank, carried.certain && other.certain};
        }
    }

    const Model& m_model;
    Inference& m_inference;
    std::map<std::pair<EntryIndex, EntryIndex>, EntryIndex> m_common;
};

/// A node is met at every call and in every pass over a loop. Its first fault of each kind will do.
void dropRepeatedFaults(const Model& model, Inference& inference)
{
    std::map<std::tuple<NodeId, Violation::Kind, int, std::string>, std::set<NodeId>> callsOf;
    const auto key = [](const Inference::Fault& fault) {
        return std::tuple(fault.node, fault.violation.kind, fault.violation.slot, fault.violation.subject);
    };
    std::erase_if(inference.faults, [&](const Inference::Fault& fault) {
        const auto [calls, isNew] = callsOf.try_emplace(key(fault));
        calls->second.insert(fault.calls.begin(), fault.calls.end());
        return !isNew;
    });
    for (Inference::Fault& fault : inference.faults) {
        const std::set<NodeId>& failing = callsOf[key(fault)];
        fault.atEveryCall = std::ranges::all_of(fault.calls, [&](NodeId call) {
            return std::ranges::all_of(
                model[model[call].callee].calls, [&](NodeId other) { return failing.contains(other); });
        });
    }
}

/// Only what ONNX's own inference meets makes the checker and the runtimes refuse a model. Such faults are rare, so
/// they can afford a second walk.
void markWhatOnnxMeets(Inference& inference, const inference::Rewalk& walk)
{
    const auto isOfShapes = [](const Inference::Fault& fault) {
        return fault.violation.kind == Violation::Kind::Shapes;
    };
    if (std::ranges::none_of(inference.faults, isOfShapes) && inference.contradictions.empty())
        return;
    const Inference plain = walk({.onnxOnly = true});
    const auto nodes = transformed<std::set<NodeId>>(plain.faults, &Inference::Fault::node);
    for (Inference::Fault& fault : inference.faults)
        fault.refused = !isOfShapes(fault) || nodes.contains(fault.node);
    std::erase_if(inference.faults, [](const Inference::Fault& fault) { return !fault.refused && !fault.failsRuns; });
    for (Inference::Contradiction& contradiction : inference.contradictions)
        contradiction.refused =
            std::ranges::binary_search(plain.contradictions, contradiction.value, {}, &Inference::Contradiction::value);
}

QStringList newerThanLinked(const Model& model)
{
    std::map<std::string, std::int64_t> versions;
    const auto note = [&](const std::vector<OpsetImport>& opsets) {
        for (const auto& [domain, version] : opsets)
            versions[domain] = std::max(versions[domain], version);
    };
    note(model.opsets);
    for (const Function& function : model.functions)
        note(function.opsets);

    QStringList newer;
    if (model.irVersion > onnxIrVersion())
        newer.append(QStringLiteral("IR version %1").arg(model.irVersion));
    for (const auto& [domain, version] : versions) {
        if (version > highestOpset(domain).value_or(version))
            newer.append("opset " + QString::number(version) + (domain.empty() ? "" : " of " + plainText(domain)));
    }
    return newer;
}

} // namespace

Inference infer(const ResolvedModel& resolved, const Types& declared, const AssumedInputs& assumed,
    const RuleOptions& options, const Progress& progress)
{
    OperatorRules rules(resolved.model, options, progress);
    inference::Walk walk(resolved, declared, assumed, rules, progress);
    Inference inference = walk.run();
    const inference::Rewalk again = [&](const inference::WalkOptions& variant) {
        const AssumedInputs none;
        return inference::Walk(resolved, declared, variant.onnxOnly ? none : assumed, rules, progress, variant).run();
    };
    inference::findEqualDimensions(inference, inference::sharedDimensionNames(resolved.model, assumed), again);
    inference::findRetypings(inference, resolved, again);
    CallJoiner(resolved.model, inference).run(!walk.skippedCall());
    markWhatOnnxMeets(inference, again);
    dropRepeatedFaults(resolved.model, inference);

    if (!rules.failure().empty()) {
        inference.notices.append(QStringLiteral("The helper for type inference %1, so some operators are not checked, "
                                                "and some values have only the types that the file declares.")
                .arg(plainText(rules.failure())));
    }
    if (const QStringList newer = newerThanLinked(resolved.model); !newer.isEmpty()) {
        inference.notices.append(
            QStringLiteral("The model (%1) is newer than the ONNX %2 in use, so some types may stay unknown.")
                .arg(newer.join(", "), plainText(onnxVersion())));
    }
    return inference;
}

} // namespace scopelens
