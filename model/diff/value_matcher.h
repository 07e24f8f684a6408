#pragma once

#include "model/diff/pairing.h"

namespace scopelens {

/// Once the nodes are paired, pairs the stored values and their Constants, and the values of nodes without partners.
void matchValues(Pairing& pairing);

} // namespace scopelens
