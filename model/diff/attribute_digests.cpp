#include "model/diff/attribute_digests.h"

#include <algorithm>
#include <bit>

namespace scopelens {
namespace {

/// Tensors and graphs have ids of their own, so they are never equal here.
bool holdSameLiteral(const Attribute& left, const Attribute& right)
{
    return left.reference.empty() && left.isList == right.isList && left.data == right.data;
}

/// The schemas state these defaults in prose, since their lengths depend on the operands.
bool isDefaultList(const Node& node, const Attribute& attribute)
{
    const auto* items = std::get_if<std::vector<std::int64_t>>(&attribute.data);
    if (!items || items->empty() || !attribute.isList || !node.domain.empty())
        return false;
    const auto allAre = [&](std::int64_t number) { return std::ranges::count(*items, number) == std::ssize(*items); };
    if (node.is("Transpose"))
        return std::ranges::equal(*items | std::views::reverse, std::views::iota(std::int64_t{0}, std::ssize(*items)));
    if (node.opType.find("Conv") == std::string_view::npos && !node.opType.ends_with("Pool"))
        return false;

    const Attribute* autoPad = node.attribute("auto_pad");
    if (attribute.name == "pads")
        return allAre(0) && (!autoPad || autoPad->data == Attribute::Data(std::vector<std::string>{"NOTSET"}));
    return attribute.name == "output_padding"
        ? allAre(0)
        : (attribute.name == "strides" || attribute.name == "dilations") && allAre(1);
}

} // namespace

Digest attributeDigest(const Attribute& attribute, const Fingerprints& fingerprints)
{
    const Overloaded ofItem{[](std::int64_t number) { return static_cast<Digest>(number); },
        [](float number) { return digestOf(std::bit_cast<std::uint32_t>(number), 1); },
        [](const std::string& text) { return digestOf(text); },
        [&](TensorId tensor) { return fingerprints[tensor].digest; }, [](ScopeId) { return Digest{1}; },
        [](const Type& type) { return digestOf(typeText(type)); }};
    Digest digest =
        digestOf(digestOf(attribute.name), digestOf(attribute.reference), attribute.isList, attribute.data.index());
    attribute.forEachItem([&](const auto& item) { digest = digestOf(digest, ofItem(item)); });
    return digest;
}

bool AttributeDefaults::isDefault(NodeId id, const Attribute& attribute)
{
    const Node& node = m_model[id];
    if (node.callee) {
        return std::ranges::any_of(m_model[node.callee].attributes, [&](const Attribute& preset) {
            return preset.name == attribute.name && holdSameLiteral(attribute, preset);
        });
    }
    const auto [entry, isNew] = m_schemas.try_emplace(
        digestOf(digestOf(node.domain), digestOf(node.opType), m_model[node.scope].function.index()));
    if (isNew)
        entry->second = findSchema(m_model, id);
    const std::optional<OperatorSchema>& schema = entry->second;
    return schema && std::ranges::any_of(schema->attributes, [&](const OperatorSchema::Attribute& known) {
        return known.name == attribute.name
            && (known.defaultValue ? holdSameLiteral(attribute, *known.defaultValue) : isDefaultList(node, attribute));
    });
}

} // namespace scopelens
