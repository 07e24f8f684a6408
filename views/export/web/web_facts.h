#pragma once

#include "views/export/web/web_pictures.h"

namespace scopelens {

/// A browser would take many seconds over more.
inline constexpr std::size_t mostDescribedNodes = 100'000;

/// What a page's viewer says about the model, as JSON. resources/page/facts.js has its form.
QByteArray webFactsOf(
    const Scene& scene, const ExportOptions& options, const WebPictures& pictures, const QStringList& omissions);

} // namespace scopelens
