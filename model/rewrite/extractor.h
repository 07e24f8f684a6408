#pragma once

#include "model/ir/edit.h"

namespace scopelens {

class Draft;
struct Report;

/// Carries out edit::Extract. Throws Error.
void extractInto(Draft& draft, const Report& report, const edit::Extract& part);

} // namespace scopelens
