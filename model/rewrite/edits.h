#pragma once

#include "model/rewrite/copy.h"

namespace scopelens {

/// Makes all the edits in one copy, and checks it. Their ids are those of the report's model, so none may undo another.
/// Its summary has an entry for each: the name that the edit chose, if any. Throws Error and Cancelled.
Copy applyEdits(std::shared_ptr<const Report> report, std::span<const Edit> edits, const CopyOptions& options = {});

/// Edits the copy further, by its own ids. Returns the names that the edits chose.
Texts extendCopy(Copy& copy, std::span<const Edit> edits, const CopyOptions& options);

} // namespace scopelens
