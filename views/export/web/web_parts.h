#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/analysis/names/element.h"
#include "views/export/export.h"
#include "views/export/svg_styles.h"

#include <QByteArrayList>

#include <map>

// What goes into a web page, a file each.
namespace scopelens {

/// The exported picture, and as many more as it takes to have every scope and group open in one.
struct WebPictures {
    QByteArrayList svgs;
    SvgStyles styles;
    std::map<Element, int> openIn;           ///< For a scope or group, the first picture that shows its contents.
    std::map<Element, Element> counterparts; ///< What is drawn in place of an element of a repeated layer.
    std::size_t leftOut = 0;                 ///< The scopes and groups for which there was no room.
};

WebPictures drawWebPictures(const Scene& scene, const ExportOptions& options);

/// For all that lies in a layer of a stack, and the layer itself, its counterpart in the first layer of that stack
/// with the same nodes, order and wiring. A layer that has none before it is not listed.
std::map<Element, Element> counterpartsInAlikeLayers(const ResolvedModel& resolved);

/// A browser would take many seconds over more.
inline constexpr std::size_t mostDescribedNodes = 100'000;

/// What a page's viewer says about the model, as JSON. resources/page/facts.js has its form.
QByteArray webFactsOf(
    const Scene& scene, const ExportOptions& options, const WebPictures& pictures, const QStringList& omissions);

} // namespace scopelens
