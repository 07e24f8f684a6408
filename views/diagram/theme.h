#pragma once

#include "model/analysis/roles/roles.h"
#include "model/checks/finding.h"
#include "model/ir/operators.h"

#include <QColor>

#include <cstdint>

namespace scopelens {

/// How a part of one model stands to another model.
enum class Delta : std::uint8_t { None, Added, Removed, Changed };

struct Swatch {
    QColor fill;
    QColor line;
    QColor text;
};

/// The one colour table, for the screen, the panels and every export.
struct Theme {
    bool dark = false;

    QColor background() const;
    QColor text() const;
    QColor mutedText() const;
    QColor edge() const;
    QColor capture() const; ///< Used for nothing else.
    /// Of the lines of captures that are neither traced nor pointed at.
    QColor quietCapture() const;
    QColor selection() const;
    /// Tells several traces apart.
    QColor trace(std::size_t index) const;
    /// For what a trace leaves aside. Its text can still be read.
    Swatch dimmed(const Swatch& swatch) const;
    Swatch role(Role role) const;
    Swatch severity(Severity severity) const;
    Swatch delta(Delta delta) const;
    /// From 0, which is next to no time, to heatLevels - 1.
    Swatch heat(std::size_t level) const;
    static constexpr std::size_t heatLevels = 5;
    Swatch provider(std::size_t index) const;
    Swatch category(OperatorCategory category) const;
    Swatch constant() const;
    Swatch note() const;
    Swatch owner() const;
    Swatch cluster(int depth) const;
    Swatch group() const;
};

/// Tells the roles apart without colour.
QString roleGlyph(Role role);
QString deltaGlyph(Delta delta);
/// As in legends and SVG.
const char* deltaName(Delta delta);

} // namespace scopelens
