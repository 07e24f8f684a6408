#include "model/ir/attribute_text.h"

#include "model/ir/model.h"
#include "model/ir/small_value.h"
#include "model/support/plain_text.h"

#include <QStringList>

namespace scopelens {
namespace {

constexpr std::size_t longestString = 4096;

struct ItemText {
    const Model& model;

    QString operator()(std::int64_t number) const { return QString::number(number); }
    QString operator()(float number) const { return plainText(exactText(number)); }
    QString operator()(const std::string& text) const
    {
        return plainText(std::string_view(text).substr(0, longestString)) + (text.size() > longestString ? "…" : "");
    }
    QString operator()(TensorId id) const
    {
        return plainText(typeText(model[id].type) + (model[id].preview.empty() ? "" : " " + model[id].preview));
    }
    QString operator()(ScopeId scope) const { return "graph " + plainText(model[scope].name); }
    QString operator()(const Type& type) const { return typeName(type); }
};

} // namespace

QString attributeText(const Model& model, const Attribute& attribute, std::size_t mostItems)
{
    if (!attribute.reference.empty())
        return u'@' + plainText(attribute.reference);
    QStringList parts;
    std::visit(
        [&]<class Items>(const Items& items) {
            if constexpr (!std::is_same_v<Items, std::monostate>) {
                for (const auto& item : items | std::views::take(mostItems))
                    parts.append(ItemText{model}(item));
                if (items.size() > mostItems)
                    parts.append("… " + counted(items.size(), "item"));
            }
        },
        attribute.data);
    return attribute.isList ? u'[' + parts.join(", ") + u']' : parts.join(", ");
}

QString elementTypeText(const Node& node, const Attribute& attribute)
{
    const auto* number = attribute.first<std::int64_t>();
    const std::string& name = attribute.name;
    if (!number || attribute.isList || !attribute.reference.empty() || !node.domain.empty()
        || (name != "to" && name != "dtype" && name != "output_dtype" && name != "output_datatype"))
        return {};
    return plainText(elementName(static_cast<ElementType>(*number)));
}

} // namespace scopelens
