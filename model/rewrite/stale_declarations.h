#pragma once

#include "model/onnx/writer/draft.h"
#include "model/report/report.h"

#include "model/rewrite/copy.h"
#include <unordered_set>

namespace scopelens {

/// What a copy may declare: no formula, and of a shape that only follows from a declaration no more than the rank.
Type writableType(const Inference::Entry& entry);
/// The declared type without the sizes that the computed one does not confirm.
Type openedBy(const Type& declared, const Type& computed);

/// The values that may change with these.
std::unordered_set<ValueId> followersOf(const Report& report, std::vector<ValueId> values);

/// Edits for the copy, which give a declaration the shape that is computed now wherever another was computed before.
std::vector<Edit> followShapes(const Copy& copy);

/// Does that for the value, and onwards for as long as a declaration changes or a size is open. `seen` spares a
/// later call what an earlier one has done.
void openShapesFrom(Draft& draft, const Report& report, ValueId value, std::unordered_set<ValueId>& seen);

/// Drops the value's declared type, and those after it that are as stale. The border of a body needs its types, and
/// gets the computed ones.
void dropStaleTypesFrom(Draft& draft, const Report& report, ValueId value, std::unordered_set<ValueId>& seen);

} // namespace scopelens
