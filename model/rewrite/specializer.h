#pragma once

#include "model/ir/edit.h"

namespace scopelens {

class Draft;
struct Report;

/// Carries out edit::FoldIfs. Throws Error.
void foldIfsInto(Draft& draft, const Report& report);

} // namespace scopelens
