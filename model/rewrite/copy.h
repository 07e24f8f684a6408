#pragma once

#include "model/ir/id_map.h"
#include "model/onnx/writer/model_file_writer.h"
#include "model/report/report.h"
#include "model/support/error.h"

#include <filesystem>

namespace scopelens {

/// An edited model that is not saved yet. Its weights are still in the original's files.
struct Copy {
    /// One that differs in nothing yet.
    static Copy of(const std::shared_ptr<const Report>& model)
    {
        return {model, model, IdMap::identity(model->model())};
    }
    /// Takes over from a copy of this copy.
    void continueWith(const Copy& next)
    {
        report = next.report;
        ids = ids.then(next.ids);
    }

    std::shared_ptr<const Report> original;
    std::shared_ptr<const Report> report;
    IdMap ids;
    Texts summary; ///< What was done and what was left, a sentence each.
};

struct CopyOptions {
    Grouping grouping = Grouping::PartitionsOnly;
    Progress progress;
};

Error noCopy(const Model& model, const Text& cause);

/// Throws Error for an .ort file.
void requireCopyable(const Model& model);

/// The faults of the copy that the original does not have in the same place. Warnings that only better known shapes
/// bring to light do not count.
std::vector<const Finding*> addedFaults(const Copy& copy);
/// Throws Error where there are any.
void requireNoAddedFault(const Copy& copy);

struct SaveOptions {
    WeightSharing weights = WeightSharing::Own;
    std::vector<std::shared_ptr<const Model>> others; ///< More models whose files must not be replaced.
    Progress progress;
};

/// Writes the copy, reads it back and checks it, and only then puts it in place. Returns remarks on the file.
/// Throws Error and Cancelled.
QStringList saveCopy(const Copy& copy, const std::filesystem::path& target, const SaveOptions& options = {});
/// The part of that which needs no copy yet. Throws Error.
void checkCopyTarget(const Model& original, const std::filesystem::path& target);

/// Makes all the edits in one copy, and checks it. Their ids are those of the report's model, so none may undo another.
/// Its summary has an entry for each: the name that the edit chose, if any. Throws Error and Cancelled.
Copy applyEdits(std::shared_ptr<const Report> report, std::span<const Edit> edits, const CopyOptions& options = {});

/// Edits the copy further, by its own ids. Returns the names that the edits chose.
Texts extendCopy(Copy& copy, std::span<const Edit> edits, const CopyOptions& options);

} // namespace scopelens
