#pragma once

#include "model/ir/type.h"

#include <map>

namespace scopelens {

/// A tensor in the runtime's memory.
struct LiveTensor {
    ElementType element = ElementType::Undefined;
    std::vector<std::int64_t> dims;
    std::uint64_t count = 0;
    std::span<char> data; ///< Empty for strings.
};

/// The values of one run, against which those of another are measured.
class Reference {
public:
    /// A link, and then an iteration.
    using Key = std::vector<std::int64_t>;
    static constexpr double notMeasured = -1;

    /// The first of each key stays.
    void keep(Key key, const LiveTensor& tensor);
    /// |tensor − reference| / |reference| in the L2 norm. It is infinite where their shapes differ, or only one of
    /// them has a NaN or an Inf somewhere.
    double errorOf(const Key& key, const LiveTensor& tensor) const;
    /// Gives the tensor the reference's elements, as far as its type can hold them.
    void overwrite(const Key& key, const LiveTensor& tensor) const;

    bool isOutOfRoom() const { return m_outOfRoom; }

private:
    struct Kept {
        ElementType element;
        std::vector<std::int64_t> dims;
        std::string data;
    };

    /// Null where there is none, or it is of a kind that cannot be compared with this.
    const Kept* partnerOf(const Key& key, const LiveTensor& tensor) const;

    std::map<Key, Kept> m_kept;
    std::uint64_t m_bytes = 0;
    bool m_outOfRoom = false;
};

} // namespace scopelens
