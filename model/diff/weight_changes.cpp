#include "model/analysis/names/weights.h"
#include "model/diff/change_log.h"
#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens {
namespace {

/// A Constant is shown as its node.
Element elementOfStored(const Model& model, ValueId value)
{
    return model[value].node ? Element(model[value].node) : Element(value);
}

void compareContents(ChangeLog& log, Both<ValueId> values, const Both<Element>& elements)
{
    const Pairing& pairing = log.pairing;
    const auto tensors = forBoth([&](Side side) { return pairing.model(side)[values[side]].tensor; });
    const TensorDifference difference = log.compareTensors(tensors);
    if (!difference.differs)
        return;
    const auto refs = forBoth([&](Side side) { return &pairing.model(side)[tensors[side]]; });
    const bool isNode = std::ranges::all_of(bothSides, [&](Side side) {
        return pairing.model(side)[values[side]].node && !isWeight(pairing.model(side), values[side]);
    });
    const Text noun = isNode ? "Constants" : "weights";
    Wording wording{log.nameOf(After, values[After]), noun + " have other values",
        {briefName(pairing.model(After)[values[After]].name)}};
    const auto types = forBoth([&](Side side) { return typeName(refs[side]->type); });
    if (types[Before] != types[After]) {
        wording.text += " was " + types[Before] + " and is " + types[After];
        wording.plural = noun + " have other shapes";
        if (refs[Before]->type.element != refs[After]->type.element)
            wording.plural = noun + " went from " + plainText(elementName(refs[Before]->type.element)) + " to "
                + plainText(elementName(refs[After]->type.element));
    } else if (!refs[Before]->preview.empty() && refs[Before]->preview != refs[After]->preview) {
        wording.text += " was " + plainText(refs[Before]->preview) + " and is " + plainText(refs[After]->preview);
    } else {
        wording.text += ", " + types[After] + ", has other values";
    }
    if (difference.newNonfinite > 0) {
        wording.text += "; " + counted(difference.newNonfinite, "number") + " became NaN or Inf";
        wording.plural = noun + " have a new NaN or Inf";
    } else if (difference.largest) {
        wording.text += "; " + distanceText(*difference.largest);
    }
    Change& change = log.add(isNode ? ChangeKind::NodeChanged : ChangeKind::WeightChanged,
        isNode ? elements : Both<Element>{values[Before], values[After]}, wording);
    change.distance = difference.largest;
    change.bringsNonfinite = difference.newNonfinite > 0;
}

void comparePlaces(ChangeLog& log, Both<ValueId> values, const Both<Element>& elements)
{
    const auto regions = forBoth([&](Side side) { return log.regionOf(side, values[side]); });
    if (regions[Before] == regions[After])
        return;
    const auto depths = forBoth([&](Side side) { return log.pairing.model(Before)[regions[side]].depth; });
    const auto scopes =
        forBoth([&](Side side) { return log.nameOf(side, log.pairing.model(side)[values[side]].scope); });
    Wording wording{log.nameOf(After, values[After]) + " moved from " + scopes[Before] + " to " + scopes[After],
        "constants moved to other scopes", {briefName(log.pairing.model(After)[values[After]].name)}};
    ChangeKind kind = ChangeKind::NodeMoved;
    if (depths[After] < depths[Before]) {
        kind = ChangeKind::CaptureAdded;
        wording.plural = "constants moved outwards, and are captured from there";
    } else if (depths[After] > depths[Before]) {
        kind = ChangeKind::CaptureRemoved;
        wording.plural = "captured constants moved inwards";
    }
    log.add(kind, elements, wording);
}

void compareStored(ChangeLog& log, Both<ValueId> values)
{
    const auto elements = forBoth([&](Side side) { return elementOfStored(log.pairing.model(side), values[side]); });
    const std::size_t known = log.changes.size();
    compareContents(log, values, elements);
    comparePlaces(log, values, elements);
    if (log.changes.size() > known || elements[Before].index() == elements[After].index())
        return;
    const Text name = log.nameOf(Before, values[Before]);
    log.add(ChangeKind::NodesReplaced, elements,
        std::holds_alternative<NodeId>(elements[Before])
            ? Wording{"The Constant " + name + " became an initializer", "Constants became initializers"}
            : Wording{"The initializer " + name + " became a Constant", "initializers became Constants"});
}

/// One that only served nodes without partners has come or gone with them.
bool mattersAlone(const Pairing& pairing, Side side, ValueId value)
{
    const Names& names = pairing.names(side);
    const std::span<const ReadId> reads = names.readsOf(value);
    return reads.empty() || std::ranges::any_of(reads, [&](ReadId id) {
        const Read& read = names[id];
        return read.node ? static_cast<bool>(pairing.nodes.of(side, read.node))
                         : static_cast<bool>(pairing.scopes.of(side, read.scope));
    });
}

void addLoneStored(ChangeLog& log, Side side, ValueId id)
{
    const Model& model = log.pairing.model(side);
    const Value& value = model[id];
    const Text verb = side == Before ? "removed" : "added";
    const Text text = log.nameOf(side, id) + ", " + typeName(model[value.tensor].type) + ", was " + verb;
    if (value.node)
        log.add(side == Before ? ChangeKind::NodeRemoved : ChangeKind::NodeAdded, side, value.node,
            {"The Constant " + text, "Constants were " + verb});
    else
        log.add(side == Before ? ChangeKind::WeightRemoved : ChangeKind::WeightAdded, side, id,
            {"The initializer " + text, "initializers were " + verb, {briefName(value.name)}});
}

} // namespace

void findWeightChanges(ChangeLog& log)
{
    const Pairing& pairing = log.pairing;
    for (const Side side : bothSides) {
        const Model& model = pairing.model(side);
        for (const ValueId value : model.values.ids()) {
            if (!model[value].tensor || !log.regionOf(side, value))
                continue;
            const ValueId partner = pairing.values.of(side, value);
            if (!partner && !log.explained[side][value] && mattersAlone(pairing, side, value))
                addLoneStored(log, side, value);
            else if (side == Before && partner && pairing.model(After)[partner].tensor)
                compareStored(log, {value, partner});
        }
    }
}

} // namespace scopelens
