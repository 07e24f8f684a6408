#pragma once

#include "model/diff/change.h"
#include "model/diff/pairing.h"
#include "model/ir/id_map.h"
#include "model/report/report.h"

#include <deque>

namespace scopelens {

/// What is known of the model before, beyond the model itself.
struct PairingHints {
    const Fingerprints* earlier = nullptr; ///< Where its files have been written anew since it was read.
    ScopeId root = Model::main;            ///< The scope that the other model's main graph was made of.
    GroupId
        part; ///< The group of that scope that was taken, if not all of it was. Nothing outside it counts as removed.
    const IdMap* ids = nullptr; ///< Where the model after is a copy that Scopelens made, what went where.
    ExternalWeights external = ExternalWeights::Read;
};

/// Reads no more than the first bytes of any weight. Throws Cancelled.
std::shared_ptr<const Pairing> pairModels(
    Both<std::shared_ptr<const ResolvedModel>> models, const Progress& progress = {}, const PairingHints& hints = {});

enum class WeightDepth : std::uint8_t { TypesOnly, FirstBytes, Whole };

struct Comparison {
    std::shared_ptr<const Pairing> pairing;
    std::deque<Change> changes; ///< The gravest first.
    WeightDepth depth = WeightDepth::Whole;
    std::size_t notCompared = 0; ///< Pairs of tensors of which one cannot be read.
    Text whyNotCompared;         ///< For the first of them.
    QStringList sharedFiles;     ///< The files of external data that both models read.
    bool littleInCommon = false;

    Both<std::shared_ptr<const Report>> reports; ///< Null where the models were not checked.
    /// The errors and warnings that only one side has, the gravest first. Broken reads are among the changes instead.
    Both<std::vector<const Finding*>> loneFindings;
};

/// `reports` are those of the paired models. Only with them can a false declaration or a fault count as a change.
/// Throws Cancelled.
std::shared_ptr<const Comparison> compareModels(const std::shared_ptr<const Pairing>& pairing,
    WeightDepth depth = WeightDepth::Whole, const Progress& progress = {},
    const Both<std::shared_ptr<const Report>>& reports = {});

} // namespace scopelens
