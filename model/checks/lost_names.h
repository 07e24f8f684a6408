#pragma once

#include "model/checks/checker.h"
#include "model/checks/name_index.h"

namespace scopelens {

/// Finds what a read without a definition was meant to read.
class LostNames {
public:
    struct Candidate {
        /// From the strongest.
        enum class Evidence : std::uint8_t {
            Producer, ///< The name is that of a node's output, which now has another.
            Renamed,  ///< The names differ by a prefix or a suffix.
            Slip,
            Unread, ///< It is the only value of the right type that nothing reads.
        };

        ValueId value;
        Evidence evidence = Evidence::Slip;
    };

    LostNames(const Checker& checker, const NameIndex& index);

    /// The best first; none where it would be a guess.
    std::vector<Candidate> candidatesFor(ReadId read) const;

private:
    Type wantedBy(ReadId read) const;
    ValueId outputOfNamesake(const Read& read) const;
    bool isPlausible(std::string_view lost, const NameIndex::Suggestion& suggestion) const;

    const Checker& m_checker;
    const NameIndex& m_index;
    std::unordered_multimap<std::string_view, NodeId> m_nodes;                 ///< By name.
    std::map<std::pair<ScopeId, std::string_view>, const Type*> m_annotations; ///< Of the names that nothing defines.
    std::vector<ValueId> m_unread;
};

} // namespace scopelens
