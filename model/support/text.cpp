#include "model/support/text.h"

#include "model/support/plain_text.h"

#include <QSet>

#include <algorithm>

namespace scopelens {

Text::Text(Part part)
{
    if (!part.text.isEmpty() || part.kind == Kind::Name)
        m_parts.push_back(std::move(part));
}

Text Text::name(std::string_view name)
{
    return Text(Part{.kind = Kind::Name, .text = plainText(name)});
}

Text Text::abbreviated(QString whole, QString brief)
{
    return Text(Part{.kind = Kind::Argument, .text = std::move(whole), .brief = std::move(brief)});
}

Text Text::aside(const Text& remark)
{
    Text text = " (" + remark + u')';
    for (Part& part : text.m_parts)
        part.isAside = true;
    return text;
}

Text& Text::operator+=(const Text& more)
{
    m_parts.reserve(6); // Sentences are built a part at a time, and most have a handful.
    extend(m_parts, more.m_parts);
    return *this;
}

Text Text::filled(const std::vector<Text>& arguments) const
{
    Text text;
    const QStringList pieces = wording().split(u'%');
    for (const QString& piece : pieces) {
        const bool followsMark = &piece != &pieces.first();
        if (followsMark)
            text += arguments.at(piece.front().digitValue() - 1);
        text += words(piece.mid(followsMark ? 1 : 0));
    }
    return text;
}

Text Text::brief() const
{
    constexpr std::size_t longestWhole = 32;
    std::vector<Part> parts = m_parts;
    for (Part& part : parts) {
        if (const std::string name = part.kind == Kind::Name ? part.text.toStdString() : ""; name.size() > longestWhole)
            part.brief = briefName(name);
    }
    Text text;
    for (const Part& part : parts) {
        const auto looksAlike = [&](const Part& other) {
            return other.text != part.text && (other.brief == part.brief || other.text == part.brief);
        };
        text.m_parts.push_back(part);
        if (!part.brief.isEmpty() && (part.kind != Kind::Name || std::ranges::none_of(parts, looksAlike)))
            text.m_parts.back().text = part.brief;
    }
    return text;
}

Text Text::withoutAsides() const
{
    Text text = *this;
    std::erase_if(text.m_parts, [](const Part& part) { return part.isAside; });
    return text;
}

QString Text::rendered(QChar open, QChar close) const
{
    QString text;
    for (const Part& part : m_parts)
        text += part.kind == Kind::Name ? open + part.text + close : part.text;
    return text;
}

QString Text::wording() const
{
    QString text;
    for (const Part& part : m_parts)
        text += part.kind == Kind::Words ? part.text : QString();
    return text;
}

Text Texts::join(const Text& separator) const
{
    Text text;
    for (const Text& item : *this)
        text += &item == constData() ? item : separator + item;
    return text;
}

void Texts::removeDuplicates()
{
    QSet<QString> seen;
    Texts distinct;
    for (const Text& item : std::as_const(*this)) {
        if (const QString key = item.plain(); !seen.contains(key)) {
            seen.insert(key);
            distinct.append(item);
        }
    }
    swap(distinct);
}

Text listed(const Texts& items)
{
    constexpr qsizetype most = 5;
    if (items.size() < 2)
        return items.value(0);
    const qsizetype shown = std::min(items.size(), most) - 1;
    return Texts(items.begin(), items.begin() + shown).join(", ") + " and "
        + (items.size() > most ? QString::number(items.size() - shown) + " more" : items.last());
}

QString listed(const QStringList& items)
{
    return listed(Texts(items.begin(), items.end())).plain();
}

} // namespace scopelens
