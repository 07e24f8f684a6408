#include "model/diff/attribute_digests.h"

#include "model/ir/attribute_text.h"
#include "model/support/overloaded.h"

#include <algorithm>
#include <bit>

namespace scopelens {

Digest AttributeDigests::of(const Attribute& attribute) const
{
    const Overloaded ofItem{[](std::int64_t number) { return static_cast<Digest>(number); },
        [](float number) { return digestOf(std::bit_cast<std::uint32_t>(number), 1); },
        [](const std::string& text) { return digestOf(text); },
        [&](TensorId tensor) { return m_fingerprints[tensor].digest; }, [](ScopeId) { return Digest{1}; },
        [](const Type& type) { return digestOf(typeText(type)); }};
    Digest digest = digestOf(digestOf(attribute.name), digestOf(attribute.reference), attribute.isList);
    std::visit(Overloaded{[](std::monostate) {},
                   [&](const auto& items) {
                       for (const auto& item : items)
                           digest = digestOf(digest, ofItem(item));
                   }},
        attribute.data);
    return digest;
}

bool AttributeDigests::isDefault(NodeId node, const Attribute& attribute)
{
    constexpr std::size_t longestDefault = 8;
    const Node& owner = m_model[node];
    const auto [entry, isNew] = m_schemas.try_emplace(
        digestOf(digestOf(owner.domain), digestOf(owner.opType), m_model[owner.scope].function.index()));
    if (isNew)
        entry->second = findSchema(m_model, node);
    const std::optional<OperatorSchema>& schema = entry->second;
    return schema && std::ranges::any_of(schema->attributes, [&](const OperatorSchema::Attribute& known) {
        return known.name == attribute.name && !known.defaultValue.empty()
            && attributeText(m_model, attribute, longestDefault).toStdString() == known.defaultValue;
    });
}

} // namespace scopelens
