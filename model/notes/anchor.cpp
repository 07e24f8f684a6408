#include "model/notes/anchor.h"

#include "model/analysis/address/resolved_model.h"
#include "model/ir/labels.h"
#include "model/support/overloaded.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

QString firstOutput(const Model& model, NodeId node)
{
    const ValueId output = node ? model[node].firstResult() : ValueId();
    return output ? plainText(model[output].name) : QString();
}

Anchor anchorIn(const Model& model, ScopeId scope, Anchor anchor)
{
    anchor.member = plainText(model.member);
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
    // A stack is the same one when it gains or loses layers at its end.
    if (kind == Anchor::Kind::Group)
        return name.section(u'–', 0, 0) + (name.contains(u'–') ? "–" : "");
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
    using Result = std::optional<Anchor>;
    const Model& model = resolved.model;
    const Overloaded describe{[](std::monostate) { return Result(); },
        [&](ScopeId scope) -> Result {
            return anchorIn(model, scope,
                {.kind = Anchor::Kind::Scope,
                    .name = scopeTitle(model, scope),
                    .output = firstOutput(model, model[scope].owner)});
        },
        [&](NodeId node) -> Result {
            return anchorIn(model, model[node].scope,
                {.kind = Anchor::Kind::Node,
                    .name = plainText(model[node].name),
                    .output = firstOutput(model, node),
                    .position = model[node].position});
        },
        [&](ValueId value) -> Result {
            return anchorIn(
                model, model[value].scope, {.kind = Anchor::Kind::Value, .name = plainText(model[value].name)});
        },
        [&](GroupId id) -> Result {
            const Group& group = resolved.groups[id];
            if (group.kind == GroupKind::Partition)
                return anchorIn(model, group.scope, {.kind = Anchor::Kind::Partition, .name = plainText(group.name)});
            return anchorIn(model, group.scope,
                {.kind = Anchor::Kind::Group,
                    .name = plainText(resolved.groups.modulePath(id)),
                    .output = firstOutput(model, resolved.groups.firstNodeOf(model, id))});
        },
        [&](ReadId id) {
            const Read& read = resolved.names[id];
            return anchorOf(resolved,
                read.value      ? Element(read.value)
                    : read.node ? Element(read.node)
                                : Element(read.scope));
        }};
    return std::visit(describe, element);
}

bool isAbout(const Anchor& anchor, const Model& model)
{
    return anchor.member.isEmpty() || model.member.empty() || anchor.member == plainText(model.member);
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
    case Anchor::Kind::Group:
        for (const GroupId group : m_resolved.groups.ids()) {
            if ((m_resolved.groups[group].kind == GroupKind::Partition) == (kind == Anchor::Kind::Partition))
                index.insert(keyOf(kind, plainText(m_resolved.groups.modulePath(group)), {}), group);
        }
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
