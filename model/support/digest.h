#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace scopelens {

/// Stands for whatever went into it. Sums of digests stand for unordered sets. 0 means none.
using Digest = std::uint64_t;

inline Digest digestOf(std::string_view bytes)
{
    return std::hash<std::string_view>()(bytes);
}

/// qHashMulti mixes too weakly for sums of its results to stay apart, so this uses SplitMix64's finalizer.
template <class... Parts> Digest digestOf(Digest first, Parts... rest)
{
    Digest digest = 0;
    for (const Digest part : {first, static_cast<Digest>(rest)...}) {
        digest = (digest ^ part) + 0x9e3779b97f4a7c15U;
        digest = (digest ^ (digest >> 30U)) * 0xbf58476d1ce4e5b9U;
        digest = (digest ^ (digest >> 27U)) * 0x94d049bb133111ebU;
        digest ^= digest >> 31U;
    }
    return digest;
}

} // namespace scopelens
