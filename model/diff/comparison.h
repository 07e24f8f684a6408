#pragma once

#include "model/diff/change.h"
#include "model/diff/pairing.h"

namespace scopelens {

/// What is known of the model before, beyond the model itself.
struct PairingHints {
    const Fingerprints* earlier = nullptr; ///< Where its files have been written anew since it was read.
    ScopeId root = Model::main;            ///< The scope that the other model's main graph was made of.
    GroupId part; ///< Of that scope, if not all of it was taken. What lies outside it is then not removed.
};

/// Reads no more than the first bytes of any weight. Throws Cancelled.
std::shared_ptr<const Pairing> pairModels(
    Both<std::shared_ptr<const ResolvedModel>> models, const Progress& progress = {}, const PairingHints& hints = {});

enum class WeightDepth : std::uint8_t { FirstBytes, Whole };

struct Comparison {
    std::shared_ptr<const Pairing> pairing;
    std::vector<Change> changes; ///< The gravest first.
    WeightDepth depth = WeightDepth::Whole;
    std::size_t notCompared = 0; ///< Pairs of tensors of which one cannot be read.
    QString whyNotCompared;      ///< For the first of them.
    bool littleInCommon = false;
};

/// Throws Cancelled.
std::shared_ptr<const Comparison> compareModels(const std::shared_ptr<const Pairing>& pairing,
    WeightDepth depth = WeightDepth::Whole, const Progress& progress = {});

/// The errors and warnings of the model after that the model before lacks, without those of broken reads.
std::vector<const Finding*> newFindings(const Pairing& pairing, Both<std::span<const Finding>> findings);

} // namespace scopelens
