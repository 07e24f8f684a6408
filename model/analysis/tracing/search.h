#pragma once

#include "model/analysis/names/element.h"
#include "model/analysis/roles/roles.h"
#include "model/support/progress.h"

#include <QString>

#include <cstdint>
#include <optional>
#include <vector>

namespace scopelens {

struct ResolvedModel;

/// In the order in which hits of equal closeness are listed.
enum class SearchField : std::uint8_t { Operator, ValueName, NodeName, Attribute };

struct SearchQuery {
    QString text; ///< Case is ignored. Empty text matches all that the filters let through.
    ///< Where it occurs nowhere whole, each of its words must occur in an element or in its module path.
    bool regex = false;
    std::optional<SearchField> field;
    bool capturedOnly = false; ///< Values that are captured, and nodes that read one.
    std::optional<Role> role;  ///< Values with this role in some function.
    ScopeId within;            ///< This scope and those inside it.
};

struct SearchHit {
    Element element; ///< A node, a value, a group, or a read that does not resolve.
    ScopeId scope;
    SearchField field = SearchField::NodeName;
    QString text; ///< What matched.
};

struct SearchResult {
    std::vector<SearchHit> hits; ///< One for each element: whole matches first, then by field and file order.
    QString error;               ///< Why the regular expression is not one.
};

/// All the searchable text of a model, which must outlive it. Any thread may search it.
class SearchIndex {
public:
    explicit SearchIndex(const ResolvedModel& resolved, const Progress& progress = {});

    /// `roles` are of the same model. Throws only Cancelled.
    SearchResult find(const Roles& roles, const SearchQuery& query, const Progress& progress = {}) const;

private:
    struct Entry {
        Element element;
        ScopeId scope;
        SearchField field;
        std::uint32_t text;
    };

    /// For each element with all the words, its most telling entry that has one.
    std::vector<const Entry*> findWords(
        const QStringList& words, const SearchQuery& query, const Progress& progress) const;

    const ResolvedModel& m_resolved;
    std::vector<QString> m_texts; ///< Each once: operators and attributes repeat, and are matched only once.
    Table<GroupId, std::uint32_t> m_modulePaths; ///< Among the texts.
    std::vector<Entry> m_entries;                ///< Those of one element are adjacent.
};

} // namespace scopelens
