#pragma once

#include "model/ir/ids.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scopelens {

struct Model;
struct Read;

/// Finds the definitions of a name, or of one like it, in logarithmic time.
class NameIndex {
public:
    struct Suggestion {
        ValueId value;
        bool renamed = false; ///< The names differ by a prefix or a suffix, and not by a slip.
    };

    explicit NameIndex(const Model& model);

    /// In the order of their scopes.
    std::span<const ValueId> definitionsOf(std::string_view name) const;
    /// Similar names that the reader can see, the most similar first.
    std::vector<Suggestion> suggestionsFor(const Read& read) const;
    /// None where the reader cannot see a definition of the name.
    ValueId visibleTo(const Read& read, std::string_view name) const;
    /// How many names have the prefix or the suffix that `longer` has beyond `name`.
    std::size_t namesWithAffixOf(std::string_view longer, std::string_view name) const;

private:
    struct Entry {
        std::string key;
        std::string_view name;
    };

    std::vector<std::string_view> candidatesFor(std::string_view name) const;

    const Model& m_model;
    std::vector<ValueId> m_byName;
    std::vector<Entry> m_forwards;  ///< Each name once, sorted in lower case.
    std::vector<Entry> m_backwards; ///< The same, read from the end.
};

} // namespace scopelens
