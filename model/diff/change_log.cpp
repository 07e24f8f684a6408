#include "model/diff/change_log.h"

#include "model/checks/places.h"
#include "model/diff/attribute_digests.h"
#include "model/ir/labels.h"
#include "model/support/overloaded.h"
#include "model/support/plain_text.h"

namespace scopelens {

ChangeLog::ChangeLog(const Pairing& pairs, TensorComparison comparison)
    : pairing(pairs), compareTensors(std::move(comparison)),
      explained(forBoth([&](Side side) { return Table<ValueId, bool>(pairs.model(side).values.size(), false); }))
{}

Change& ChangeLog::add(ChangeKind kind, const Both<Element>& elements, Wording wording)
{
    Change& change = changes.emplace_back(Change{std::move(wording), kind});
    for (const Side side : bothSides) {
        const ResolvedModel& resolved = *pairing.resolved[side];
        std::optional<Place>& place = change.places[side];
        std::visit(Overloaded{[](std::monostate) {}, [](GroupId) {},
                       [&](NodeId node) { place = placeOf(resolved, node, resolved.model[node].name); },
                       [&](auto id) { place = placeOf(resolved, id); }},
            elements[side]);
        if (place)
            change.elements[side] = {elements[side]};
    }
    return change;
}

Change& ChangeLog::add(ChangeKind kind, Side side, const Element& element, Wording wording)
{
    Both<Element> elements;
    elements[side] = element;
    return add(kind, elements, std::move(wording));
}

bool ChangeLog::isComputed(Side side, ValueId value) const
{
    const Value& definition = pairing.model(side)[value];
    return definition.node && !definition.tensor;
}

bool ChangeLog::areEqual(Both<const Attribute*> attributes) const
{
    const auto digests =
        forBoth([&](Side side) { return attributeDigest(*attributes[side], pairing.fingerprints[side]); });
    const auto tensors =
        forBoth([&](Side side) { return std::get_if<std::vector<TensorId>>(&attributes[side]->data); });
    if (attributes[Before]->malformed != attributes[After]->malformed)
        return false;
    if (!tensors[Before] || !tensors[After])
        return digests[Before] == digests[After];
    return std::ranges::equal(*tensors[Before], *tensors[After],
        [&](TensorId before, TensorId after) { return !compareTensors({before, after}).differs; });
}

Text ChangeLog::nameOf(Side side, ValueId value) const
{
    return quotedName(pairing.model(side)[value].name);
}

Text ChangeLog::nameOf(Side side, NodeId id) const
{
    const Node& node = pairing.model(side)[id];
    return operatorOf(side, id) + (node.name.empty() ? numberOf(node) : u' ' + quotedName(node.name));
}

Text ChangeLog::nameOf(Side side, ScopeId scope) const
{
    return briefScopeLabel(pairing.model(side), scope);
}

QString ChangeLog::operatorOf(Side side, NodeId node) const
{
    return plainText(pairing.model(side)[node].opType);
}

Text quotedName(std::string_view name)
{
    constexpr std::size_t longestWhole = 40;
    return Text::name(name.size() <= longestWhole ? name : briefName(name).toStdString());
}

} // namespace scopelens
