#include "model/analysis/grouping/motifs.h"

#include "model/analysis/names/names.h"

#include <algorithm>
#include <set>

namespace scopelens::grouping {
namespace {

using Category = OperatorCategory;

/// How many nodes a match may look at. It keeps the work linear.
constexpr std::size_t longestWay = 24;
constexpr std::size_t longestSkip = 160;

std::vector<std::int64_t> sizesOf(const Model& model, ValueId weight)
{
    const auto sizeOf = [](const Dimension& dimension) { return dimension.size.value_or(0); };
    return weight ? transformed(model[model[weight].tensor].type.dimensions(), sizeOf) : std::vector<std::int64_t>();
}

} // namespace

Motifs::Motifs(const Model& model, const Names& names)
    : m_model(model), m_names(names), m_isSorted(std::ranges::none_of(names.reads(), &Read::late)),
      m_tells(model.nodes.size())
{
    for (const NodeId id : model.nodes.ids()) {
        const Node& node = model[id];
        Match match = node.callee ? Match() : matchAt(id);
        for (const NodeId part : match.parts)
            m_tells[part] = true;
        if (match.motif != Motif::None || node.callee || !node.bodies.empty() || node.info.isLayer()
            || node.is("Softmax"))
            m_tells[id] = true;
        if (match.motif != Motif::None)
            m_matches.emplace(id, std::move(match));
    }
}

NodeId Motifs::startOf(NodeId last) const
{
    const Match* match = findIn(m_matches, last);
    return !match || match->parts.empty() || match->motif == Motif::Residual ? NodeId() : match->parts.front();
}

/// None where no node of this scope computes the operand.
NodeId Motifs::producer(NodeId node, std::size_t slot) const
{
    if (!node || slot >= m_model[node].inputs.size())
        return {};
    const Read& read = m_names[m_names.input(node, slot)];
    return read.value && !read.captured() && !m_model[read.value].tensor ? m_model[read.value].node : NodeId();
}

/// The first stored operand with several axes, also behind a Cast or a DequantizeLinear.
ValueId Motifs::weightOf(NodeId node) const
{
    for (std::size_t slot = 0; slot < m_model[node].inputs.size(); ++slot) {
        ValueId value = m_names.operand(node, slot);
        if (const NodeId maker = producer(node, slot); maker && !m_model[maker].inputs.empty()
            && (m_model[maker].is("Cast") || m_model[maker].is("Identity") || m_model[maker].is("DequantizeLinear")))
            value = m_names.operand(maker, 0);
        if (value && m_model[value].tensor && sizesOf(m_model, value).size() > 1)
            return value;
    }
    return {};
}

Motifs::Upstream Motifs::upstreamOf(NodeId node) const
{
    Upstream found;
    const auto visit = [&](NodeId reader) {
        const std::size_t operands = m_model[reader].has(Trait::TakesShape) ? 1 : m_model[reader].inputs.size();
        for (std::size_t slot = 0; slot < std::min(operands, longestWay); ++slot) {
            const NodeId maker = producer(reader, slot);
            if (!maker || m_model[maker].has(Trait::ReadsOnlyShape))
                continue;
            std::vector<NodeId>& list = m_model[maker].info.isLayer() ? found.layers : found.between;
            if (!contains(list, maker))
                list.push_back(maker);
        }
    };
    visit(node);
    for (std::size_t next = 0; next < std::min(found.between.size(), longestWay); ++next)
        visit(found.between[next]);
    return found;
}

Motifs::Match Motifs::matchAt(NodeId id) const
{
    const Node& node = m_model[id];
    if (node.info.category == Category::Attention)
        return {Motif::Attention};
    if (node.info.category == Category::Linear)
        return matchProduct(id);
    if (node.opType.ends_with("SimplifiedLayerNormalization") || node.is("RMSNormalization"))
        return {Motif::RmsNorm};
    if (node.opType.ends_with("LayerNormalization"))
        return {Motif::LayerNorm};
    if (node.is("Sqrt"))
        return matchNorm(id);
    if (node.is("Gather") && !producer(id, 0) && weightOf(id)
        && isFloat(m_model[m_model[weightOf(id)].tensor].type.element))
        return {Motif::Embedding};
    return node.is("Mul") ? matchGate(id) : node.is("Add") ? matchSkip(id) : Match();
}

/// MatMul, Softmax, MatMul is attention, and two products around another activation are an MLP.
Motifs::Match Motifs::matchProduct(NodeId id) const
{
    constexpr int mostHandOvers = 4;
    NodeId before = producer(id, 0);
    for (int step = 0; step < mostHandOvers && before && !m_model[before].info.isLayer()
        && m_model[before].info.category != Category::Activation;
        ++step) {
        // A gate or a mask may be either operand.
        const NodeId second = producer(before, m_model[before].is("Where") ? 2 : 1);
        const bool takesSecond =
            second && (m_model[before].is("Where") || m_model[second].info.category == Category::Activation);
        before = takesSecond ? second : m_model[before].is("Add") && second ? NodeId() : producer(before, 0);
    }
    if (!before || m_model[before].info.category != Category::Activation) {
        // Gelu, spelt out, has its activation on a side branch.
        const Upstream way = upstreamOf(id);
        const auto erf = std::ranges::find_if(
            way.between, [&](NodeId node) { return m_model[node].is("Erf") || m_model[node].is("Tanh"); });
        if (erf == way.between.end() || way.layers.size() != 1)
            return {};
        before = *erf;
    }
    std::vector<NodeId> layers = upstreamOf(before).layers;
    if (layers.empty() || m_model[layers.front()].info.category != Category::Linear)
        return {};
    const bool attends = m_model[before].is("Softmax");
    if (attends && (weightOf(id) || weightOf(layers.front())))
        return {};
    layers = attends ? std::vector{layers.front()} : upstreamOf(id).layers;
    layers.push_back(id);
    return {attends ? Motif::Attention : Motif::Mlp, layers};
}

/// The root of a mean of squares. A layer norm takes the mean away first.
Motifs::Match Motifs::matchNorm(NodeId root) const
{
    const auto is = [&](NodeId node, std::string_view op) { return node && m_model[node].is(op); };
    const NodeId mean = is(producer(root, 0), "Add") ? producer(producer(root, 0), 0) : producer(root, 0);
    const NodeId square = is(mean, "ReduceMean") ? producer(mean, 0) : NodeId();
    if (!is(square, "Pow")
        && !(is(square, "Mul") && m_model[square].inputs.size() == 2
            && m_model[square].inputs[0] == m_model[square].inputs[1]))
        return {};
    const NodeId centred = is(producer(square, 0), "Cast") ? producer(producer(square, 0), 0) : producer(square, 0);
    return {is(centred, "Sub") && is(producer(centred, 1), "ReduceMean") ? Motif::LayerNorm : Motif::RmsNorm, {square}};
}

/// A pool, two layers and a sigmoid, whose result scales what was pooled.
Motifs::Match Motifs::matchGate(NodeId product) const
{
    for (const std::size_t slot : {0U, 1U}) {
        const NodeId gate = producer(product, slot);
        if (!gate || !m_model[gate].opType.ends_with("Sigmoid") || producer(gate, 0) == producer(product, 1 - slot))
            continue;
        const std::vector<NodeId> second = upstreamOf(gate).layers;
        const std::vector<NodeId> first =
            second.size() == 1 ? upstreamOf(second.front()).layers : std::vector<NodeId>();
        const NodeId pool = first.size() == 1 ? producer(first.front(), 0) : NodeId();
        if (pool && m_model[pool].info.category == Category::Pooling
            && producer(pool, 0) == producer(product, 1 - slot))
            return {Motif::SqueezeExcite, {first.front(), second.front()}};
    }
    return {};
}

/// A sum of a value and of what layers have made of that value.
Motifs::Match Motifs::matchSkip(NodeId sum) const
{
    for (const std::size_t slot : {0U, 1U}) {
        const NodeId last = m_model[sum].inputs.size() == 2 ? producer(sum, 1 - slot) : NodeId();
        const ValueId skipped = last ? m_names.operand(sum, slot) : ValueId();
        if (!skipped || m_model[skipped].tensor)
            continue;
        // Along first operands, which is where the data goes.
        bool hasLayer = false;
        NodeId node = last;
        // Nothing that runs before a value is made can read it.
        const NodeId source = m_isSorted ? producer(sum, slot) : NodeId();
        for (std::size_t step = 0; node && step < longestSkip && !m_model[node].inputs.empty(); ++step) {
            if (source && node <= source)
                break;
            hasLayer = hasLayer || m_model[node].info.isLayer();
            if (hasLayer && m_names.operand(node, 0) == skipped)
                return {Motif::Residual, {node}};
            node = producer(node, 0) ? producer(node, 0) : producer(node, 1);
        }
    }
    return {};
}

/// Such as "Conv 3×3 /2, 16 → 32", or "3 Convs 5×5, 16 → 88 → 16".
std::string Motifs::convolutions(const std::vector<NodeId>& convs) const
{
    constexpr std::size_t mostWithKernel = 3;
    std::string text =
        convs.size() == 1 ? std::string(m_model[convs.front()].opType) : std::to_string(convs.size()) + " Convs";
    std::vector<std::int64_t> channels;
    std::vector<std::int64_t> kernel;
    std::set<std::vector<std::int64_t>> kernels;
    std::int64_t stride = 1;
    bool isChain = true;
    for (std::size_t index = 0; index < convs.size(); ++index) {
        const Node& conv = m_model[convs[index]];
        const std::vector<std::int64_t> sizes = sizesOf(m_model, weightOf(convs[index]));
        const std::int64_t groups = conv.integer("group", 1);
        if (sizes.size() < 3 || conv.opType.ends_with("Transpose") || groups > INT32_MAX || sizes[1] > INT32_MAX
            || groups < 1)
            return text;
        if (index == 0)
            channels.push_back(sizes[1] * groups);
        if (convs.size() == 1 && groups > 1 && sizes[1] == 1)
            text.insert(0, "depthwise ");
        isChain = isChain && (index == 0 || contains(upstreamOf(convs[index]).layers, convs[index - 1]));
        channels.push_back(sizes[0]);
        kernel = std::max(kernel, *kernels.emplace(sizes.begin() + 2, sizes.end()).first);
        stride = std::max(stride, conv.integer("strides", 1));
    }
    for (std::size_t axis = 0; axis < kernel.size() && convs.size() <= mostWithKernel; ++axis)
        text += (axis > 0 ? "×" : kernels.size() > 1 ? " up to " : " ") + std::to_string(kernel[axis]);
    if (kernel.size() == 1 && convs.size() <= mostWithKernel)
        text += " wide";
    if (convs.size() == 1 && stride > 1)
        text += " /" + std::to_string(stride);
    if (!isChain)
        return text;
    const std::int64_t widest = std::ranges::max(channels);
    const bool bulges = widest > std::max(channels.front(), channels.back());
    return text + ", " + std::to_string(channels.front()) + " → " + (bulges ? std::to_string(widest) + " → " : "")
        + std::to_string(channels.back());
}

/// Such as "MatMul 200 → 2".
std::string Motifs::products(const std::vector<NodeId>& nodes) const
{
    const Node& first = m_model[nodes.front()];
    if (nodes.size() > 1)
        return std::to_string(nodes.size()) + " matrix products";
    std::vector<std::int64_t> sizes = sizesOf(m_model, weightOf(nodes.front()));
    if (sizes.size() != 2 || !(first.is("MatMul") || first.is("Gemm")) || !producer(nodes.front(), 0))
        return std::string(first.opType);
    if (first.integer("transB", 0) != 0)
        std::swap(sizes[0], sizes[1]);
    return std::string(first.opType) + ' ' + std::to_string(sizes[0]) + " → " + std::to_string(sizes[1]);
}

/// Of what lies in bodies, only the kinds count: which of it runs, and how often, is open.
void Motifs::addInner(NodeId owner, std::map<Motif, std::size_t>& counts, std::vector<NodeId>& leads) const
{
    for (const ScopeId body : m_model[owner].bodies) {
        for (const NodeId node : m_model[body].nodes) {
            if (const Match* match = findIn(m_matches, node); match && match->motif != Motif::Residual)
                ++counts[match->motif];
            if (m_model[node].info.category == Category::Recurrent)
                leads.push_back(node);
            addInner(node, counts, leads);
        }
    }
}

Work Motifs::describe(std::span<const NodeId> all) const
{
    const std::vector<NodeId> nodes = filtered(all, [this](NodeId node) { return m_tells[node]; });
    if (nodes.empty())
        return {};
    std::vector<NodeId> inside = nodes;
    std::ranges::sort(inside);
    std::map<Motif, std::size_t> counts;
    std::set<NodeId> explained;
    std::vector<NodeId> leads;
    for (const NodeId id : nodes) {
        const Node& node = m_model[id];
        // An If is rarely what a group is about.
        if ((!node.bodies.empty() && !node.is("If")) || node.callee || node.info.category == Category::Recurrent)
            leads.push_back(id);
        addInner(id, counts, leads);
        const Match* match = findIn(m_matches, id);
        if (!match || !std::ranges::all_of(match->parts, [&](NodeId part) {
                return std::ranges::binary_search(inside, part);
            }))
            continue;
        if (match->motif != Motif::Residual) {
            ++counts[match->motif];
            explained.insert(match->parts.begin(), match->parts.end());
        } else if (match->parts.front() == all.front()
            && contains(all.last(std::min<std::size_t>(2, all.size())), id)) {
            counts[Motif::Residual] = 1; // Around all of them, but for a last activation.
        }
    }
    std::map<Category, std::vector<NodeId>> layers;
    for (const NodeId id : nodes) {
        if (!explained.contains(id) && !m_model[id].callee)
            layers[m_model[id].is("Softmax") ? Category::Attention : m_model[id].info.category].push_back(id);
    }

    // The most telling first.
    std::vector<std::pair<std::string, Category>> phrases;
    const auto mention = [&](bool applies, std::string text, Category category) {
        if (applies && std::ranges::none_of(phrases, [&](const auto& phrase) { return phrase.first == text; }))
            phrases.emplace_back(std::move(text), category);
    };
    for (const NodeId lead : leads)
        mention(true, std::string(m_model[lead].opType),
            m_model[lead].callee ? Category::Control : m_model[lead].info.category);
    mention(counts[Motif::Attention] > 0, "attention", Category::Attention);
    mention(counts[Motif::Mlp] > 0, "MLP", Category::Linear);
    if (!layers[Category::Convolution].empty())
        mention(true, convolutions(layers[Category::Convolution]), Category::Convolution);
    mention(counts[Motif::SqueezeExcite] > 0, "squeeze and excite", Category::Pooling);
    mention(counts[Motif::Embedding] > 0, "embedding", Category::Indexing);
    if (!layers[Category::Linear].empty() && counts[Motif::Attention] + counts[Motif::Mlp] == 0)
        mention(true, products(layers[Category::Linear]) + (layers[Category::Attention].empty() ? "" : ", Softmax"),
            Category::Linear);
    mention(counts[Motif::LayerNorm] > 0, "layer norm", Category::Normalization);
    mention(counts[Motif::RmsNorm] > 0, "RMS norm", Category::Normalization);
    if (phrases.empty())
        return {};
    return {(counts[Motif::Residual] > 0 ? "residual " : "") + phrases.front().first,
        phrases.size() > 1 ? phrases[1].first : "", phrases.front().second};
}

std::string_view Motifs::sharedWeightPrefix(std::span<const NodeId> nodes) const
{
    std::optional<std::string_view> prefix;
    for (const NodeId node : nodes) {
        if (const ValueId weight = m_model[node].info.isLayer() ? weightOf(node) : ValueId()) {
            const std::string_view name = m_model[weight].name;
            prefix = std::string_view(name.begin(), std::ranges::mismatch(name, prefix.value_or(name)).in1);
        }
    }
    const std::size_t end = prefix.value_or("").find_last_of('.');
    return end == std::string_view::npos || prefix->find_first_of("/:") != std::string_view::npos
        ? std::string_view()
        : prefix->substr(0, end);
}

} // namespace scopelens::grouping
