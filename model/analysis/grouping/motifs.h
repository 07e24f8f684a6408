#pragma once

#include "model/ir/model.h"

#include <map>
#include <unordered_map>

namespace scopelens {

class Names;

namespace grouping {

/// What some nodes do together, in a few words.
struct Work {
    std::string main; ///< Empty where no motif is found among them.
    std::string more;
    OperatorCategory category = OperatorCategory::Other;

    std::string text() const { return more.empty() ? main : main + " + " + more; }
};

/// Finds the motifs of neural networks: attention, MLPs, norms, gates and skip connections. Each is
/// matched backwards from its last node, over a bounded number of steps, and only by how the nodes are wired.
class Motifs {
public:
    Motifs(const Model& model, const Names& names);

    /// The nodes are in an order that can run.
    Work describe(std::span<const NodeId> all) const;
    /// The first node of the motif that ends here; none where none does.
    NodeId startOf(NodeId last) const;
    /// The module that the names of all their weights begin with, such as "encoder.layer1"; else empty.
    std::string_view sharedWeightPrefix(std::span<const NodeId> nodes) const;

private:
    enum class Motif : std::uint8_t { None, Attention, Mlp, LayerNorm, RmsNorm, SqueezeExcite, Residual, Embedding };
    struct Match {
        Motif motif = Motif::None;
        std::vector<NodeId> parts; ///< Its layers, which need no mention of their own, or else its first node.
    };
    /// The nearest layers before a node, with what lies on the way from them.
    struct Upstream {
        std::vector<NodeId> layers;
        std::vector<NodeId> between;
    };

    void addInner(NodeId owner, std::map<Motif, std::size_t>& counts, std::vector<NodeId>& leads) const;
    NodeId producer(NodeId node, std::size_t slot) const;
    ValueId weightOf(NodeId node) const;
    Upstream upstreamOf(NodeId node) const;
    Match matchAt(NodeId id) const;
    Match matchProduct(NodeId id) const;
    Match matchNorm(NodeId root) const;
    Match matchGate(NodeId product) const;
    Match matchSkip(NodeId sum) const;
    std::string convolutions(const std::vector<NodeId>& convs) const;
    std::string products(const std::vector<NodeId>& nodes) const;

    const Model& m_model;
    const Names& m_names;
    bool m_isSorted;
    std::unordered_map<NodeId, Match> m_matches;
    Table<NodeId, bool> m_tells; ///< Whether a description can depend on the node.
};

} // namespace grouping
} // namespace scopelens
