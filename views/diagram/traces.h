#pragma once

#include "model/analysis/address/address.h"

namespace scopelens {

struct NameTrace;
struct Report;

/// A path that is highlighted, with what it says in words.
struct Trace {
    /// How to find the elements again.
    enum class Kind : std::uint8_t { Listed, Selection, Upstream, Downstream };

    ElementSet elements;
    QString caption;
    CallPath calls;                    ///< Empty for every place where its elements are drawn.
    Element subject;                   ///< What it was asked for, where that is one element.
    std::optional<std::size_t> colour; ///< Of the theme's trace colours. Without one, captures keep theirs.
    Kind kind = Kind::Listed;
    std::optional<std::size_t> finding; ///< Whose places it shows, among those of the report.
};

/// What selecting a value or a read highlights; nothing for any other element.
Trace traceOf(const ResolvedModel& resolved, const Address& address);
/// Every definition of a name, with their reads.
Trace traceOf(const ResolvedModel& resolved, const NameTrace& name);
struct Finding;
/// Its places and, where they are few, the first reads of its values, which are what the fault affects.
Trace traceOf(const Report& report, const Finding& finding);
/// Everything upstream or downstream.
Trace reachTrace(const ResolvedModel& resolved, const Address& address, bool upstream);

} // namespace scopelens
