#pragma once

#include "views/diagram/theme.h"

#include <QString>

#include <functional>
#include <memory>
#include <variant>
#include <vector>

// What the panels list. A row is made only when it comes into view, so a section may have any length.
namespace scopelens {

struct Plot;

using Action = std::function<void()>;

/// A run of text. One with an action is a link.
struct Cell {
    enum class Look : std::uint8_t { Plain, Muted, Strong, Title, Capture, Fault, Markdown };
    /// A role or a severity makes it a chip of that colour.
    using Style = std::variant<Look, Role, Severity>;

    QString text;
    Style style = Look::Plain;
    Action action;
};

struct Line {
    enum class Flow : std::uint8_t {
        Inline,   ///< `cells` from the left and `trailing` from the right, shortened to fit.
        Columns,  ///< `cells` in columns of one width.
        Wrapped,  ///< One cell, over as many lines as it takes.
        Sentence, ///< `cells` with nothing between them, and on a new line where the next does not fit.
    };

    std::vector<Cell> cells;
    std::vector<Cell> trailing;
    Flow flow = Flow::Inline;
};

struct Row {
    std::vector<Line> lines;
    Action action;                    ///< For Enter and a click beside the links. Without one, the first link serves.
    std::shared_ptr<const Plot> plot; ///< Below the lines.

    std::vector<const Cell*> links() const;
    Action mainAction() const;
    QString text() const;
};

struct Section {
    QString title; ///< Without one it has no heading, and cannot be folded.
    std::size_t size = 0;
    std::function<Row(std::size_t)> row;
    bool folded = false; ///< Until the user opens it.
    bool counted = true; ///< The heading shows the size.
    QString key;         ///< Tells it from sections of the same title, for remembering whether it is open.

    Section foldedAtFirst(bool folds = true) const { return {title, size, row, folds, counted, key}; }
    Section uncounted() const { return {title, size, row, folded, false, key}; }
};

using Sections = std::vector<Section>;

Cell muted(const QString& text);
Line paragraph(const QString& text, Cell::Style style = Cell::Look::Plain);
Row remarkRow(const QString& text);
/// A label and its value: side by side where both are short, else one above the other.
Row factRow(const QString& label, Cell value);
Section sectionOf(const QString& title, std::vector<Row> rows);

template <class Items, class MakeRow> Section sectionOf(const QString& title, Items items, MakeRow makeRow)
{
    const std::size_t size = items.size();
    return {title, size,
        [items = std::move(items), makeRow = std::move(makeRow)](std::size_t index) { return makeRow(items[index]); }};
}

} // namespace scopelens
