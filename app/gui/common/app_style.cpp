#include "app/gui/common/app_style.h"

#include "views/diagram/text_metrics.h"
#include "views/widgets/widget_style.h"

#include <QApplication>
#include <QBuffer>
#include <QFile>
#include <QImageReader>
#include <QPalette>
#include <QStyleHints>

namespace scopelens {
namespace {

constexpr auto styleSheet = R"(
QMainWindow::separator { background: palette(midlight); width: 1px; height: 1px }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0 }
QMenuBar { background: palette(window); border: none }
QToolBar { background: palette(window); border: none; border-bottom: 1px solid palette(midlight); padding: 1px 6px; spacing: 2px }
QToolBar::separator { background: palette(midlight); width: 1px; margin: 5px 6px }
QToolButton { border: 1px solid transparent; border-radius: 5px; background: transparent }
QToolBar QToolButton, #traceBar QToolButton { padding: 3px 4px }
QToolBar QToolButton#qt_toolbar_ext_button { padding: 0 }
QToolButton:hover { background: palette(midlight) }
QToolButton:checked, QToolButton:pressed { background: @wash }
QToolButton:focus { border-color: palette(highlight) }
QPushButton { background: palette(button); border: 1px solid palette(mid); border-radius: 5px; padding: 4px 12px }
QPushButton:hover { background: palette(midlight) }
QPushButton:focus { border-color: palette(highlight) }
QPushButton:default:enabled, QPushButton#primary { background: palette(highlight); color: palette(highlighted-text); border-color: palette(highlight) }
QLineEdit, QPlainTextEdit { background: palette(base); border: 1px solid palette(mid); border-radius: 5px }
QCheckBox::indicator:unchecked { background: palette(base); border: 1px solid @muted; border-radius: 2px }
QCheckBox::indicator:unchecked:disabled { border-color: palette(mid) }
QCheckBox::indicator:unchecked:focus { border-color: palette(highlight) }
QLineEdit { padding: 3px 4px }
QLineEdit:focus, QPlainTextEdit:focus { border-color: palette(highlight) }
QTabBar::tab { background: palette(window); border: none; border-bottom: 2px solid transparent; padding: 6px 9px; color: @muted }
QTabBar::tab:selected { border-bottom-color: palette(highlight); color: palette(text) }
QTabWidget::pane { border: none }
QHeaderView::section { background: palette(window); color: @muted; border: none; border-bottom: 1px solid palette(midlight); padding: 3px 4px }
QTableView { gridline-color: palette(midlight) }
QTreeView::item { padding: 3px 0 }
QTreeView, QTableView { selection-background-color: @wash; selection-color: palette(text); outline: none }
QScrollBar { background: palette(base); border: none }
QScrollBar:vertical { width: 10px }
QScrollBar:horizontal { height: 10px }
QScrollBar::handle { background: palette(mid); border-radius: 3px; margin: 2px }
QScrollBar::handle:vertical { min-height: 28px }
QScrollBar::handle:horizontal { min-width: 28px }
QScrollBar::handle:hover { background: @muted }
QScrollBar::handle:disabled { background: transparent }
QAbstractScrollArea::corner { background: palette(base); border: none }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0 }
QScrollBar::add-page, QScrollBar::sub-page { background: none }
QProgressBar { background: palette(midlight); border: none; border-radius: 3px }
QProgressBar::chunk { background: palette(highlight); border-radius: 3px }
QToolTip { background: palette(base); color: palette(text); border: 1px solid palette(mid); padding: 4px }
QLabel[heading="true"] { font-weight: bold }
QLabel[muted="true"] { color: @muted }
#documentHeader { background: palette(base); border-bottom: 1px solid palette(midlight) }
#traceBar { background: palette(base); border-bottom: 1px solid palette(midlight) }
#traceBar QLabel { color: @muted }
#traceBar[highlighted="true"] { background: @highlightFill; border-left: 4px solid palette(highlight) }
#traceBar[highlighted="true"] QLabel { color: palette(text) }
#editBar { padding: 1px 14px 1px 6px }
#editBar::menu-indicator { subcontrol-position: center right; right: 3px }
#assumptionBar, #editBar { background: @warningFill; border: 1px solid @warningLine; border-radius: 5px }
#complaint { color: @errorLine }
#preview { background: palette(midlight); border-radius: 6px }
)";

QColor blend(const QColor& base, const QColor& over, float share)
{
    const auto mix = [share](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(
        mix(base.redF(), over.redF()), mix(base.greenF(), over.greenF()), mix(base.blueF(), over.blueF()));
}

QPalette paletteOf(const Theme& theme)
{
    const QColor base = theme.dark ? blend(theme.background(), Qt::white, 0.03F) : QColor(Qt::white);
    const QColor window = blend(base, theme.text(), 0.04F);
    QPalette palette(window, window);
    palette.setColor(QPalette::Base, base);
    palette.setColor(QPalette::Button, theme.dark ? blend(base, theme.text(), 0.08F) : base);
    palette.setColor(QPalette::AlternateBase, window);
    palette.setColor(QPalette::Midlight, blend(base, theme.text(), 0.12F));
    palette.setColor(QPalette::Mid, blend(base, theme.text(), 0.25F));
    palette.setColor(QPalette::Highlight, accentOf(theme));
    palette.setColor(QPalette::Link, accentOf(theme));
    palette.setColor(QPalette::HighlightedText, base);
    palette.setColor(QPalette::PlaceholderText, theme.mutedText());
    for (const QPalette::ColorRole role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(role, theme.text());
        palette.setColor(QPalette::Disabled, role, blend(base, theme.text(), 0.38F));
    }
    return palette;
}

QPixmap rendered(QByteArray svg, const QColor& colour, int side)
{
    QBuffer buffer(&svg.replace("currentColor", colour.name().toLatin1()));
    QImageReader reader(&buffer, "svg");
    reader.setScaledSize({side, side});
    return QPixmap::fromImageReader(&reader);
}

QIcon iconOf(const QString& name, std::initializer_list<int> sides)
{
    QFile file(":/icons/" + name + ".svg");
    QIcon icon;
    if (!file.open(QIODevice::ReadOnly))
        return icon;
    const QByteArray svg = file.readAll();
    const QPalette palette = QApplication::palette();
    for (const int side : sides) {
        icon.addPixmap(rendered(svg, palette.color(QPalette::Active, QPalette::Text), side));
        icon.addPixmap(rendered(svg, palette.color(QPalette::Disabled, QPalette::Text), side), QIcon::Disabled);
    }
    return icon;
}

} // namespace

bool systemIsDark()
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const Qt::ColorScheme scheme = QGuiApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    // Without a word from the system, its palette tells, which is only there until applyLook() replaces it.
    static const bool dark = QApplication::palette().color(QPalette::Window).lightness() < 128;
    return dark;
}

void watchSystemTheme([[maybe_unused]] QObject* context, [[maybe_unused]] const std::function<void(bool dark)>& follow)
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, context,
        [follow](Qt::ColorScheme scheme) { follow(scheme == Qt::ColorScheme::Dark); });
#endif
}

void applyAppStyle(bool dark)
{
    const Theme theme{dark};
    const QPalette palette = paletteOf(theme);
    const QColor base = palette.color(QPalette::Base);
    const QString layout = QString(styleSheet)
                               .replace("@muted", theme.mutedText().name())
                               .replace("@warningFill", theme.severity(Severity::Warning).fill.name())
                               .replace("@warningLine", theme.severity(Severity::Warning).line.name())
                               .replace("@errorLine", theme.severity(Severity::Error).line.name())
                               .replace("@wash", blend(base, accentOf(theme), 0.17F).name())
                               .replace("@highlightFill", blend(base, accentOf(theme), 0.09F).name());
    if (qApp->styleSheet() == layout)
        return;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
        QFont font = QApplication::font();
        font.setFamily(typeface);
        font.setStyleStrategy(QFont::PreferNoShaping);
        QApplication::setFont(font);
    }
    QApplication::setPalette(palette);
    qApp->setStyleSheet(layout);
}

QIcon lineIcon(const QString& name)
{
    return iconOf(name, {18, 36, 54});
}

QIcon applicationIcon()
{
    return iconOf("scopelens", {32, 64, 192});
}

} // namespace scopelens
