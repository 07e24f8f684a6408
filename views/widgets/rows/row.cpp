#include "views/widgets/rows/row.h"

#include <QStringList>

namespace scopelens {

std::vector<const Cell*> Row::links() const
{
    std::vector<const Cell*> found;
    for (const Line& line : lines) {
        for (const auto* cells : {&line.cells, &line.trailing}) {
            for (const Cell& cell : *cells) {
                if (cell.action)
                    found.push_back(&cell);
            }
        }
    }
    return found;
}

Action Row::mainAction() const
{
    const auto all = links();
    return action || all.empty() ? action : all.front()->action;
}

QString Row::text() const
{
    QStringList texts;
    for (const Line& line : lines) {
        QStringList words;
        for (const auto* cells : {&line.cells, &line.trailing}) {
            for (const Cell& cell : *cells)
                words.append(cell.text);
        }
        words.removeAll(QString());
        texts.append(words.join(line.flow == Line::Flow::Sentence ? "" : "  "));
    }
    return texts.join(u'\n');
}

Cell muted(const QString& text)
{
    return {text, Cell::Look::Muted};
}

Line paragraph(const QString& text, Cell::Style style)
{
    return {.cells = {{text, style}}, .flow = Line::Flow::Wrapped};
}

Row remarkRow(const QString& text)
{
    return {{paragraph(text, Cell::Look::Muted)}};
}

Row factRow(const QString& label, Cell value)
{
    constexpr qsizetype longestInline = 40;
    if (label.size() + value.text.size() <= longestInline && !value.text.contains(u'\n'))
        return {{{{muted(label)}, {std::move(value)}}}};
    return {{{{muted(label)}}, {.cells = {std::move(value)}, .flow = Line::Flow::Wrapped}}};
}

Section sectionOf(const QString& title, std::vector<Row> rows)
{
    return sectionOf(title, std::move(rows), std::identity());
}

} // namespace scopelens
