#pragma once

#include <exception>
#include <functional>
#include <stop_token>

namespace scopelens {

/// Thrown out of long work that was asked to stop.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

/// Lets the caller of long work follow and stop it. The default does neither.
struct Progress {
    std::stop_token stop;
    std::function<void(double)> onFraction; ///< Called on the working thread, from 0 to 1.

    void checkpoint() const
    {
        if (stop.stop_requested())
            throw Cancelled();
    }
    void report(double fraction) const
    {
        checkpoint();
        if (onFraction)
            onFraction(fraction);
    }
};

} // namespace scopelens
