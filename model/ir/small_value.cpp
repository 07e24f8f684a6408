#include "model/ir/small_value.h"

#include "model/support/overloaded.h"

#include <array>
#include <charconv>

namespace scopelens {
namespace {

template <class Real> std::string shortestText(Real number)
{
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

} // namespace

std::optional<std::int64_t> SmallValue::integer() const
{
    if (items.size() != 1)
        return std::nullopt;
    if (const auto* truth = std::get_if<bool>(items.data()))
        return *truth;
    const auto* whole = std::get_if<Dimension>(items.data());
    return whole ? whole->size : std::nullopt;
}

std::vector<std::string> SmallValue::itemTexts() const
{
    const Overloaded textOf{[](const Dimension& whole) { return dimensionText(whole); },
        [](bool truth) { return std::string(truth ? "true" : "false"); }, [](auto real) { return exactText(real); }};
    return transformed(items, [&](const Item& item) { return std::visit(textOf, item); });
}

std::string SmallValue::text() const
{
    std::string text;
    for (const std::string& item : itemTexts())
        text += (text.empty() ? "" : ", ") + item;
    return isList ? '[' + text + ']' : text;
}

std::string exactText(float number)
{
    return shortestText(number);
}

std::string exactText(double number)
{
    return shortestText(number);
}

} // namespace scopelens
