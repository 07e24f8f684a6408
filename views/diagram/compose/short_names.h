#pragma once

#include "model/ir/ids.h"

#include <QString>

#include <string>
#include <string_view>

namespace scopelens {
struct Model;
}

namespace scopelens::compose {

/// Makes an exporter's long names fit a box: drops the prefix that a scope's names share, then the middle.
class ShortNames {
public:
    explicit ShortNames(const Model& model);

    /// The same in every scope that reads the value.
    QString of(ValueId value) const;
    QString of(std::string_view name, ScopeId scope) const;

private:
    const Model& m_model;
    Table<ScopeId, std::string> m_prefixes;
};

/// Plain text of at most about `length` characters, with the middle left out.
QString shortened(std::string_view text, std::size_t length);

} // namespace scopelens::compose
