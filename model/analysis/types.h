#pragma once

#include "model/ir/ids.h"
#include "model/ir/type.h"

namespace scopelens {

enum class TypeOrigin : std::uint8_t { Unknown, Declared, Initializer, Inferred };

struct ValueType {
    Type type;
    TypeOrigin origin = TypeOrigin::Unknown;
};

/// The best known type of each definition. A captured read inherits its definition's.
using Types = Table<ValueId, ValueType>;

} // namespace scopelens
