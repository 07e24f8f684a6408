#include "views/diagram/compose/shapes.h"

#include "model/ir/attribute_text.h"
#include "model/ir/model.h"
#include "model/support/plain_text.h"

#include <algorithm>
#include <array>

namespace scopelens::compose {
namespace {

constexpr qsizetype longestAttributeRow = 28;
constexpr qsizetype mostAttributeRows = 2;
constexpr std::size_t mostAttributeItems = 6;

struct Shown {
    std::string_view attribute;
    const char* label = nullptr;          ///< Where it is shorter than the name.
    std::optional<std::int64_t> ordinary; ///< Not worth a word where every item has this value.
};

/// In the order in which they are shown.
constexpr auto shownAttributes = std::to_array<Shown>({{"to"}, {"perm"}, {"axis"}, {"axes"}, {"equation"},
    {"kernel_shape", "kernel"}, {"strides", "stride", 1}, {"dilations", "dilation", 1}, {"group", nullptr, 1},
    {"pads", nullptr, 0}, {"mode"}, {"transA", nullptr, 0}, {"transB", nullptr, 0}, {"hidden_size", "hidden"},
    {"direction"}, {"num_heads", "heads"}, {"q_num_heads", "heads"}, {"kv_num_heads", "kv heads"}, {"blocksize"},
    {"bits"}, {"keepdims", nullptr, 1}, {"start", nullptr, 0}, {"end"}, {"min"}, {"max"}});

QString valueText(const Model& model, const Node& node, const Attribute& attribute)
{
    if (QString type = elementTypeText(node, attribute); !type.isEmpty())
        return type;
    const auto* numbers = std::get_if<std::vector<std::int64_t>>(&attribute.data);
    if (!numbers || numbers->empty() || numbers->size() > mostAttributeItems || !attribute.reference.empty())
        return attributeText(model, attribute, mostAttributeItems);
    const auto items = transformed<QStringList>(*numbers, [](std::int64_t number) { return QString::number(number); });
    const bool isExtent =
        attribute.name == "kernel_shape" || attribute.name == "strides" || attribute.name == "dilations";
    return items.join(isExtent ? u'×' : u',');
}

} // namespace

QStringList attributeRows(const Model& model, const Node& node)
{
    QStringList rows;
    for (const Shown& shown : node.attributes.empty() ? std::span<const Shown>() : shownAttributes) {
        const Attribute* attribute = node.attribute(shown.attribute);
        const auto* numbers = attribute ? std::get_if<std::vector<std::int64_t>>(&attribute->data) : nullptr;
        if (!attribute || (numbers && std::ranges::all_of(*numbers, [&](std::int64_t number) {
                return number == shown.ordinary;
            })))
            continue;
        const QString text =
            (shown.label ? shown.label : plainText(shown.attribute)) + u' ' + valueText(model, node, *attribute);
        if (!rows.isEmpty() && rows.back().size() + text.size() < longestAttributeRow)
            rows.back() += ", " + text;
        else if (rows.size() < mostAttributeRows)
            rows.append(text.size() > longestAttributeRow ? text.left(longestAttributeRow - 1) + u'…' : text);
    }
    return rows;
}

} // namespace scopelens::compose
