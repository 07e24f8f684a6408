#pragma once

#include "model/ir/ids.h"

#include <QString>

#include <unordered_map>
#include <unordered_set>

namespace scopelens {
struct ResolvedModel;
}

namespace scopelens::compose {

using FamilyId = Id<struct FamilyTag>;

/// The many alike inputs or outputs of a scope that a picture shows as one, such as past_key_values.*
class Families {
public:
    explicit Families(const ResolvedModel& resolved);

    FamilyId ofInput(ValueId input) const { return valueOr(m_ofInput, input); }
    FamilyId ofOutput(ReadId output) const { return valueOr(m_ofOutput, output); }
    /// Such as "present.* ×160", or "160 outputs" where the names share nothing.
    QString titleOf(FamilyId family, std::size_t count) const;
    /// Whether the value is an input of a function that every call fills with a weight.
    bool isWeightParameter(ValueId value) const { return m_weightParameters.contains(value); }

private:
    struct Family {
        QString stem;
        const char* noun = nullptr;
    };
    struct Member;

    void findWeightParameters(const ResolvedModel& resolved);
    /// A family or none for each member.
    std::vector<FamilyId> gather(const std::vector<Member>& members, const char* noun);

    Table<FamilyId, Family> m_families;
    std::unordered_map<ValueId, FamilyId> m_ofInput;
    std::unordered_map<ReadId, FamilyId> m_ofOutput;
    std::unordered_set<ValueId> m_weightParameters;
};

} // namespace scopelens::compose
