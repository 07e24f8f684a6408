#pragma once

#include "model/editing/user_edit.h"

namespace scopelens {

/// An edit that is offered at some place, before the user has given its argument.
struct EditRequest {
    UserEdit::Kind kind = UserEdit::Kind::Rename;
    Address place;
    std::string attribute; ///< Empty leaves the choice to the user.

    /// Whether this kind of edit is for what is at the place.
    bool applies(const ResolvedModel& resolved) const;
    /// Otherwise it is made at once.
    bool needsArgument() const;
    /// Without its argument.
    UserEdit edit(const ResolvedModel& resolved) const;
    /// The selected node, or the one that makes the selected value.
    NodeId node(const ResolvedModel& resolved) const;
};

} // namespace scopelens
