#pragma once

#include "model/ir/ids.h"
#include "model/ir/type.h"

#include <deque>
#include <memory>
#include <span>

namespace scopelens {

struct Inference;
struct Model;
struct ResolvedModel;

enum class TypeOrigin : std::uint8_t { Unknown, Declared, Initializer, Inferred, Assumed, FromDeclaration };

struct ValueType {
    const Type& type;
    TypeOrigin origin;
};

/// The best known type of each definition. A captured read inherits its definition's.
/// Values share their types with each other, with the model and with the inference, which must outlive this.
class Types {
public:
    Types() = default;
    /// What the file itself says, before any inference.
    explicit Types(const ResolvedModel& resolved);

    ValueType operator[](ValueId value) const { return {*m_entries[value].type, m_entries[value].origin}; }
    /// Inside an opened function. `calls` lead there, outermost first.
    ValueType at(ValueId value, std::span<const NodeId> calls) const;
    /// Takes what is computed over what is declared. Only the model's own inputs and outputs also keep what the file
    /// says beyond that, since it is their contract.
    void refine(const ResolvedModel& resolved, const Inference& inference);

private:
    struct Entry {
        const Type* type = nullptr;
        TypeOrigin origin = TypeOrigin::Unknown;
    };

    void addGlowTypes(const ResolvedModel& resolved);
    void keepContract(const Model& model, ValueId value);

    std::shared_ptr<std::deque<Type>> m_owned = std::make_shared<std::deque<Type>>();
    Table<ValueId, Entry> m_entries;
    const Inference* m_inference = nullptr;
};

/// Such as "declared" or "inferred"; empty where unknown.
const char* typeOriginName(TypeOrigin origin);

/// The type of the tensors in a value, also inside a sequence or an optional.
ElementType elementOf(const Type& type);

} // namespace scopelens
