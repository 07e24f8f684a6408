#include "views/diagram/theme.h"

#include <array>

namespace scopelens {
namespace {

using Colours = std::array<QRgb, 3>;

QColor pick(bool dark, QRgb onLight, QRgb onDark)
{
    return QColor::fromRgb(dark ? onDark : onLight);
}

Swatch pick(bool dark, const Colours& onLight, const Colours& onDark)
{
    const Colours& colours = dark ? onDark : onLight;
    return {QColor::fromRgb(colours[0]), QColor::fromRgb(colours[1]), QColor::fromRgb(colours[2])};
}

} // namespace

QColor Theme::background() const
{
    return pick(dark, 0xffffff, 0x14171c);
}

QColor Theme::text() const
{
    return pick(dark, 0x1c2430, 0xe6eaf0);
}

QColor Theme::mutedText() const
{
    return pick(dark, 0x5d6878, 0xa0aab8);
}

QColor Theme::edge() const
{
    return pick(dark, 0x778292, 0x8590a0);
}

QColor Theme::capture() const
{
    return pick(dark, 0xb8189c, 0xf26fd8);
}

QColor Theme::quietCapture() const
{
    return pick(dark, 0xd58cc8, 0xa35f98);
}

QColor Theme::selection() const
{
    return pick(dark, 0x10151d, 0xffffff);
}

QColor Theme::trace(std::size_t index) const
{
    constexpr std::array<QRgb, 6> onLight{0x5b2fe0, 0xdb4a00, 0x00838f, 0x4b8500, 0x8a5522, 0x0b54d6};
    constexpr std::array<QRgb, 6> onDark{0xab8dff, 0xff8a4a, 0x2ad4e2, 0x9adb45, 0xd9a771, 0x6ba3ff};
    if (index < onLight.size())
        return pick(dark, onLight.at(index), onDark.at(index));
    // Any hue short of the captures' magenta.
    return QColor::fromHsv(static_cast<int>(index * 103 % 270), dark ? 150 : 230, dark ? 240 : 150);
}

Swatch Theme::dimmed(const Swatch& swatch) const
{
    const QColor ground = cluster(2).fill;
    const auto faded = [&](const QColor& colour, int percent) {
        const auto mix = [percent](int own, int other) { return (own * percent + other * (100 - percent)) / 100; };
        return !colour.isValid() ? colour
                                 : QColor(mix(colour.red(), ground.red()), mix(colour.green(), ground.green()),
                                       mix(colour.blue(), ground.blue()));
    };
    const bool isStrong = std::abs(swatch.fill.lightness() - ground.lightness()) > 60;
    return {faded(swatch.fill, isStrong ? 18 : 50), faded(swatch.line, 50), pick(dark, 0x556070, 0xa0aab8)};
}

// The hues are Okabe and Ito's, which colour-blind readers can tell apart.
Swatch Theme::role(Role role) const
{
    switch (role) {
    case Role::Input:
        return pick(dark, {0xd9ecfb, 0x0072b2, 0x06436a}, {0x15364f, 0x56b4e9, 0xd3ecfb});
    case Role::Output:
        return pick(dark, {0xd3f3e4, 0x009e73, 0x04523d}, {0x11402f, 0x2ec99a, 0xcdf5e5});
    case Role::Inout:
        return pick(dark, {0xffe6bd, 0xd98200, 0x6b3c00}, {0x523710, 0xf0a830, 0xffe8c2});
    case Role::Unused:
        break;
    }
    return pick(dark, {0xe9ebee, 0x939ba7, 0x5d6672}, {0x2c3038, 0x727b88, 0xaab2bd});
}

Swatch Theme::severity(Severity severity) const
{
    switch (severity) {
    case Severity::Error:
        return pick(dark, {0xfde3e0, 0xd02b1f, 0x8f170e}, {0x521c18, 0xff6f61, 0xffd9d4});
    case Severity::Warning:
        return pick(dark, {0xfff5c7, 0x9a7b00, 0x5f4b00}, {0x463c0c, 0xe3c53a, 0xfff3b8});
    case Severity::Note:
        break;
    }
    return pick(dark, {0xe8edf3, 0x64748b, 0x3b4757}, {0x2b3440, 0x94a3b8, 0xdbe3ec});
}

Swatch Theme::delta(Delta delta) const
{
    if (delta == Delta::Added)
        return pick(dark, {0xe4f5b5, 0x557a00, 0x2c4000}, {0x36450d, 0xb4de3c, 0xecfac4});
    if (delta == Delta::Removed)
        return pick(dark, {0xf6d5c8, 0x96361a, 0x5a1d0b}, {0x54261a, 0xf0916f, 0xfbdfd4});
    return pick(dark, {0xe3d9ff, 0x5b2fd0, 0x31177a}, {0x382a6b, 0xb39bff, 0xe9e1ff});
}

Swatch Theme::heat(std::size_t level) const
{
    constexpr std::array<QRgb, heatLevels> onLight{0xfffdfc, 0xfee3d9, 0xfdbca3, 0xfa8f6c, 0xc2321c};
    constexpr std::array<QRgb, heatLevels> onDark{0x262a31, 0x472c28, 0x6d3427, 0x9c3f25, 0xff8a5c};
    const bool isHottest = level == heatLevels - 1;
    return {pick(dark, onLight.at(level), onDark.at(level)),
        level == 0 ? pick(dark, 0xa9b2bf, 0x596372) : pick(dark, 0xb5533a, 0xd9805f),
        isHottest ? background() : text()};
}

Swatch Theme::provider(std::size_t index) const
{
    constexpr std::array<int, 6> hues{215, 95, 265, 180, 50, 15};
    const int hue = hues.at(index % hues.size());
    return dark ? Swatch{QColor::fromHsv(hue, 130, 85), QColor::fromHsv(hue, 150, 235), text()}
                : Swatch{QColor::fromHsv(hue, 50, 250), QColor::fromHsv(hue, 225, 170), text()};
}

// None is the captures' magenta, or pale like a role. Neighbours in hue differ in lightness, for colour-blind readers.
Swatch Theme::category(OperatorCategory category) const
{
    using enum OperatorCategory;
    const auto strong = [this](QRgb onLight, QRgb onDark) {
        const QColor fill = pick(dark, onLight, onDark);
        return Swatch{fill, dark ? fill.lighter(130) : fill.darker(120),
            QColor::fromRgb(qGray(fill.rgb()) > 140 ? 0x14171c : 0xffffff)};
    };
    switch (category) {
    case Convolution:
        return strong(0x27408b, 0x3450a8);
    case Linear:
        return strong(0x2f74c0, 0x2f74c0);
    case Attention:
        return strong(0xa99bf0, 0xa99bf0);
    case Recurrent:
        return strong(0x0d6650, 0x116e58);
    case Activation:
        return strong(0xc2452d, 0xc2452d);
    case Normalization:
        return strong(0x9cc65a, 0x9cc65a);
    case Pooling:
        return strong(0x5cc2c9, 0x5cc2c9);
    case Quantization:
        return strong(0x45290f, 0x52341a);
    case Control:
        return strong(0x4b5261, 0x5a6274);
    case Indexing:
        return pick(dark, {0xefe3b0, 0xb5a560, 0x1c2430}, {0x4a4429, 0x8d8250, 0xe6eaf0});
    case Layout:
        return pick(dark, {0xffffff, 0xa9b2bf, 0x3f4a59}, {0x20252d, 0x596372, 0xbcc5d1});
    case Other:
    case Arithmetic:
        break;
    }
    return pick(dark, {0xdde3eb, 0x8793a4, 0x1c2430}, {0x343c49, 0x6d7a8d, 0xe6eaf0});
}

Swatch Theme::constant() const
{
    return pick(dark, {0xf7f5ef, 0xa39d8b, 0x4a4638}, {0x2b2a26, 0x7d7868, 0xd8d4c6});
}

Swatch Theme::note() const
{
    return pick(dark, {0xe0f5f6, 0x0e7f87, 0x09494e}, {0x123c40, 0x4fcbd3, 0xd2f5f7});
}

Swatch Theme::owner() const
{
    return pick(dark, {0xe9edf3, 0x6f7c91, 0x1c2430}, {0x2a303b, 0x76849a, 0xe6eaf0});
}

Swatch Theme::group() const
{
    return pick(dark, {0xf3f6fa, 0x93a0b5, 0x1c2430}, {0x262d39, 0x66738a, 0xe6eaf0});
}

Swatch Theme::cluster(int depth) const
{
    // Few shades, over and over: ever darker ones would leave no contrast.
    constexpr std::array<QRgb, 4> onLight{0xffffff, 0xfafbfd, 0xf5f7fa, 0xf0f3f8};
    constexpr std::array<QRgb, 4> onDark{0x14171c, 0x181c22, 0x1c2028, 0x20252e};
    const std::size_t shade = depth == 0 ? 0 : 1 + static_cast<std::size_t>(depth - 1) % 3;
    return pick(dark, {onLight.at(shade), 0xb4bdca, 0x3f4a59}, {onDark.at(shade), 0x4a5464, 0xbcc5d1});
}

QString roleGlyph(Role role)
{
    constexpr std::array<char16_t, 4> glyphs{u'▼', u'■', u'◆', u'○'};
    return QChar(glyphs.at(static_cast<std::size_t>(role)));
}

QString deltaGlyph(Delta delta)
{
    constexpr std::array<char16_t, 4> glyphs{u' ', u'+', u'−', u'≠'};
    return QChar(glyphs.at(static_cast<std::size_t>(delta)));
}

const char* deltaName(Delta delta)
{
    constexpr std::array names{"", "added", "removed", "changed"};
    return names.at(static_cast<std::size_t>(delta));
}

} // namespace scopelens
