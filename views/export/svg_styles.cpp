#include "views/export/svg_styles.h"

#include <QColor>

#include <array>

namespace scopelens {
namespace {

std::string cssOf(QRgb paint)
{
    return paint == 0 ? "none" : QColor::fromRgb(paint).name().toStdString();
}

std::string ruleOf(int number, const SvgStyles::Style& style)
{
    std::string rule = ".s" + std::to_string(number) + "{fill:" + cssOf(style.fill);
    if (style.isText) {
        constexpr std::array anchors{"start", "middle", "end"};
        rule += ";font-size:" + std::to_string(style.size) + "px;text-anchor:" + anchors.at(style.align);
        rule += style.dashedOrBold ? ";font-weight:600" : "";
    } else if (style.stroke != 0) {
        rule +=
            ";stroke:" + cssOf(style.stroke) + ";stroke-width:" + QByteArray::number(style.size / 10.0).toStdString();
        rule += style.dashedOrBold ? ";stroke-dasharray:5 3" : "";
    }
    return rule + "}\n";
}

} // namespace

int SvgStyles::classOf(const Style& style)
{
    if (m_learning) {
        m_dark.push_back(style);
        return 0;
    }
    std::optional<Style> dark;
    if (!m_dark.empty()) {
        dark = m_dark.front();
        m_dark.pop_front();
    }
    return m_classes.try_emplace({style, dark}, static_cast<int>(m_classes.size())).first->second;
}

void SvgStyles::learnDark(const std::function<void()>& draw)
{
    m_dark.clear();
    m_learning = true;
    draw();
    m_learning = false;
}

std::string SvgStyles::css() const
{
    std::string rules;
    for (const auto& [styles, number] : m_classes) {
        const auto& [light, dark] = styles;
        rules += ruleOf(number, light) + (dark ? ".dark " + ruleOf(number, *dark) : "");
    }
    return rules;
}

} // namespace scopelens
