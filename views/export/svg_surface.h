#pragma once

#include "views/diagram/paint/surface.h"
#include "views/export/svg_styles.h"

#include <future>
#include <string>
#include <string_view>

class QIODevice;

namespace scopelens {

/// Writes shapes as SVG elements, with each style as a class. It appends to bytes directly, because
/// QXmlStreamWriter takes longer over a large model than reading it and laying it out together.
class SvgSurface : public Surface {
public:
    /// Writes the document's head. Within a web page, the styles are the page's and not written here.
    SvgSurface(QIODevice& device, QSizeF size, const QString& title, SvgStyles* pageStyles = nullptr);
    /// Writes the styles and the document's end.
    void finish();

    /// Opens `<g class="…"`, which takes attributes until `enterGroup`.
    void openGroup(std::string_view cssClass);
    void attribute(std::string_view name, const QString& plain);
    void attribute(std::string_view name, int value);
    void attribute(std::string_view name, const QRectF& rect);
    void enterGroup(const QString& tooltip = {});
    /// Once in a document.
    void defineClip(const QRectF& rect);
    /// A group that cuts off what lies outside that.
    void enterClip();
    void closeGroup();

    bool offersClosing() const override { return &m_styles == &m_ownStyles; }
    void box(const QRectF& rect, double radius, const Ink& ink) override;
    void wire(const QPolygonF& points, Axes axes, const Ink& ink) override;
    void line(const QLineF& line, const Ink& ink) override;
    void triangle(QPointF first, QPointF second, QPointF third, const QColor& colour) override;
    void text(QPointF anchor, const QString& text, Face face, const QColor& colour, Align align) override;

private:
    struct PathWriter;
    using Style = SvgStyles::Style;

    void start(std::string_view element, const Style& style);
    void start(std::string_view element, const Ink& ink);
    void number(double value);
    void numberAttribute(std::string_view name, double value);
    void escaped(const QString& plain);
    void flush(std::launch policy);

    QIODevice& m_device;
    std::string m_buffer;
    std::string m_written; ///< Goes to the device while the buffer fills again.
    std::future<void> m_writing;
    SvgStyles m_ownStyles;
    SvgStyles& m_styles;
};

} // namespace scopelens
