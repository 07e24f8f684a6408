#pragma once

#include "model/ir/ids.h"

#include <QString>

#include <string_view>

namespace scopelens {
struct Model;
}

namespace scopelens::compose {

/// Makes an exporter's long names fit a box: drops what a scope's names begin and end with, then the middle.
class ShortNames {
public:
    struct Affixes {
        std::vector<std::string_view> prefixes;
        std::vector<std::string_view> suffixes;
    };

    explicit ShortNames(const Model& model);

    /// The same in every scope that reads the value. A name that is a number says what it is of.
    QString of(ValueId value) const;
    QString of(std::string_view name, ScopeId scope) const;

private:
    const Model& m_model;
    Table<ScopeId, Affixes> m_affixes;
};

/// Such a name would be taken for a value or a count.
bool isNumber(std::string_view name);
/// Plain text of at most about `length` characters, with the middle left out.
QString shortened(std::string_view text, std::size_t length);

} // namespace scopelens::compose
