#pragma once

#include "model/run/run.h"

namespace scopelens {

/// A run, with one iteration chosen for each of its Loops. Without a run it is nothing.
struct Moment {
    std::shared_ptr<const Run> run;
    std::map<InstanceId, std::uint32_t> chosen; ///< The first where there is none, and the last where it is too large.

    bool operator==(const Moment&) const = default;

    /// How a scope stands at this moment.
    struct Place {
        InstanceId instance; ///< None where it is not looked into.
        FrameId frame;       ///< None where it did not run, or is not kept.
        std::uint32_t trips = 0;
        std::uint32_t ordinal = 0;
        bool isDropped = false; ///< It is not kept.
        Iteration iteration;
    };
    Place placeOf(InstanceId instance) const;
    Place placeOf(ScopeId scope, const CallPath& calls) const { return placeOf(run->instanceAt(scope, calls)); }
    std::optional<Sample> sample(ValueId value, const CallPath& calls) const;

    /// The same, with the iterations that lead to this frame.
    Moment at(FrameId frame) const;
    /// With these numbers for the Loops of each depth.
    Moment at(const Iteration& iteration) const;
    /// One iteration on or, with -1, back. At its end, the Loop around it steps.
    Moment stepped(InstanceId loop, int direction) const;
    /// The same moment of the run that this one is matched with.
    Moment across() const;

    /// The Loop that a step moves: the one around the address, or else the first that has several iterations now.
    InstanceId loopToStep(const Address& address) const;
    /// The innermost body that iterates, and that the address is, owns or lies in; none where there is none.
    InstanceId loopAround(const Address& address) const;
    /// The value in each iteration of the innermost Loop around it, or in `most` of them, evenly spread.
    std::vector<std::pair<std::uint32_t, Sample>> history(ValueId value, const CallPath& calls, std::size_t most) const;
};

/// What to look at first in a run: where it parts from its match, fails, or makes its first NaN or Inf.
struct Culprit {
    enum class Kind : std::uint8_t { None, Divergence, Failure, Nan, Infinity };

    Kind kind = Kind::None;
    Address place;
    FrameId frame;

    explicit operator bool() const { return kind != Kind::None; }
};
Culprit culpritOf(const Run& run);

} // namespace scopelens
