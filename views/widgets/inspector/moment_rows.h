#pragma once

#include "model/run/moment.h"
#include "views/widgets/inspector/page_maker.h"

namespace scopelens {

/// What the element held or did at this moment of a run.
Section momentSection(const PageMaker& make, const Moment& moment, const Element& element);

/// A value's name, with what it held and a link to its data.
Row sampleRow(const PageMaker& make, const Moment& moment, const Sample& sample, const QString& label = {});

} // namespace scopelens
