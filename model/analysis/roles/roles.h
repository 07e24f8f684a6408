#pragma once

#include "model/analysis/types/types.h"
#include "model/ir/ids.h"

#include <QString>
#include <QStringList>

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace scopelens {

enum class Role : std::uint8_t { Input, Output, Inout, Unused };
enum class Basis : std::uint8_t { Declared, Operator, Name };

/// As in JSON and SVG.
const char* roleName(Role role);
const char* basisName(Basis basis);

namespace badge {
inline const QString constant = QStringLiteral("constant");
inline const QString hasDefault = QStringLiteral("has-default");
inline const QString captured = QStringLiteral("captured");
inline const QString passedThrough = QStringLiteral("passed through");
inline const QString trainable = QStringLiteral("trainable");
inline const QString isStatic = QStringLiteral("static");
} // namespace badge

/// One name at the border of one function.
struct Placeholder {
    std::string name;
    ValueId value; ///< None for an output that does not resolve.
    Role role = Role::Unused;
    Basis basis = Basis::Declared; ///< Of an inout.
    std::string pair;              ///< The other name of an inout; else empty.
    QString reason;
    QStringList badges;
    std::optional<std::uint64_t> bytes;
    bool incoming = false; ///< The function reads it on entry. Of an inout pair, one name comes in and one goes out.
    bool outgoing = false; ///< The function hands it back.
};

/// The placeholders of a scope, of a group in it, or of all that one execution provider runs.
struct FunctionRoles {
    struct Provider {
        std::size_t number = 0;
        std::string name;
    };

    ScopeId scope;
    GroupId group;
    std::optional<Provider> provider;
    std::vector<Placeholder> placeholders;
    std::unordered_map<std::string_view, std::size_t> indexByName; ///< Its keys are the model's strings.

    const Placeholder* find(std::string_view name) const
    {
        const auto found = indexByName.find(name);
        return found == indexByName.end() ? nullptr : &placeholders[found->second];
    }
};

struct Roles {
    Table<ScopeId, FunctionRoles> scopes;
    Table<GroupId, FunctionRoles> partitions;
    std::vector<FunctionRoles> providers;
};

/// With `guess`, names such as past_X and present_X are paired too.
Roles findRoles(const ResolvedModel& resolved, const Types& types, bool guess);
/// What a group reads from outside and makes for outside. Where the scope pairs two of those as state, so does the
/// group.
FunctionRoles rolesOfGroup(const ResolvedModel& resolved, const Types& types, const Roles& roles, GroupId group);

} // namespace scopelens
