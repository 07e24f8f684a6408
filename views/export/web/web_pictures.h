#pragma once

#include "model/analysis/names/element.h"
#include "views/export/export.h"
#include "views/export/svg_styles.h"

#include <QByteArrayList>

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

} // namespace scopelens
