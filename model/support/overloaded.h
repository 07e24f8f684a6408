#pragma once

namespace scopelens {

/// A visitor made of lambdas. Without a catch-all, a variant's new alternative does not compile until it is handled.
template <class... Cases> struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

} // namespace scopelens
