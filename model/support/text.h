#pragma once

#include "model/support/ranges.h"

#include <QStringList>

#include <concepts>
#include <string_view>
#include <vector>

namespace scopelens {

/// A sentence for people that still knows its parts, so that each front end renders it in its own way and none parses
/// it. A literal counts as fixed wording, and a QString as an argument.
class Text {
public:
    Text() = default;
    Text(const char* words) : Text(Part{.text = QString::fromUtf8(words)}) {}
    Text(char16_t letter) : Text(Part{.text = QChar(letter)}) {}
    Text(QString argument) : Text(Part{.kind = Kind::Argument, .text = std::move(argument)}) {}

    /// Wording that is only known at run time, such as a library's reason.
    static Text words(QString words) { return Text(Part{.text = std::move(words)}); }
    static Text name(std::string_view name);
    static Text abbreviated(QString whole, QString brief);
    /// In parentheses, after a space.
    static Text aside(const Text& remark);

    /// Puts the arguments, which may also be whole numbers, in place of %1 to %9 in the wording.
    template <class... Arguments> Text arg(const Arguments&... arguments) const
    {
        return filled({argumentOf(arguments)...});
    }
    Text& operator+=(const Text& more);
    friend Text operator+(Text left, const Text& right) { return std::move(left += right); }
    bool operator==(const Text&) const = default;
    bool isEmpty() const { return m_parts.empty(); }

    /// With long names and paths shortened. Names that would then look the same stay whole.
    Text brief() const;
    Text withoutAsides() const;
    /// For a terminal or JSON, with names in backticks.
    QString plain() const { return rendered(u'`', u'`'); }
    /// For the window and pictures, with names in quotation marks.
    QString quoted() const { return rendered(u'“', u'”'); }
    /// The fixed wording alone, which is equal for sentences that say the same of different things.
    QString wording() const;

private:
    enum class Kind : std::uint8_t { Words, Argument, Name };
    struct Part {
        Kind kind = Kind::Words;
        bool isAside = false;
        QString text;
        QString brief; ///< Empty where there is no shorter form, and for a name until brief() finds it.

        bool operator==(const Part&) const = default;
    };

    explicit Text(Part part);
    static Text argumentOf(Text text) { return text; }
    static Text argumentOf(std::integral auto number) { return QString::number(number); }
    Text filled(const std::vector<Text>& arguments) const;
    QString rendered(QChar open, QChar close) const;

    std::vector<Part> m_parts;
};

struct Texts : QList<Text> {
    using QList::QList;

    Text join(const Text& separator) const;
    void removeDuplicates();
};

/// Such as "a, b and c", or "a, b, c, d and 7 more".
Text listed(const Texts& items);
QString listed(const QStringList& items);

} // namespace scopelens
