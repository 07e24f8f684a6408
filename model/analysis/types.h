#pragma once

#include "model/ir/ids.h"
#include "model/ir/type.h"

namespace scopelens {

struct ResolvedModel;

enum class TypeOrigin : std::uint8_t { Unknown, Declared, Initializer, Inferred };

struct ValueType {
    Type type;
    TypeOrigin origin = TypeOrigin::Unknown;
};

/// The best known type of each definition. A captured read inherits its definition's.
using Types = Table<ValueId, ValueType>;

/// "declared", "from an initializer" or "inferred"; empty where unknown.
const char* typeOriginName(TypeOrigin origin);

/// What the file itself says, before any inference.
Types declaredTypes(const ResolvedModel& resolved);
/// Adds what inference knows beyond the file. Where the two disagree, the file's word stands.
void refineType(ValueType& known, const Type& inferred);

/// The type of the tensors in a value, also inside a sequence or an optional.
ElementType elementOf(const Type& type);

} // namespace scopelens
