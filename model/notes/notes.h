#pragma once

#include "model/notes/anchor.h"

#include <stdexcept>
#include <vector>

namespace scopelens {

struct Note {
    Anchor anchor;
    QString text;

    bool operator==(const Note&) const = default;
};

/// The contents of a notes file.
struct Notes {
    std::vector<Note> notes;
    std::vector<Anchor> pins; ///< The values whose traces stay highlighted.

    bool operator==(const Notes&) const = default;
};

/// The text names the file and the cause.
struct NotesError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Where the notes of a model live.
QString notesPathOf(const QString& modelPath);
/// Throws NotesError for a file that is missing, unreadable, damaged or of a newer format.
Notes readNotes(const QString& path);
/// Replaces the file only once the new one is whole. Throws NotesError.
void writeNotes(const QString& path, const Notes& notes);

/// Notes at their places in one model, in the order of the file.
struct PlacedNotes {
    struct Entry {
        Element element; ///< Empty for a detached note, whose anchor is gone.
        QString text;
    };

    std::vector<Entry> notes;
    std::vector<ValueId> pins; ///< None for a detached pin.
};

PlacedNotes placeNotes(const ResolvedModel& resolved, const Notes& notes);

} // namespace scopelens
