#pragma once

#include "model/editing/user_edit.h"

namespace scopelens {

/// A document's model after some edits. Null stands for the file as it is.
struct Edition {
    Copy copy; ///< Of the file, with a line for each step. Its reports assume nothing.
    std::vector<UserEdit> edits;

    /// The line that makes the same copy.
    QString command(const QString& path, const QString& member) const;
};
using EditionPointer = std::shared_ptr<const Edition>;

/// `plain` is a report that assumes nothing, of `base` or without that of the file. Throws Error and Cancelled.
EditionPointer nextEdition(const EditionPointer& base, const std::shared_ptr<const Report>& plain,
    const std::vector<UserEdit>& edits, const Progress& progress);

/// Where the parts of one edition are in another, as far as the file has them.
IdMap idsBetween(const EditionPointer& from, const EditionPointer& to);

/// Such as "model.edited.onnx", beside the original.
QString proposedPath(const QString& original, const QString& tag);

} // namespace scopelens
