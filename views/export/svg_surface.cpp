#include "views/export/svg_surface.h"

#include "views/diagram/wire_path.h"

#include <QFontInfo>
#include <QIODevice>

#include <charconv>

namespace scopelens {
namespace {

constexpr std::size_t bufferSize = std::size_t{1} << 20U;

QRgb paintOf(const QColor& colour)
{
    return colour.isValid() ? colour.rgb() : 0;
}

} // namespace

struct SvgSurface::PathWriter {
    SvgSurface& svg;

    void step(char command, std::initializer_list<QPointF> points)
    {
        for (const QPointF point : points) {
            svg.m_buffer += std::exchange(command, ' ');
            svg.number(svg.origin().x() + point.x());
            svg.m_buffer += ' ';
            svg.number(svg.origin().y() + point.y());
        }
    }
    void moveTo(QPointF point) { step('M', {point}); }
    void lineTo(QPointF point) { step('L', {point}); }
    void quadTo(QPointF control, QPointF point) { step('Q', {control, point}); }
    void cubicTo(QPointF first, QPointF second, QPointF point) { step('C', {first, second, point}); }
};

SvgSurface::SvgSurface(QIODevice& device, QSizeF size, const QString& title, SvgStyles* pageStyles)
    : m_device(device), m_styles(pageStyles ? *pageStyles : m_ownStyles)
{
    m_buffer =
        pageStyles ? "<svg" : "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"";
    numberAttribute("width", size.width());
    numberAttribute("height", size.height());
    attribute("viewBox", QRectF(QPointF(), size));
    // The others are narrower than the first, so no text leaves its box where that is missing.
    attribute("font-family", typeface + QStringLiteral(", 'Helvetica Neue', Arial, 'Liberation Sans', sans-serif"));
    attribute("style", QStringLiteral("font-kerning:none;font-variant-ligatures:none"));
    attribute("text-rendering", QStringLiteral("geometricPrecision"));
    enterGroup(title);
    m_buffer += '\n';
}

void SvgSurface::finish()
{
    if (&m_styles == &m_ownStyles)
        m_buffer += "<style>\n" + m_styles.css() + "</style>\n";
    m_buffer += "</svg>\n";
    flush(std::launch::deferred);
    m_writing.get();
}

void SvgSurface::openGroup(std::string_view cssClass)
{
    m_buffer.append("<g class=\"").append(cssClass) += '"';
}

void SvgSurface::attribute(std::string_view name, const QString& plain)
{
    (m_buffer += ' ').append(name).append("=\"");
    escaped(plain);
    m_buffer += '"';
}

void SvgSurface::attribute(std::string_view name, int value)
{
    numberAttribute(name, value);
}

void SvgSurface::attribute(std::string_view name, const QRectF& rect)
{
    (m_buffer += ' ').append(name) += '=';
    char separator = '"';
    for (const double value : {rect.x(), rect.y(), rect.width(), rect.height()}) {
        m_buffer += std::exchange(separator, ' ');
        number(value);
    }
    m_buffer += '"';
}

void SvgSurface::enterGroup(const QString& tooltip)
{
    m_buffer += '>';
    if (tooltip.isEmpty())
        return;
    m_buffer += "<title>";
    escaped(tooltip);
    m_buffer += "</title>";
}

void SvgSurface::defineClip(const QRectF& rect)
{
    m_buffer += "<clipPath id=\"crop\">";
    box(rect, 0, {});
    m_buffer += "</clipPath>\n";
}

void SvgSurface::enterClip()
{
    m_buffer += "<g clip-path=\"url(#crop)\">";
}

void SvgSurface::closeGroup()
{
    m_buffer += "</g>\n";
    if (m_buffer.size() > bufferSize)
        flush(std::launch::async);
}

void SvgSurface::box(const QRectF& rect, double radius, const Ink& ink)
{
    start("rect", ink);
    numberAttribute("x", origin().x() + rect.x());
    numberAttribute("y", origin().y() + rect.y());
    numberAttribute("width", rect.width());
    numberAttribute("height", rect.height());
    if (radius > 0)
        numberAttribute("rx", radius);
    m_buffer += "/>";
}

void SvgSurface::wire(const QPolygonF& points, Axes axes, const Ink& ink)
{
    start("path", ink);
    m_buffer += " d=\"";
    PathWriter writer{*this};
    traceWire(points, axes, writer);
    m_buffer += "\"/>";
}

void SvgSurface::line(const QLineF& line, const Ink& ink)
{
    start("path", ink);
    m_buffer += " d=\"";
    PathWriter{*this}.step('M', {line.p1(), line.p2()});
    m_buffer += "\"/>";
}

void SvgSurface::triangle(QPointF first, QPointF second, QPointF third, const QColor& colour)
{
    start("polygon", Ink{colour});
    m_buffer += " points=";
    PathWriter{*this}.step('"', {first, second, third});
    m_buffer += "\"/>";
}

void SvgSurface::text(QPointF anchor, const QString& text, Face face, const QColor& colour, Align align)
{
    if (text.isEmpty())
        return;
    start("text", Style{true, paintOf(colour), 0, sizeOf(face), static_cast<int>(align), isBold(face)});
    const QPointF baseline = baselineOf(anchor, face);
    numberAttribute("x", baseline.x());
    numberAttribute("y", baseline.y());
    m_buffer += '>';
    escaped(text);
    m_buffer += "</text>";
}

void SvgSurface::start(std::string_view element, const Style& style)
{
    (m_buffer += '<').append(element).append(" class=\"s");
    number(m_styles.classOf(style));
    m_buffer += '"';
}

void SvgSurface::start(std::string_view element, const Ink& ink)
{
    start(element,
        Style{
            false, paintOf(ink.fill), paintOf(ink.line), static_cast<int>(std::lround(ink.width * 10)), 0, ink.dashed});
}

/// To a tenth, in any locale.
void SvgSurface::number(double value)
{
    // llround() is a call into libm, which would take as long as the rest.
    const auto tenths = static_cast<unsigned long long>(std::abs(value) * 20 + 1) / 2;
    std::array<char, 24> text{'-'};
    char* end = std::to_chars(&text[value < 0 && tenths != 0 ? 1 : 0], &text[text.size() - 2], tenths / 10).ptr;
    if (tenths % 10 != 0) {
        *end++ = '.';
        *end++ = static_cast<char>('0' + tenths % 10);
    }
    m_buffer.append(text.data(), end - text.data());
}

void SvgSurface::numberAttribute(std::string_view name, double value)
{
    (m_buffer += ' ').append(name).append("=\"");
    number(value);
    m_buffer += '"';
}

void SvgSurface::escaped(const QString& plain)
{
    const QByteArray bytes = plain.toUtf8();
    std::string_view rest(bytes.constData(), static_cast<std::size_t>(bytes.size()));
    const auto isSpecial = [](char byte) { return byte == '&' || byte == '<' || byte == '>' || byte == '"'; };
    for (;;) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if(rest, isSpecial) - rest.begin());
        m_buffer.append(rest.substr(0, length));
        if (length == rest.size())
            return;
        const char special = rest[length];
        m_buffer += special == '&' ? "&amp;" : special == '<' ? "&lt;" : special == '>' ? "&gt;" : "&quot;";
        rest.remove_prefix(length + 1);
    }
}

void SvgSurface::flush(std::launch policy)
{
    if (m_writing.valid())
        m_writing.get();
    m_written.swap(m_buffer);
    m_buffer.clear();
    m_writing = std::async(policy, [this] { m_device.write(m_written.data(), std::ssize(m_written)); });
}

} // namespace scopelens
