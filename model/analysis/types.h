#pragma once

#include "model/ir/ids.h"
#include "model/ir/type.h"
#include <deque>
#include <memory>

namespace scopelens {

struct Inference;
struct ResolvedModel;

enum class TypeOrigin : std::uint8_t { Unknown, Declared, Initializer, Inferred };

struct ValueType {
    const Type& type;
    TypeOrigin origin;
};

/// The best known type of each definition. A captured read inherits its definition's.
/// Values share their types with each other and with the model, which must outlive this.
class Types {
public:
    Types() = default;
    /// What the file itself says, before any inference.
    explicit Types(const ResolvedModel& resolved);

    ValueType operator[](ValueId value) const { return {*m_entries[value].type, m_entries[value].origin}; }
    /// Adds what inference knows beyond the file. Where the two disagree, the file's word stands.
    void refine(const Inference& inference);

private:
    struct Entry {
        const Type* type = nullptr;
        TypeOrigin origin = TypeOrigin::Unknown;
    };

    /// `more` must last as long as this.
    void refine(ValueId value, const Type& more);
    void addGlowTypes(const ResolvedModel& resolved);

    std::shared_ptr<std::deque<Type>> m_owned = std::make_shared<std::deque<Type>>();
    Table<ValueId, Entry> m_entries;
};

/// "declared", "from an initializer" or "inferred"; empty where unknown.
const char* typeOriginName(TypeOrigin origin);

/// The type of the tensors in a value, also inside a sequence or an optional.
ElementType elementOf(const Type& type);

} // namespace scopelens
