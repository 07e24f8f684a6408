#pragma once

#include "model/diff/pairing.h"

namespace scopelens {

/// Which computed values of two models should be equal in every run.
class ValueLinks {
public:
    /// `rootCalls` lead to the pairing's root before.
    ValueLinks(std::shared_ptr<const Pairing> pairing, CallPath rootCalls);

    /// None where it has no link.
    ValueId partnerOf(Side side, ValueId value) const { return m_values.of(side, value); }
    /// The other model's address for a value, a node or a scope; empty where there is none.
    Address across(Side side, const Address& address) const;

private:
    void link(Both<ValueId> values);
    bool isComputed(Both<ValueId> values) const;
    bool isRenamedForCast(Both<ValueId> values) const;
    bool losesActivation(Both<ValueId> values) const;

    std::shared_ptr<const Pairing> m_pairing;
    CallPath m_rootCalls;
    Partners<ValueId> m_values;
};

} // namespace scopelens
