#include "model/notes/anchor.h"

#include "model/analysis/resolved_model.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

QString firstOutput(const Model& model, NodeId node)
{
    if (node) {
        for (const ValueId output : model[node].outputs) {
            if (output)
                return plainText(model[output].name);
        }
    }
    return {};
}

Anchor anchorIn(const Model& model, ScopeId scope, Anchor anchor)
{
    anchor.scope = plainText(scopePath(model, scope));
    // Unlike scopeLabel(), this names an owner without a name by its output, which does not shift.
    QStringList steps;
    for (; scope; scope = model[scope].parent) {
        steps.prepend(scopeTitle(model, scope));
        if (const NodeId owner = model[scope].owner)
            steps.prepend(model[owner].name.empty() ? firstOutput(model, owner) : nodeLabel(model, owner));
    }
    anchor.scopeLabel = steps.join(" › ");
    return anchor;
}

/// Only what shares a name is a candidate: a position alone would hang a note on a stranger.
QString keyOf(Anchor::Kind kind, const QString& name, const QString& output)
{
    return kind == Anchor::Kind::Node && name.isEmpty() ? u'\n' + output : name;
}

/// Names count for more than positions, which shift whenever a node is added.
int likeness(const Anchor& wanted, const Anchor& candidate, bool unique)
{
    const bool sameOutput = !wanted.output.isEmpty() && wanted.output == candidate.output;
    const bool sameLabel = wanted.scopeLabel == candidate.scopeLabel;
    // Siblings reuse names, and every If has a "then_branch". So under owners that are called otherwise,
    // only a name that is unique in the model will do, or for a scope its owner's output.
    if (!sameLabel && !(wanted.kind == Anchor::Kind::Scope ? sameOutput : unique))
        return 0;
    return 1 + 8 * sameOutput + 4 * sameLabel + 2 * (wanted.scope == candidate.scope)
        + (wanted.position == candidate.position);
}

} // namespace

std::optional<Anchor> anchorOf(const ResolvedModel& resolved, const Element& element)
{
    const Model& model = resolved.model;
    if (const auto* scope = std::get_if<ScopeId>(&element)) {
        return anchorIn(
            model, *scope, {Anchor::Kind::Scope, scopeTitle(model, *scope), firstOutput(model, model[*scope].owner)});
    }
    if (const auto* id = std::get_if<NodeId>(&element)) {
        const Node& node = model[*id];
        return anchorIn(model, node.scope,
            {.kind = Anchor::Kind::Node,
                .name = plainText(node.name),
                .output = firstOutput(model, *id),
                .position = node.position});
    }
    if (const auto* value = std::get_if<ValueId>(&element))
        return anchorIn(model, model[*value].scope, {Anchor::Kind::Value, plainText(model[*value].name)});
    if (const auto* partition = std::get_if<PartitionId>(&element))
        return anchorIn(model, Model::main, {Anchor::Kind::Partition, plainText(resolved.partitions[*partition].name)});
    if (const auto* id = std::get_if<ReadId>(&element)) {
        const Read& read = resolved.names[*id];
        if (read.value)
            return anchorOf(resolved, read.value);
        return read.node ? anchorOf(resolved, read.node) : anchorOf(resolved, read.scope);
    }
    return std::nullopt;
}

const AnchorFinder::Index& AnchorFinder::index(Anchor::Kind kind)
{
    Index& index = m_indexes[static_cast<int>(kind)];
    if (!index.isEmpty())
        return index;
    const Model& model = m_resolved.model;
    switch (kind) {
    case Anchor::Kind::Scope:
        for (const ScopeId scope : model.scopes.ids())
            index.insert(scopeTitle(model, scope), scope);
        break;
    case Anchor::Kind::Node:
        for (const NodeId node : model.nodes.ids())
            index.insert(keyOf(kind, plainText(model[node].name), firstOutput(model, node)), node);
        break;
    case Anchor::Kind::Value:
        for (const ValueId value : model.values.ids())
            index.insert(plainText(model[value].name), value);
        break;
    case Anchor::Kind::Partition:
        for (const PartitionId partition : m_resolved.partitions.ids())
            index.insert(plainText(m_resolved.partitions[partition].name), partition);
        break;
    }
    return index;
}

Element AnchorFinder::find(const Anchor& anchor)
{
    Element best;
    int bestLikeness = 0;
    const QList<Element> candidates = index(anchor.kind).values(keyOf(anchor.kind, anchor.name, anchor.output));
    for (const Element& candidate : candidates) {
        const Anchor described = *anchorOf(m_resolved, candidate);
        // The list runs backwards, so of two definitions that are exactly alike the first one wins.
        const int score = likeness(anchor, described, candidates.size() == 1);
        if (score > bestLikeness || described == anchor)
            best = candidate;
        else if (score == bestLikeness)
            best = {};
        bestLikeness = std::max(bestLikeness, score);
    }
    return best;
}

} // namespace scopelens
