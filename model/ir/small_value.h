#pragma once

#include "model/ir/type.h"

#include <variant>

namespace scopelens {

/// The elements of a scalar or a short list, as far as they are known. The default is unknown.
struct SmallValue {
    /// An integer is a Dimension, since it may be a formula of sizes, or unknown.
    using Item = std::variant<Dimension, bool, float, double>;

    bool isList = false;
    std::vector<Item> items;

    bool known() const { return isList || !items.empty(); }
    /// Of its only item, where that is an integer or a bool.
    std::optional<std::int64_t> integer() const;
    /// Exact, such as "0.1" or "[batch, seq, -1, ?]"; empty where it is unknown.
    std::string text() const;
    std::vector<std::string> itemTexts() const;

    bool operator==(const SmallValue&) const = default;
};

/// The shortest text that gives the same number back, in any locale.
std::string exactText(float number);
std::string exactText(double number);

} // namespace scopelens
