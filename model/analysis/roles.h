#pragma once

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

/// One name at the border of one function.
struct Placeholder {
    std::string name;
    ValueId value; ///< None for an output that does not resolve.
    Role role = Role::Unused;
    Basis basis = Basis::Declared;
    std::string pair; ///< The other name of an inout; else empty.
    QString reason;
    QStringList badges;
    std::optional<std::uint64_t> bytes;
};

/// The placeholders of a scope, or of a partition of main.
struct FunctionRoles {
    ScopeId scope;
    PartitionId partition;
    std::vector<Placeholder> placeholders;
    std::unordered_map<std::string, std::size_t> indexByName;

    const Placeholder* find(const std::string& name) const
    {
        const auto found = indexByName.find(name);
        return found == indexByName.end() ? nullptr : &placeholders[found->second];
    }
};

struct Roles {
    Table<ScopeId, FunctionRoles> scopes;
    Table<PartitionId, FunctionRoles> partitions;
};

} // namespace scopelens
