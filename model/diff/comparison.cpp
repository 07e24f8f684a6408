#include "model/diff/comparison.h"

#include "model/analysis/names/weights.h"
#include "model/diff/change_log.h"
#include "model/diff/matchers.h"
#include "model/onnx/tensors/external_data.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <map>

namespace scopelens {
namespace {

/// One node in place of one is that node with another operator.
bool pairSingleReplacements(Pairing& pairing)
{
    bool any = false;
    for (const auto& [nodes, result] : pairing.replacements) {
        if (nodes[Before].size() != 1 || nodes[After].size() != 1)
            continue;
        const Both<NodeId> pair{nodes[Before][0], nodes[After][0]};
        pairing.nodes.pair(pair);
        for (const Both<ValueId>& outputs : alignedOutputs(pairing, pair)) {
            if (pairing.values.areFree(outputs))
                pairing.values.pair(outputs);
        }
        any = true;
    }
    return any;
}

/// Any two models share a few Adds and Reshapes by chance. So a node counts only where it also reads what its partner
/// reads, or is part of a replacement whose result has kept its name.
bool haveLittleInCommon(const Pairing& pairing)
{
    constexpr double leastShare = 0.3;
    constexpr std::size_t fewestNodes = 8;
    Both<std::size_t> common{};
    for (const Both<NodeId>& nodes : pairing.nodes.all()) {
        const Node& node = pairing.model(Before)[nodes[Before]];
        const auto agree = [&](Both<ReadId> reads) {
            const ValueId value = pairing.valueRead(Before, reads[Before]);
            return value && !pairing.model(Before)[value].tensor
                && pairing.values.of(Before, value) == pairing.valueRead(After, reads[After]);
        };
        const Node& partner = pairing.model(After)[nodes[After]];
        if (!isStoredByNode(pairing.model(Before), node) && node.opType == partner.opType
            && ((!node.name.empty() && node.name == partner.name)
                || std::ranges::any_of(alignedInputs(pairing, nodes), agree)))
            common = {common[Before] + 1, common[After] + 1};
    }
    for (const auto& [nodes, result] : pairing.replacements) {
        if (pairing.model(Before)[result[Before]].name == pairing.model(After)[result[After]].name
            && std::min(nodes[Before].size(), nodes[After].size()) < fewestNodes)
            common = {common[Before] + nodes[Before].size(), common[After] + nodes[After].size()};
    }
    const auto counts = forBoth([&](Side side) {
        const Model& model = pairing.model(side);
        return static_cast<std::size_t>(
            std::ranges::count_if(model.nodes, [&](const Node& node) { return !isStoredByNode(model, node); }));
    });
    return std::ranges::max(counts) >= fewestNodes && std::ranges::all_of(bothSides, [&](Side side) {
        return static_cast<double>(common[side])
            < leastShare * static_cast<double>(std::max(counts[side], fewestNodes));
    });
}

bool isInPart(const Pairing& pairing, const Place& place)
{
    const Groups& groups = pairing.resolved[Before]->groups;
    const NodeId node = readerIn(pairing.model(Before), {place.scope, place.node}, groups[pairing.part].scope);
    return groups.contains(pairing.part, groups.of(node));
}

/// The tensors that a comparison of the structure leaves out. Small integers and Constants are shapes, axes and the
/// like.
Table<TensorId, bool> weightsOf(const Model& model)
{
    Table<TensorId, bool> weights;
    for (const TensorRef& tensor : model.tensors)
        weights.add(tensor.external.has_value());
    for (const ValueId id : model.values.ids()) {
        if (const TensorId tensor = model[id].tensor;
            tensor && (isWeight(model, id) || (!model[id].node && isFloat(model[tensor].type.element))))
            weights[tensor] = true;
    }
    return weights;
}

QStringList sharedFilesOf(const Pairing& pairing)
{
    QStringList shared;
    // A model and its unsaved copy or its earlier version have one path, and share as a matter of course.
    if (pairing.model(Before).path == pairing.model(After).path)
        return shared;
    const auto files = forBoth([&](Side side) { return externalPaths(pairing.model(side)); });
    for (const std::filesystem::path& file : files[Before]) {
        const auto isSame = [&](const std::filesystem::path& other) {
            std::error_code ignored;
            return other.filename() == file.filename() && std::filesystem::equivalent(file, other, ignored);
        };
        if (std::ranges::any_of(files[After], isSame))
            shared.append(plainText(file.filename().string()));
    }
    return shared;
}

/// Reads two tensors only where their fingerprints leave a doubt, and counts those that it cannot read.
class TensorJudge {
public:
    TensorJudge(Comparison& comparison, const Progress& progress)
        : m_comparison(comparison), m_pairing(*comparison.pairing),
          m_comparer({&m_pairing.model(Before), &m_pairing.model(After)}, progress),
          m_weights(forBoth([this](Side side) { return weightsOf(m_pairing.model(side)); }))
    {}

    TensorDifference operator()(Both<TensorId> tensors)
    {
        if (m_comparison.depth == WeightDepth::TypesOnly
            && (m_weights[Before][tensors[Before]] || m_weights[After][tensors[After]]))
            return {.differs =
                        m_pairing.model(Before)[tensors[Before]].type != m_pairing.model(After)[tensors[After]].type};
        const Fingerprint& before = m_pairing.fingerprints[Before][tensors[Before]];
        const bool startsDiffer = before.digest != m_pairing.fingerprints[After][tensors[After]].digest;
        if (m_comparison.depth == WeightDepth::FirstBytes
            || (!startsDiffer && before.covers == Fingerprint::Covers::All))
            return {.differs = startsDiffer};
        const auto [entry, isNew] = m_known.try_emplace(tensors);
        TensorDifference& difference = entry->second;
        if (!isNew)
            return difference;
        if (m_pairing.beforeIsOverwritten && m_pairing.model(Before)[tensors[Before]].external)
            difference.whyNotCompared = "The files of external data may have been written anew.";
        else
            difference = m_comparer.compare(tensors);
        difference.differs = difference.differs || startsDiffer;
        if (!difference.differs && !difference.whyNotCompared.isEmpty() && m_comparison.notCompared++ == 0)
            m_comparison.whyNotCompared =
                m_pairing.beforeIsOverwritten ? "The earlier version has been overwritten." : difference.whyNotCompared;
        return difference;
    }

private:
    Comparison& m_comparison;
    const Pairing& m_pairing;
    TensorComparer m_comparer;
    Both<Table<TensorId, bool>> m_weights;
    std::map<Both<TensorId>, TensorDifference> m_known;
};

} // namespace

std::shared_ptr<const Pairing> pairModels(
    Both<std::shared_ptr<const ResolvedModel>> models, const Progress& progress, const PairingHints& hints)
{
    const Fingerprints* earlier = hints.earlier;
    auto pairing = std::make_shared<Pairing>(std::move(models));
    pairing->roots[Before] = hints.root;
    pairing->part = hints.part;
    pairing->beforeIsOverwritten = earlier != nullptr;
    pairing->fingerprints = forBothAtOnce([&](Side side) {
        return side == Before && earlier ? *earlier : fingerprintsOf(pairing->model(side), hints.external, progress);
    });
    levelFingerprints({&pairing->model(Before), &pairing->model(After)}, pairing->fingerprints);
    const auto signatures = signaturesOf(*pairing, progress);
    matchNodes(*pairing, signatures, hints.ids, progress);
    matchValues(*pairing);
    pairing->setReplacements(findReplacements(*pairing, signatures));
    progress.checkpoint();
    if (pairSingleReplacements(*pairing)) {
        matchValues(*pairing);
        pairing->setReplacements(findReplacements(*pairing, signatures));
    }
    return pairing;
}

std::shared_ptr<const Comparison> compareModels(const std::shared_ptr<const Pairing>& pairing, WeightDepth depth,
    const Progress& progress, const Both<std::shared_ptr<const Report>>& reports)
{
    auto comparison = std::make_shared<Comparison>(Comparison{.pairing = pairing,
        .depth = depth,
        .sharedFiles = depth == WeightDepth::TypesOnly ? QStringList() : sharedFilesOf(*pairing),
        .littleInCommon = pairing->roots[Before] == Model::main && !pairing->part && haveLittleInCommon(*pairing),
        .reports = reports});
    // Renames can be as many as the nodes, so they are found beside the rest. They come last.
    ChangeLog renames(*pairing, {});
    auto renaming = inBackground([&] { findRenames(renames); });
    TensorJudge judge(*comparison, progress);
    ChangeLog log(*pairing, std::ref(judge));
    if (reports[Before] && reports[After]) {
        for (const Side side : bothSides) {
            log.misdeclared[side] = misdeclaredValues(*reports[side]);
            comparison->loneFindings[side] =
                loneFindings(*pairing, side, {reports[Before].get(), reports[After].get()});
        }
    }
    for (const auto find :
        {findReadChanges, findBorderChanges, findScopeChanges, findNodeChanges, findWeightChanges, findModelChanges}) {
        progress.checkpoint();
        find(log);
    }
    if (reports[Before] && reports[After])
        findPrecisionChanges(log, {reports[Before].get(), reports[After].get()});
    renaming.get();
    if (renames.changes.empty())
        findFaultChanges(log, comparison->loneFindings, depth == WeightDepth::Whole && comparison->notCompared == 0);
    if (pairing->roots[Before] != Model::main || pairing->part)
        comparison->loneFindings[Before].clear(); // They were left behind, and not mended.
    std::erase_if(log.changes, [&](const Change& change) {
        const std::optional<Place>& before = change.places[Before];
        return pairing->part && before && !change.places[After] && !isInPart(*pairing, *before);
    });
    std::ranges::stable_sort(log.changes, {}, &Change::rank);
    comparison->changes = std::move(renames.changes);
    std::ranges::move(log.changes | std::views::reverse, std::front_inserter(comparison->changes));
    return comparison;
}

} // namespace scopelens
