#pragma once

#include "model/notes/anchor.h"
#include "model/support/error.h"

#include <algorithm>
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

/// What is added takes the place of what is removed, so that a reworded note keeps its number.
template <class Item>
void exchangeIn(std::vector<Item>& items, const std::vector<Item>& removed, const std::vector<Item>& added)
{
    auto place = items.end();
    for (const Item& item : removed) {
        place = std::ranges::find(items, item);
        if (place != items.end())
            place = items.erase(place);
    }
    items.insert(place, added.begin(), added.end());
}

/// Where the notes of a model live.
QString notesPathOf(const QString& modelPath);
/// Throws Error for a file that is missing, unreadable, damaged or of a newer format.
Notes readNotes(const QString& path);
/// Replaces the file only once the new one is whole. Throws Error.
void writeNotes(const QString& path, const Notes& notes);

/// Without the entries on other models of the same archive.
Notes notesAbout(const Model& model, Notes notes);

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
