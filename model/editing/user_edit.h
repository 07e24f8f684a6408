#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/element.h"
#include "model/rewrite/copy.h"

namespace scopelens {

/// An edit as a user asks for it, in the window or on the command line.
struct UserEdit {
    enum class Kind : std::uint8_t {
        Expose,
        Rename,
        SetShape,
        SetType,
        SetValue,
        SetAttribute,
        Bypass,
        DropOutput,
        SetIrVersion
    };

    Kind kind = Kind::Expose;
    std::string subject;  ///< A name or an id, with ":NAME" for an attribute; or the IR version.
    std::string argument; ///< What follows the "=".

    struct Spelling {
        const char* flag;
        const char* form;
        const char* help;
    };
    static const std::array<Spelling, 9> spellings; ///< By kind.
    const Spelling& spelling() const { return spellings.at(static_cast<std::size_t>(kind)); }

    /// Splits at the last "=", where the kind has one. Throws Error.
    static UserEdit parse(Kind kind, std::string_view word);
    std::string word() const;

    bool operator==(const UserEdit&) const = default;
};

/// Makes the edits in their order, with the declarations that follow. Shapes in a row are set at once, since one input
/// alone may not fit the others. The summary says what was done. Throws Error, which says why an edit is refused, and
/// Cancelled.
Copy applyUserEdits(
    const std::shared_ptr<const Report>& original, std::span<const UserEdit> edits, const CopyOptions& options = {});

} // namespace scopelens
